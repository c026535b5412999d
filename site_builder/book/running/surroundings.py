"""What a book's code can look at, each thing by a name, with a fingerprint of how it now stands."""

import importlib.util
import os
import secrets
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from pathlib import Path

from site_builder.book.settings import Book
from site_builder.core.cache import digest
from site_builder.core.resources import DIST, PACKAGE
from site_builder.core.site import sha256_of
from site_builder.core.tree import files_under

_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_OF_THE_MACHINE = ("/dev", "/proc", "/sys", "/etc", "/usr/lib", "/usr/share")
_WRITTEN_BY_HAND = (".md", ".ipynb", ".py", ".toml", ".bib", ".id")
_MARKS_OF_NO_DATA = (".shrinkage-manifest.json", "pyvenv.cfg", ".package-lock.json")


class Surroundings:
    """A thing is `KIND:NAME`, by the kinds of `observing`. Paths start at the book's folder.

    "data:" is every data file in the book, for code that may have opened any of them unseen.
    """

    def __init__(self, book: Book, cache_folder: Path, wheels_digest: str) -> None:
        self.book = book
        self.generated: dict[str, Path] = {}  # where each loader's output really is
        self.fingerprints = {"wheels:": wheels_digest}  # each is taken once in a build
        ours = [
            cache_folder,
            *(root / "wheels" for root in book.roots),
            PACKAGE,
            PACKAGE.with_name("pycore"),
            DIST,
        ]
        self._installations = _installations_on_the_path(book)
        of_the_machine = map(Path, (sysconfig.get_path("stdlib"), *_OF_THE_MACHINE))
        self._not_inputs = [*ours, *self._installations, *of_the_machine]

    def name_of(self, written: str) -> str | None:
        """None for a part of Python, of the builder or of the machine."""
        path = Path(os.path.abspath(written))  # noqa: PTH100 (links keep the names they were given)
        for name, real in self.generated.items():
            if path == real:
                return name
        inside = self.book.owner_of(path)
        parts = path.relative_to(inside.root).parts if inside else path.parts
        # The packaged book lies inside the builder, which lies in site-packages.
        folders = [
            each for each in self._not_inputs if not (inside and inside.root.is_relative_to(each))
        ]
        if _LIBRARY_FOLDERS & set(parts) or any(map(path.is_relative_to, folders)):
            return None
        if inside:
            return "/".join(parts) or "."
        is_absolute = Path(written).is_absolute()
        return (path if is_absolute else Path(os.path.relpath(path, self.book.root))).as_posix()

    def path_of(self, name: str) -> Path:
        return self.generated.get(name) or self.book.find(name)

    def names_in(self, folder: str) -> list[str]:
        """What it holds in this book and its sources, with the output of its loaders."""
        places = (root / folder for root in self.book.roots)
        names = {name for place in places if place.is_dir() for name in os.listdir(place)}  # noqa: PTH208
        names |= {Path(name).name for name in self.generated if Path(name).parent == Path(folder)}
        return sorted(names - {"__pycache__"})

    def fingerprint(self, thing: str) -> str:
        if thing not in self.fingerprints:
            try:
                self.fingerprints[thing] = self._look_at(*thing.split(":", 1))
            except (OSError, ValueError):
                self.fingerprints[thing] = "missing"
        return self.fingerprints[thing]

    def still_stand(self, fingerprints: Mapping[str, str]) -> bool:
        return all(self.fingerprint(thing) == old for thing, old in fingerprints.items())

    def recall(self, fingerprints: Mapping[str, str]) -> None:
        """Note what a job looked at in another process."""
        self.fingerprints |= {
            thing: seen
            for thing, seen in fingerprints.items()
            if thing.startswith(("file:", "folder:"))
        } | self.fingerprints

    def add_generated(self, name: str, path: Path) -> None:
        self.generated[name] = path
        for kind in ("file", "path"):
            self.fingerprints.pop(f"{kind}:{name}", None)
        self.fingerprints.pop(f"folder:{Path(name).parent.as_posix()}", None)

    def _look_at(self, kind: str, name: str) -> str:
        path = self.path_of(name)
        match kind:
            case "file":
                return sha256_of(path)[:32] if path.is_file() else "missing"
            case "path":
                return "folder" if path.is_dir() else str(path.stat().st_size)
            case "folder":
                return digest(self.names_in(name)) if path.is_dir() else "missing"
            case "data":
                return digest([list(_data_under(root)) for root in self.book.roots])
            case "variable":
                return digest(os.environ.get(name))
            case "package":
                spec = None if name in sys.stdlib_module_names else importlib.util.find_spec(name)
                file = Path((spec and spec.origin) or "")
                is_installed = _LIBRARY_FOLDERS & set(file.parts) or any(
                    map(file.is_relative_to, self._installations)
                )
                return str(file.stat().st_mtime_ns) if is_installed else ""
        return secrets.token_hex(8)  # what cannot be seen is never taken to be unchanged


def _installations_on_the_path(book: Book) -> list[Path]:
    """Such as `pip install --target` makes. A compiled package breaks if it is imported twice."""
    folders = (Path(os.path.abspath(each)) for each in sys.path)  # noqa: PTH100
    return [
        folder
        for folder in folders
        if not any(root.is_relative_to(folder) for root in book.roots)
        and any(folder.glob("*.dist-info"))
    ]


def _data_under(root: Path) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time, but none of a built site or an installation."""

    def is_data(folder: Path) -> bool:
        return not any((folder / mark).exists() for mark in _MARKS_OF_NO_DATA)

    for file in files_under(root, entering=is_data):
        if file.suffix not in _WRITTEN_BY_HAND:
            status = file.stat()
            yield file.relative_to(root).as_posix(), status.st_size, status.st_mtime_ns
