"""Runs a reader's code, alone or against an exercise's tests. The build runs it the same way."""

import ast
import contextlib
import io
import linecache
import sys
import traceback
from collections.abc import Iterator
from types import ModuleType
from typing import Any, TextIO

from pycore.browser.asserts import Witness, close

MOST_CHARACTERS = 50_000
MOST_VIEWS = 50
_CODE, _TESTS = "<your code>", "<tests>"

Outcome = dict[str, Any]


class Flood(BaseException):
    """Not an Exception, so that the reader's `except Exception` lets it by."""


class _Limited(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._room = MOST_CHARACTERS

    def write(self, text: str) -> int:
        self._stream.write(text[: max(self._room, 0)])
        self._room -= len(text)
        if self._room < 0:
            raise Flood
        return len(text)

    def flush(self) -> None:
        self._stream.flush()


def run_cell(code: str, tests: str = "") -> Outcome:
    """Printed text goes to sys.stdout. `failures` has an entry, maybe empty, for each test."""
    outcome: Outcome = {"error": "", "line": 1, "failures": [], "views": []}
    linecache.cache[_CODE] = (len(code), None, code.splitlines(keepends=True), _CODE)
    output = _Limited(sys.stdout)
    take_shown()
    try:
        with (
            _as_main() as names,
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
        ):
            _run_and_print_last(code, names)
            outcome["failures"] = list(_run_tests(tests, names))
    except Flood:
        outcome["error"] = f"Stopped after {MOST_CHARACTERS:,} characters of output."
    except SystemExit as error:
        if tests or error.code:
            outcome["error"] = f"The code ended early, with {error!r}."
    except Exception as error:
        outcome["error"], outcome["line"] = _traceback_of(error)
    outcome["views"] = take_shown()
    return outcome


def take_shown() -> list[dict[str, Any]]:
    """What `pycore.sim.show` has drawn since the last call."""
    kit = sys.modules.get("pycore.sim")
    views = list(kit.shown) if kit else []
    if kit:
        kit.shown.clear()
    return [view.to_json() for view in views[:MOST_VIEWS]]


@contextlib.contextmanager
def _as_main() -> Iterator[dict[str, Any]]:
    """A fresh __main__, since dataclasses and pickle look their classes up there."""
    real = sys.modules["__main__"]
    sys.modules["__main__"] = fresh = ModuleType("__main__")
    try:
        yield vars(fresh)
    finally:
        sys.modules["__main__"] = real


def _run_and_print_last(code: str, names: dict[str, Any]) -> None:
    names["input"] = _no_input
    module = ast.parse(code, _CODE)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, _CODE, "exec", dont_inherit=True), names)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), _CODE, "eval"), names)
        if value is not None and value is not ...:
            print(repr(value))


def _run_tests(tests: str, names: dict[str, Any]) -> Iterator[str]:
    names = names | {"close": close}
    witness = Witness()
    for statement in ast.parse(tests, _TESTS).body:
        asserts = any(isinstance(node, ast.Assert) for node in ast.walk(statement))
        is_test = asserts and not isinstance(statement, ast.FunctionDef)
        try:
            witness.run(statement, _TESTS, names)
        except AssertionError as error:
            yield witness.explain(error)
        except Exception as error:
            yield f"{ast.unparse(statement).splitlines()[0]}\n{_traceback_of(error)[0]}"
            if not is_test:
                return
        else:
            if is_test:
                yield ""


def _traceback_of(error: Exception) -> tuple[str, int]:
    """Only the reader's own lines, and the last of them."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == _CODE]
    lines = [*traceback.format_list(frames[-5:]), *traceback.format_exception_only(error)]
    line = frames[-1].lineno if frames else getattr(error, "lineno", 1)
    return "".join(lines).replace(f'File "{_CODE}", line', "Line").rstrip(), line or 1


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input() cannot ask here; put the value in the code")
