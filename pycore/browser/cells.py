"""Runs a reader's code, alone or against an exercise's tests: in the page, and for the builder."""

import ast
import contextlib
import io
import linecache
import re
import sys
import traceback
from collections.abc import Collection, Iterator
from types import ModuleType
from typing import Any

from pycore.browser import exercise_tests, files, outputs, overflow, packages, showing
from pycore.browser.settings import Settings
from pycore.browser.stack import with_room
from pycore.languages import say
from pycore.linalg import forms

MOST_CHARACTERS = 50_000  # each language writes this number in "python.too_much_output"
MOST_SHOWN = 50
PLACE = "\ufffc"
"""In printed text, this stands where the next of the outcome's `shown` goes."""

_CELL = "<cell "

Outcome = dict[str, Any]


class Flood(BaseException):
    """Not an Exception, so that the reader's `except Exception` lets it by."""


class _Printer(io.TextIOBase):
    """One for all runs, since a logger that one cell sets up prints in the next."""

    encoding = "utf-8"

    def start(self, is_muted: bool) -> None:
        self._is_muted = is_muted
        self.shown: list[outputs.Output] = []
        self._stream = sys.stdout
        self._room = MOST_CHARACTERS
        outputs.take()

    def write(self, text: str) -> int:
        if self._is_muted:
            return len(text)
        self.flush()
        self._send(text[: max(self._room, 0)].replace(PLACE, "\ufffd"))
        self._room -= len(text)
        if self._room < 0:
            raise Flood
        return len(text)

    def flush(self) -> None:
        room = 0 if self._is_muted else MOST_SHOWN - len(self.shown)
        for output in outputs.take()[:room]:
            self.shown.append(output)
            self._send(PLACE)

    def _send(self, text: str) -> None:
        """At once, since an endless loop may come next."""
        self._stream.write(text)
        self._stream.flush()


_printer = _Printer()


def run_cell(code: str, tests: str = "", own_builtins: Collection[str] = ()) -> Outcome:
    """Run code with fresh names. It is meant to replace the built-in names in `own_builtins`."""
    return Settings().restore().run(run_in, ModuleType("__main__"), 0, code, tests, own_builtins)


def run_handed_in(code: str, tests: str, own_builtins: Collection[str]) -> Outcome:
    """As `run_cell`, but it may print any amount, and is tested even after an error."""
    main = ModuleType("__main__")
    return Settings().restore().run(run_in, main, 0, code, tests, own_builtins, is_handed_in=True)


def run_in(
    main: ModuleType,
    number: int,
    code: str,
    tests: str = "",
    own_builtins: Collection[str] = (),
    *,
    is_handed_in: bool = False,
) -> Outcome:
    """Printed text goes to sys.stdout. `failures` has an entry, maybe empty, for each test."""
    packages.require([*_imports_of(code), *_imports_of(tests)])
    # Or pycore's last digits would depend on whether something else had fetched NumPy.
    forms.on_wanting_numpy = lambda: packages.require(["numpy"])
    overflow.watch()
    file = f"{_CELL}{number}>"
    outcome: Outcome = {"error": "", "line": 1, "failures": []}
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    _printer.start(is_muted=is_handed_in)
    try:
        with (
            _as_main(main) as names,
            outputs.in_cell(),
            contextlib.redirect_stdout(_printer),
            contextlib.redirect_stderr(_printer),
        ):
            try:
                _run_and_show_last(code, file, names)
            except SystemExit as error:
                if error.code:
                    raise
            except Exception as error:
                if not is_handed_in:
                    raise
                outcome["error"], outcome["line"] = _explain(error, file)
            outcome["hides"] = exercise_tests.builtins_hidden_by(names)
            outcome["failures"] = list(
                exercise_tests.run_tests(tests, names, own_builtins, lambda e: _explain(e, file)[0])
            )
    except Flood:
        outcome["error"] = say("python.too_much_output")
    except SystemExit as error:
        outcome["error"] = say("python.ended_early", exit=repr(error))
    except (Exception, KeyboardInterrupt) as error:
        outcome["error"], outcome["line"] = _explain(error, file)
    finally:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
    _printer.flush()
    return outcome | {"shown": _printer.shown}


@contextlib.contextmanager
def _as_main(main: ModuleType) -> Iterator[dict[str, Any]]:
    """Dataclasses and pickle look their classes up in __main__."""
    real = sys.modules["__main__"]
    sys.modules["__main__"] = main
    try:
        yield vars(main)
    finally:
        sys.modules["__main__"] = real


def _imports_of(code: str) -> Iterator[str]:
    """Fetching these first spares the code a false start."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module


def _run_and_show_last(code: str, file: str, names: dict[str, Any]) -> None:
    names.setdefault("input", _no_input)
    names.setdefault("display", showing.display)
    module = with_room(ast.parse)(code, file)
    has_last = module.body and isinstance(module.body[-1], ast.Expr)
    last = module.body.pop() if has_last and not code.rstrip().endswith(";") else None
    exec(with_room(compile)(module, file, "exec", dont_inherit=True), names)
    if isinstance(last, ast.Expr):
        value = eval(with_room(compile)(ast.Expression(last.value), file, "eval"), names)
        if value is not None and value is not ...:
            showing.display(value)
    showing.show_open_plots()


def _explain(error: BaseException, file: str) -> tuple[str, int]:
    """A traceback of only the reader's own lines, and the last of them in `file`."""
    packages.require(packages.missing_from(error))
    error = overflow.unwrapped(error)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(_CELL)]
    advice = "".join(module.advice_on(error) for module in (packages, files, overflow))
    lines = [*traceback.format_list(own[-5:]), *traceback.format_exception_only(error), advice]

    def place(found: re.Match[str]) -> str:
        if found[1] == file:
            return say("python.line", line=found[3])
        return say("python.cell_and_line", cell=found[2], line=found[3])

    text = re.sub(r'File "(<cell (\d+)>)", line (\d+)', place, "".join(lines))
    here = [frame.lineno for frame in own if frame.filename == file]
    line = here[-1] if here else getattr(error, "lineno", 1)
    return text.rstrip(), line or 1


def _no_input(prompt: str = "") -> str:
    raise RuntimeError(say("python.no_input"))
