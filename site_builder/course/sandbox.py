"""Runs students' code in the readers' Python, which has no network and none of this machine."""

import ast
import contextlib
import time
from collections.abc import Callable, Iterator

from site_builder.book.code import BookCode
from site_builder.book.reader.python import ReaderPython
from site_builder.chapters.exercises.asked import Asked

_LONGEST_FAULT = 200
# A program that sleeps uses no processor time, and must end too.
_WALL_CLOCK_ALLOWANCE = 10
_IMPORTING_SECONDS = 120


class _OutOfTime(Exception):
    pass


def fault_of(program: str, asked: Asked, code: BookCode, seconds: float) -> str:
    """Why it fails, or nothing. Each has a Python of its own, so none can change another's mark."""
    used = (code.published | code.listed) & code.files.keys()
    python = ReaderPython({name: code.files[name] for name in sorted(used)}, code.wheels)
    arguments = {"code": program, "tests": asked.tests, "own_builtins": asked.own_builtins}
    try:
        # Importing scikit-learn takes many seconds, and is no work of the program's.
        if imports := _imports_from([program, asked.tests], code):
            python.run("cells:run_cell", {"code": imports}, lambda: _limit(_IMPORTING_SECONDS))
        outcome = python.run("cells:run_cell", arguments, lambda: _limit(seconds)).outcome
    except _OutOfTime:
        return f"it ran for over {seconds:g} s"
    if error := outcome["error"]:
        return f"it stopped with {error.splitlines()[-1]}"[:_LONGEST_FAULT]
    tests = outcome["failures"]
    passed = tests.count("")
    return "" if passed and passed == len(tests) else f"it passes {passed} of {len(tests)} tests"


def _imports_from(sources: list[str], code: BookCode) -> str:
    """Their statements that import from the book's packages."""
    modules = {module for wheel in code.wheels.values() for module in wheel.modules}
    found = []
    for source in sources:
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            for node in ast.walk(ast.parse(source)):
                match node:
                    case (
                        ast.Import(names=[ast.alias(name=name), *_])
                        | ast.ImportFrom(module=str(name))
                    ):
                        if name.partition(".")[0] in modules:
                            found.append(ast.unparse(node))
    return "\n".join(found)


@contextlib.contextmanager
def _limit(seconds: float) -> Iterator[Callable[[], None]]:
    """By the processor's time, so that a busy machine fails no program."""

    def used() -> float:
        # This thread only waits for the engine's.
        return time.process_time() - time.thread_time()

    last_used, last_moment = used() + seconds, time.monotonic() + _WALL_CLOCK_ALLOWANCE * seconds

    def check() -> None:
        if used() > last_used or time.monotonic() > last_moment:
            raise _OutOfTime

    yield check
