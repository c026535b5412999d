"""Shows the book's code one folder, as the page does, though its files lie in several.

Those are the book's own, those of the books that it extends, and the output of its loaders.
"""

import builtins
import contextlib
import glob
import io
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from site_builder.book.running.surroundings import Surroundings

# Each takes a path first. On Windows those of os.path do not go through os.stat.
_ASKING = [
    *((os, name) for name in ("stat", "lstat", "access")),
    *((os.path, name) for name in ("exists", "lexists", "isfile", "isdir")),
]


@contextlib.contextmanager
def one_folder(around: Surroundings) -> Iterator[None]:
    merger = _Merger(around)
    patches: list[tuple[Any, str, Any]] = [
        *((owner, name, merger.asking(getattr(owner, name))) for owner, name in _ASKING),
        *((owner, "open", merger.open) for owner in (builtins, io)),
        (sqlite3, "connect", merger.connect),
        (os, "scandir", merger.scandir),
        (os, "listdir", merger.listdir),
    ]
    # Since Python 3.13, pathlib's glob keeps the functions that it found at its import.
    globber = getattr(glob, "_StringGlobber", object)
    patches += [
        (globber, name, staticmethod(new)) for _, name, new in patches if name in vars(globber)
    ]
    with contextlib.ExitStack() as undo:
        for owner, name, new in patches:
            undo.callback(setattr, owner, name, vars(owner)[name])
            setattr(owner, name, new)
        yield


class _Merger:
    def __init__(self, around: Surroundings) -> None:
        self._around = around
        self._open, self._scandir, self._listdir = io.open, os.scandir, os.listdir
        self._connect = sqlite3.connect
        self._thread = threading.local()

    def asking(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def merged(path: Any, *arguments: Any, **options: Any) -> Any:
            real = path if options.get("dir_fd") else self._real(path)
            return function(real, *arguments, **options)

        return merged

    def open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        is_read = set(mode) <= set("rbt")
        return self._open(self._real(file) if is_read else file, mode, *arguments, **options)

    def connect(self, database: Any, *arguments: Any, **options: Any) -> Any:
        """SQLite would make an empty database where it found none."""
        if options.get("uri") and (address := urlsplit(str(database))).scheme == "file":
            real = self._real(unquote(address.path))
            database = f"{real.as_uri()}?{address.query}" if isinstance(real, Path) else database
        return self._connect(self._real(database), *arguments, **options)

    def listdir(self, path: Any = ".") -> list[Any]:
        names = self._names_in(path)
        return self._listdir(path) if names is None else names

    def scandir(self, path: Any = ".") -> Any:
        names = self._names_in(path)
        return self._scandir(path) if names is None else _Entries(path, names)

    @contextlib.contextmanager
    def _name_of(self, path: Any) -> Iterator[str | None]:
        """Its name in the book. Whatever is done meanwhile sees the disk as it is."""
        written = os.fspath(path) if isinstance(path, str | os.PathLike) else None
        if not isinstance(written, str) or getattr(self._thread, "is_busy", False):
            yield None
            return
        self._thread.is_busy = True
        try:
            yield self._around.name_of(written)
        finally:
            self._thread.is_busy = False

    def _real(self, path: Any) -> Any:
        with self._name_of(path) as name:
            if name and not os.path.lexists(path) and os.path.lexists(self._around.path_of(name)):
                return self._around.path_of(name)
        return path

    def _names_in(self, path: Any) -> list[str] | None:
        with self._name_of(path) as name:
            is_folder = name and self._around.path_of(name).is_dir()
            return self._around.names_in(name) if name and is_folder else None


class _Entry:
    """What os.scandir gives, for a file that may lie elsewhere."""

    def __init__(self, folder: Any, name: str) -> None:
        self.name, self.path = name, os.path.join(folder, name)  # noqa: PTH118 (keeps "./")

    def __fspath__(self) -> str:
        return self.path

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return Path(self).is_dir() and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return Path(self).is_file() and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return Path(self).is_symlink()

    def is_junction(self) -> bool:
        return False

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return Path(self).stat(follow_symlinks=follow_symlinks)


class _Entries(contextlib.AbstractContextManager["_Entries"], Iterator[_Entry]):
    def __init__(self, folder: Any, names: list[str]) -> None:
        self._entries = (_Entry(folder, name) for name in names)

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries.close()
