"""Tells a listener of everything outside Python that the running code looks at."""

import contextlib
import functools
import importlib.util
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote, urlsplit

# Given a kind ("file", "written", "folder", "path", "variable", "module", "unseen") and a name.
Listener = Callable[[str, str], None]

_KINDS = {
    "open": "file",
    "sqlite3.connect": "file",
    "os.listdir": "folder",
    "os.scandir": "folder",
    "import": "module",
}
# After one of these, there is no knowing what was read.
_UNSEEN = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect")
# Python raises no audit event for these. Most of pathlib is built on the first two.
_QUIET = [(os, "stat"), (os, "lstat"), (os.path, "exists"), (os.path, "isfile"), (os.path, "isdir")]

_listeners: list[Listener] = []
_telling = threading.local()


@contextlib.contextmanager
def observing(listener: Listener) -> Iterator[None]:
    _add_hook()
    patched = [] if _listeners else [*_QUIET, (type(os.environ), "__getitem__")]
    originals = [(owner, name, getattr(owner, name)) for owner, name in patched]
    _listeners.append(listener)
    try:
        for owner, name, function in originals:
            setattr(owner, name, _told(function) if name != "__getitem__" else _looked_up(function))
        yield
    finally:
        _listeners.pop()
        for owner, name, function in originals:
            setattr(owner, name, function)


@contextlib.contextmanager
def unheard() -> Iterator[None]:
    """For the builder's own looking, in the midst of the code's."""
    was, _telling.now = getattr(_telling, "now", False), True
    try:
        yield
    finally:
        _telling.now = was


def _tell(kind: str, target: object) -> None:
    is_named = isinstance(target, str | bytes | os.PathLike)
    if _listeners and is_named and not getattr(_telling, "now", False):
        with unheard():
            _listeners[-1](kind, os.fsdecode(target))  # type: ignore[arg-type]


def _told(function: Callable[..., Any]) -> Callable[..., Any]:
    def told(path: Any, *arguments: Any, **options: Any) -> Any:
        _tell("path", path)
        return function(path, *arguments, **options)

    return told


def _looked_up(function: Callable[..., Any]) -> Callable[..., Any]:
    def looked_up(environment: Any, name: Any) -> Any:
        if not _is_a_librarys_doing():
            _tell("variable", name)
        return function(environment, name)

    return looked_up


def _is_a_librarys_doing() -> bool:
    """As they load, libraries look up many settings and ask programs about the machine."""
    frame = sys._getframe(2)
    while (
        frame.f_back
        and frame.f_globals.get("__name__", "").partition(".")[0] in sys.stdlib_module_names
    ):
        frame = frame.f_back
    file = frame.f_code.co_filename
    is_book = frame.f_globals.get("__name__", "").partition(".")[0] in ("data", "lib", "sims")
    return not is_book and ("site-packages" in file or "dist-packages" in file)


@functools.cache
def _add_hook() -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if not _listeners:
            return
        if event in _UNSEEN and (event == "socket.connect" or not _is_a_librarys_doing()):
            _tell("unseen", event)
        elif kind := _KINDS.get(event):
            target = "." if arguments[0] is None else arguments[0]
            if event == "sqlite3.connect" and str(target).startswith("file:"):
                target = unquote(urlsplit(str(target)).path)
            by_import = "importlib._bootstrap" in sys._getframe(1).f_code.co_filename
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
                kind = "written"
            elif by_import and kind == "file" and "__pycache__" in str(target):
                target = importlib.util.source_from_cache(target)
            if not (by_import and kind == "folder"):
                _tell(kind, target)

    sys.addaudithook(hear)
