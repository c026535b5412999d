"""Results of costly work, kept on disk under a digest of everything that went into them."""

import atexit
import contextlib
import functools
import hashlib
import json
import os
import shutil
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from site_builder.core.catalogue import Catalogue, english
from site_builder.core.resources import ASSETS, DIST, PACKAGE, PACKAGED_BOOK
from site_builder.core.tree import can_write

KEPT_UNUSED_SECONDS = 24 * 3600
_LONGEST_WRITE_SECONDS = 60
_SEAL_BYTES = 9


def digest(*parts: object) -> str:
    """A digest of bytes, text and JSON-able values."""
    total = hashlib.sha256()
    for part in parts:
        if not isinstance(part, bytes):
            part = (part if isinstance(part, str) else json.dumps(part, sort_keys=True)).encode()
        total.update(b"%d:%s" % (len(part), part))
    return total.hexdigest()


@functools.cache
def _tools_digest() -> str:
    # In a wheel these two books lie inside the package, but they are no part of the builder.
    carried = {*PACKAGED_BOOK.rglob("*.py"), *(ASSETS / "starter").rglob("*.py")}
    sources = [
        *sorted(set(PACKAGE.rglob("*.py")) - carried),
        *sorted((PACKAGE.parent / "pycore").rglob("*.py")),
        *sorted((DIST / "engine").glob("*.js")),
        *sorted(DIST.glob("numpy.json")),
    ]
    return digest(sys.version, *(path.read_bytes() for path in sources))


@functools.cache
def folder_beside(out: Path) -> Path:
    """Where that site has its cache. If it cannot be kept there, it lasts for this run alone."""
    folder = out.with_name(f".{out.name}-cache")
    if not can_write(folder):
        folder = Path(tempfile.mkdtemp(prefix="shrinkage-")).resolve()
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class Cache:
    """Keys take in the interface's strings and the source of the builder, pycore and the engine."""

    def __init__(self, folder: Path, catalogue: Catalogue | None = None) -> None:
        catalogue = catalogue or english()
        self.folder = folder
        self._language = digest(catalogue.locale, catalogue.entries)
        self._used: set[Path] = set()

    def json(self, kind: str, key_parts: Iterable[object], compute: Callable[[], Any]) -> Any:
        """The stored result, or else that of `compute`. None and exceptions are never stored."""
        parts = list(key_parts)
        stored = self.get(kind, parts)
        return self.put(kind, parts, compute()) if stored is None else stored

    def get(self, kind: str, key_parts: Iterable[object]) -> Any:
        stored = self.read(self._name(kind, key_parts))
        return None if stored is None else json.loads(str(stored, "utf-8"))

    def put(self, kind: str, key_parts: Iterable[object], value: Any) -> Any:
        """Store a value, and return it as a later `get` will, so cold and warm builds agree."""
        if value is None:
            return None
        text = json.dumps(value, separators=(",", ":"))
        self.write(self._name(kind, key_parts), text.encode())
        return json.loads(text)

    @contextlib.contextmanager
    def noting_use(self) -> Iterator[list[str]]:
        """Gives a list that, at the end, names the entries used meanwhile. `keep` takes it."""
        earlier, self._used, names = self._used, set(), list[str]()
        try:
            yield names
        finally:
            names += sorted(path.relative_to(self.folder).as_posix() for path in self._used)
            self._used |= earlier

    def keep(self, names: Iterable[str]) -> None:
        """Spare these from pruning, although this build has not read them."""
        self._used.update(self.folder / name for name in names)

    def read(self, name: str) -> memoryview | None:
        """What `write` stored, unless any byte of it has changed since."""
        self._used.add(self.folder / name)
        try:
            sealed = memoryview((self.folder / name).read_bytes())
        except OSError:
            return None
        return (
            sealed[:-_SEAL_BYTES]
            if sealed[-_SEAL_BYTES:] == _seal(name, sealed[:-_SEAL_BYTES])
            else None
        )

    def write(self, name: str, data: bytes) -> None:
        self._write(name, data, _seal(name, data))

    def place(self, name: str, data: bytes) -> Path:
        """A plain file for the book's code to read."""
        path = self.folder / name
        self._used.add(path)
        return path if path.is_file() and path.read_bytes() == data else self._write(name, data)

    def _write(self, name: str, *parts: bytes) -> Path:
        """The file appears whole or not at all."""
        path = self.folder / name
        self._used.add(path)
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n", encoding="utf-8")
        aside = self.folder / f"{os.getpid()}.tmp"
        with aside.open("wb") as file:
            file.writelines(parts)
        return aside.replace(path)

    def prune(self) -> None:
        """Drop old entries that this build had no use for, and what a killed build left."""
        for pattern, seconds in {
            "*/**/*": KEPT_UNUSED_SECONDS,
            "*.tmp": _LONGEST_WRITE_SECONDS,
        }.items():
            for path in set(self.folder.glob(pattern)) - self._used:
                with contextlib.suppress(OSError):  # a folder in use, or another build's doing
                    if time.time() - path.stat().st_mtime > seconds:
                        (path.rmdir if path.is_dir() else path.unlink)()

    def _name(self, kind: str, key_parts: Iterable[object]) -> str:
        return f"{kind}/{digest(_tools_digest(), self._language, *key_parts)[:32]}.json"


def _seal(name: str, data: bytes | memoryview) -> bytes:
    return b"\n%08x" % zlib.crc32(data, zlib.crc32(name.encode()))
