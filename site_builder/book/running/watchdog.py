"""Says where an author's code is when it runs long, and stops it at the book's time limit."""

import contextlib
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from site_builder.book.running.author import Author
from site_builder.book.settings import Book
from site_builder.core.problems import Problem

NOTICE_SECONDS = 10
_PATIENCE_SECONDS = 2  # before a preview shows a run, and an edit may end it
_TICK_SECONDS = 0.2


class Stopped(BaseException):
    """Not an Exception, so that the author's `except Exception` lets it by."""


@dataclass(frozen=True)
class _Run:
    file: Path
    line: int
    thread: int
    started: float


class Watchdog:
    def __init__(self, book: Book, author: Author) -> None:
        self.verdict: Problem | None = None
        self._book = book
        self._author = author
        self._run: _Run | None = None
        self._thread: threading.Thread | None = None
        self._closed = threading.Event()

    @contextlib.contextmanager
    def timing(self, file: Path, line: int) -> Iterator[None]:
        if self._run:
            yield
            return
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._watch, daemon=True)
            self._thread.start()
        self._run = _Run(file, line, threading.get_ident(), time.monotonic())
        try:
            yield
        finally:
            self._run = None
        if self.verdict:  # the code caught even that
            raise Stopped

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        shown = printed = None
        while not self._closed.wait(_TICK_SECONDS):
            run = self._run
            if shown and shown is not run:
                self._author.show_delay(shown := None)
            if not run:
                continue
            seconds, limit = time.monotonic() - run.started, self._book.time_limit
            if seconds > limit:
                fix = f"mend it if it never ends, or put time_limit = {5 * limit:g} in book.toml"
                self._stop(run, f"this code was stopped after {limit:g} s; {fix}")
            elif seconds > _PATIENCE_SECONDS and self._author.has_edited():
                self._stop(run, "this code was still running when the book was edited")
            elif seconds > _PATIENCE_SECONDS and not shown:
                self._author.show_delay(self._delay_of(shown := run))
            elif seconds > NOTICE_SECONDS and printed is not run:
                print(self._delay_of(printed := run), file=sys.__stderr__, flush=True)

    def _delay_of(self, run: _Run) -> Problem:
        words = f"still running; it will be stopped after {self._book.time_limit:g} s"
        return replace(self._place(run), message=words)

    def _stop(self, run: _Run, why: str) -> None:
        import ctypes

        self.verdict = self.verdict or replace(self._place(run), message=why)
        if self._run is run:
            # Unlike a timer's signal, this works on Windows, and in any thread.
            thread, error = ctypes.c_ulong(run.thread), ctypes.py_object(Stopped)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    def _place(self, run: _Run) -> Problem:
        """The innermost line of the book's own that is running."""
        for frame, line in traceback.walk_stack(sys._current_frames()[run.thread]):
            file = Path(frame.f_code.co_filename)
            if (name := self._book.name_of(file)) and "site-packages" not in name:
                return Problem(file, line, "")
        return Problem(run.file, run.line, "")
