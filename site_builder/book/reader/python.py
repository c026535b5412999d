"""One fresh Pyodide in the JavaScript engine. assets/src/engine/python.ts takes its orders."""

import atexit
import base64
import contextlib
import json
import posixpath
import random
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pycore.browser.files import BOOK
from site_builder.book.code import MOST_PUBLISHED_BYTES
from site_builder.book.reader import runtime
from site_builder.core.guest import Guest
from site_builder.core.problems import CannotProceed
from site_builder.core.strings import for_pycore

if TYPE_CHECKING:
    from site_builder.book.wheel import Wheel

_MOST_LOADING_SECONDS = 600

Clock = Callable[[], AbstractContextManager[Callable[[], None] | None]]
"""Entered while the code runs, but not while a package is installed. It may give a function, which
is then called often, and raises to end the run."""

_STAGED = {
    "pyodide.asm.wasm": "pyodide.asm.bin",
    "python_stdlib.zip": "library-core.bin",
    "library-rest.zip": "library-rest.bin",
}

_open: list["ReaderPython"] = []


@dataclass(frozen=True)
class Ran:
    outcome: dict[str, Any]  # as pycore.browser.cells gives it
    printed: str = ""
    looks: list[tuple[str, str]] = field(default_factory=list)  # each a kind, and a name
    has_crashed: bool = False


class ReaderPython:
    """It can read `files`, by their paths in the book, and nothing else of this machine.

    It need not be closed: only the two newest are kept.
    """

    def __init__(
        self, files: Mapping[str, Path], wheels: Mapping[str, "Wheel"], *, for_marking: bool = False
    ) -> None:
        """One that is `for_marking` can be interrupted and rewound."""
        self._is_for_marking = for_marking
        self._is_spoiled = False
        self._files = files
        self._wheels = wheels
        # So that code with no seed of its own still gives the same bytes, and the same mark.
        self._entropy = random.Random(0)
        # While one other is open, the engine reuses the machine code that it made for that one.
        for earlier in _open[:-1]:
            earlier.close()
        self._guest = Guest("python")
        _open.append(self)
        answer = self._answer()
        if answer["type"] != "ready":
            self.close()
            raise CannotProceed(f"The readers' Python did not start: {answer['message']}")

    @property
    def is_open(self) -> bool:
        return self in _open

    def run(self, task: str, arguments: Mapping[str, object], clock: Clock) -> Ran:
        """Call a function of pycore.browser, such as "cells:run_cell", as the page would."""
        order = {"type": "run", "task": f"pycore.browser.{task}", "args": json.dumps(arguments)}
        looks: list[tuple[str, str]] = []
        while True:
            with clock() as while_waiting:
                answer = self._order(order, while_waiting or (lambda: None))
            looks += [(kind, _from_book(name)) for kind, name in answer.get("looks", ())]
            if answer["type"] == "done":
                return Ran(answer["value"], answer["printed"], looks)
            for package in answer.get("packages", ()):
                answer = self._order({"type": "package", "wanted": package})
                if answer["type"] != "ready":
                    answer["message"] = f"{package['title']} cannot be loaded: {answer['message']}"
                    break
            if answer["type"] != "ready":
                self.close()
                outcome = {"error": answer["message"], "line": 1, "failures": [], "shown": []}
                return Ran(outcome, looks=looks, has_crashed=True)

    def interrupt(self) -> None:
        """As Ctrl-C would."""
        self._guest.interrupt()

    def keep(self) -> None:
        """Remember this moment."""
        self._order({"type": "keep"})
        self._is_spoiled = False

    def rewind(self) -> bool:
        """Go back to that moment. If some change cannot be undone, close instead."""
        self._entropy.seed(0)
        if self.is_open and not self._is_spoiled:
            has_failed = self._order({"type": "rewind"})["type"] != "ready"
            self._is_spoiled |= has_failed
        if self._is_spoiled:
            self.close()
        return self.is_open

    def close(self) -> None:
        if self.is_open:
            _open.remove(self)
            self._guest.close()

    def _order(self, order: object, while_waiting: Callable[[], None] | None = None) -> Any:
        self._guest.reply(json.dumps(order).encode())
        return self._answer(while_waiting)

    def _answer(self, while_waiting: Callable[[], None] | None = None) -> Any:
        last_moment = time.monotonic() + _MOST_LOADING_SECONDS

        def check_loading() -> None:
            if time.monotonic() > last_moment:
                raise CannotProceed("The readers' Python never finished loading.")

        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            while (question := self._guest.listen(while_waiting or check_loading))[0] != "answer":
                self._guest.reply(self._reply_to(*question))
            on_failure.pop_all()
        return question[1]

    def _reply_to(self, kind: str, about: Any) -> bytes:
        """The code that runs can ask too, so it gets nothing that a page would not have."""
        match kind, about:
            case "is for marking", _ if self._is_for_marking:
                return b"yes"
            case "spoiled", _:
                self._is_spoiled = True
            case "random", int(count):
                return base64.b64encode(self._entropy.randbytes(min(count, 2**20)))
            case "file", str(path) if file := self._files.get(_from_book(path)):
                return file.read_bytes() if file.stat().st_size <= MOST_PUBLISHED_BYTES else b""
            case "package", str(name) if name in self._wheels:
                return self._wheels[name].data
            case "package", "numpy":
                return runtime.staged_file("numpy.bin")
            case "runtime", "pycore.zip":
                return runtime.edited_pycore() or runtime.STAGED_PYCORE.read_bytes()
            case "runtime", "book.zip":
                offered = runtime.catalogue_of(self._wheels)
                strings = for_pycore(is_for_readers=self._is_for_marking)
                return runtime.book_archive({}, self._files, self._files, offered, strings)
            case "runtime", str(name) if name in _STAGED:
                return runtime.staged_file(_STAGED[name])
        return b""


def _from_book(path: str) -> str:
    return posixpath.normpath(f"./{path[len(BOOK) :]}" if path.startswith(BOOK) else path)


@atexit.register
def _close_all() -> None:
    while _open:
        _open[0].close()
