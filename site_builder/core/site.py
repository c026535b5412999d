"""The files of the site, held in memory until the whole build has succeeded."""

import base64
import hashlib
import json
import posixpath
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from site_builder.core.cache import Cache

AUTHORS_FILES = "files/"
LARGE_FILE_BYTES = 20_000_000
_TEXT = (".js", ".json", ".ipynb")
_GZIP = 31  # as zlib asks for that format, which it writes with no date


def relative_url(page: str, target: str = "") -> str:
    """The address of site path `target` as seen from `page`. With no target, that of the root."""
    return "../" * page.count("/") + quote(target)


def twin_script(path: str, data: bytes) -> bytes:
    """The file at this site path, as a classic script for assets/src/load.ts. Text is gzipped."""
    is_text = path.endswith(_TEXT)
    # Quickly, since the search text and the notebooks get new twins at every build.
    held = base64.b64encode(zlib.compress(data, 4, wbits=_GZIP) if is_text else data)
    return b'shrinkageLoaded(%s,"%s",%d)' % (json.dumps(path).encode(), held, is_text)


@dataclass
class Site:
    files: dict[str, bytes | Path] = field(default_factory=dict)  # a Path is copied as it is
    names: dict[str, str] = field(default_factory=dict)  # logical name -> site path, for pages
    cache: Cache | None = None  # keeps what was compressed
    _copied: dict[Path, bytes] = field(default_factory=dict, repr=False)  # each is read once
    _digests: dict[str, str] = field(default_factory=dict, repr=False)

    def add(self, path: str, data: bytes | str | Path) -> None:
        self.files[path] = data.encode() if isinstance(data, str) else data
        self._digests.pop(path, None)

    def read(self, path: str) -> bytes:
        data = self.files[path]
        if isinstance(data, Path) and data not in self._copied:
            self._copied[data] = data.read_bytes()
        return self._copied[data] if isinstance(data, Path) else data

    def content(self, path: str) -> bytes | Path:
        """As `read`, but a large file stays on the disk."""
        return self.files[path] if self.is_large(path) else self.read(path)

    def size(self, path: str) -> int:
        data = self.files[path]
        return data.stat().st_size if isinstance(data, Path) else len(data)

    def sha256(self, path: str) -> str:
        if path not in self._digests:
            self._digests[path] = sha256_of(self.content(path))
        return self._digests[path]

    def is_large(self, path: str) -> bool:
        return path.startswith(AUTHORS_FILES) and self.size(path) > LARGE_FILE_BYTES

    def portable(self) -> list[str]:
        """The files that go into the zip, and into a reader's saved copy."""
        return [path for path in self.files if not self.is_large(path)]

    def add_hashed(self, path: str, data: bytes | str | Path) -> str:
        """Add a file under a name that changes with its content, and return that name."""
        content = data.encode() if isinstance(data, str) else data
        stem, extension = posixpath.splitext(path)
        hashed = f"{stem}.{sha256_of(content)[:10]}{extension}"
        self.add(hashed, content)
        return hashed

    def add_loadable(self, path: str, data: bytes | str | Path) -> str:
        """As `add_hashed`, with a twin script for pages that may not fetch (file://, sandboxes).

        JSON is compressed, which `loadJson` in assets/src/load.ts undoes. So it is small in the
        site's folder and in a saved copy too, and from a host that compresses nothing.
        """
        if path.endswith(".json") and not isinstance(data, Path):
            path, data = f"{path}.gz", self._gzipped(_as_bytes(data))
        hashed = self.add_hashed(path, data)
        self.add(f"{hashed}.js", twin_script(hashed, self.read(hashed)))
        return hashed

    def has_twin(self, path: str) -> bool:
        return {path, f"{path}.js"} <= self.files.keys() and not path.startswith(AUTHORS_FILES)

    def _gzipped(self, data: bytes) -> bytes:
        name = f"gzip/{sha256_of(data)[:32]}"
        if self.cache and (stored := self.cache.read(name)):
            return bytes(stored)
        packed = zlib.compress(data, 9, wbits=_GZIP)
        if self.cache:
            self.cache.write(name, packed)
        return packed


def _as_bytes(data: bytes | str) -> bytes:
    return data.encode() if isinstance(data, str) else data


def sha256_of(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
