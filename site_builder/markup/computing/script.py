"""A chapter's build-time Python: its hidden cells, computed values and claims."""

import ast
import contextlib
import importlib
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pycore.browser.asserts import Witness
from pycore.browser.outputs import in_cell
from site_builder.book.context import Build
from site_builder.core.failures import describe, line_in
from site_builder.core.problems import Problems, suggest
from site_builder.markup.computing import outputs
from site_builder.markup.computing.values import formatted, literal, markdown_table

T = TypeVar("T")
_PLOTS = "module://pycore.browser.plots"
_MAY_USE_NUMPY = re.compile(r"\b(?:from|import) .*\b(?:numpy|pandas|scipy|sklearn|lib|data)\b")


class _Printer(io.TextIOBase):
    def write(self, text: str) -> int:
        outputs.pending.append(outputs.Printed(text))
        return len(text)


@contextlib.contextmanager
def _printing_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Script:
    """One namespace, in the order of the page. Failures are reported, never raised."""

    def __init__(self, build: Build, path: Path, problems: Problems, folder: str = "") -> None:
        self.inputs = build.code.new_inputs()
        self.shown: dict[tuple[int, str], str] = {}  # (line, field) -> the text it was given
        self._build = build
        self._path = path
        self._folder = build.book.find(folder) if folder else None
        self._problems = problems
        self._has_run = False
        self._seeded: set[str] = set()
        self._witness = Witness()
        self._broken = False
        self.names: dict[str, Any] = {
            "__name__": "__main__",
            "sim": self._sim,
            "table": self._table,
            "markdown": lambda text: outputs.pending.append(str(text)),
            "display": outputs.display,
        }
        self._outermost = self.names

    def run(
        self, code: str, first_line: int, *, as_notebook: bool = False, may_fail: bool = False
    ) -> list[outputs.Output]:
        """Run a cell, and return what it put out. A notebook's includes what it printed."""
        self._prepare_plots()
        with (
            self.guarded(first_line, "this code"),
            in_cell(),
            contextlib.redirect_stdout(_Printer()),
            _printing_failure() if may_fail else contextlib.nullcontext(),
        ):
            statements = self.parse(code, first_line).body
            last = statements[-1] if statements and not code.rstrip().endswith(";") else None
            for statement in statements:
                if statement is last and isinstance(last, ast.Expr):
                    outputs.display(self._evaluate(last))
                elif may_fail:
                    self._witness.run(statement, str(self._path), self.names)
                else:
                    self._run_statement(statement)
                outputs.take_over_showing(self.names)
            if as_notebook and (pyplot := sys.modules.get("matplotlib.pyplot")):
                pyplot.show()
        return [
            each for each in outputs.take() if as_notebook or not isinstance(each, outputs.Printed)
        ]

    def _run_statement(self, statement: ast.stmt) -> None:
        try:
            self._witness.run(statement, str(self._path), self.names)
        except AssertionError as error:
            # Carry on, so that one build lists every false claim.
            line = line_in(error, self._path, statement.lineno)
            self._report_false(line, self._witness.explain(error))

    def _prepare_plots(self) -> None:
        """Matplotlib's settings and figures outlive a chapter, so each one resets them."""
        if not self._has_run:
            self._has_run = True
            outputs.take()
            os.environ["MPLBACKEND"] = _PLOTS
            if matplotlib := sys.modules.get("matplotlib"):
                matplotlib.rc_file_defaults()
                matplotlib.use(_PLOTS)
                importlib.import_module("matplotlib.pyplot").close("all")

    def seed_generators(self, code: str) -> None:
        """Before their first use, so that a chapter has the same numbers at every build."""
        may_use_numpy = "numpy.random" in sys.modules or _MAY_USE_NUMPY.search(code)
        for name in {"random", *(["numpy.random"] if may_use_numpy else [])} - self._seeded:
            self._seeded.add(name)
            importlib.import_module(name).seed(0)

    def claim(self, expression: str, line: int) -> None:
        with self.guarded(line, f"\\claim{{{expression}}}"):
            test = self._expression(expression, line).body
            statement = ast.copy_location(ast.Assert(test), test)
            try:
                self._witness.run(statement, str(self._path), self.names)
            except AssertionError as error:
                self._report_false(line, self._witness.explain(error))

    def text(self, field: str, line: int) -> str:
        """The text of an f-string field such as `total / n:.2f`."""
        expression, spec = _split_field(field)
        text = self.value(expression, line, lambda value: self._format(value, spec, line))
        self.shown[line, field] = "?" if text is None else text
        return self.shown[line, field]

    def literal(self, expression: str, line: int) -> str:
        return self.value(expression, line, literal) or "None"

    def value(self, expression: str, line: int, convert: Callable[[Any], T]) -> T | None:
        with self.guarded(line, f"the value '{' '.join(expression.split())}'"):
            code = compile(self._expression(expression, line), str(self._path), "eval")
            return convert(eval(code, self.names))
        return None

    def last_value(self, code: str, first_line: int, convert: Callable[[Any], T]) -> T | None:
        """Run some code, and convert the value of its last line."""
        with self.guarded(first_line, "this picture"):
            *statements, last = self.parse(code, first_line).body or [ast.Pass()]
            for statement in statements:
                self._run_statement(statement)
            if not isinstance(last, ast.Expr):
                raise ValueError("its last line must be a chart, or a list of them")
            return convert(self._evaluate(last))
        return None

    def _evaluate(self, statement: ast.Expr) -> Any:
        return eval(compile(ast.Expression(statement.value), str(self._path), "eval"), self.names)

    def parse(self, code: str, first_line: int) -> ast.Module:
        self.inputs.add_packages_of(code)
        self.seed_generators(code)
        return ast.parse("\n" * (first_line - 1) + code, str(self._path))

    @contextlib.contextmanager
    def guarded(self, line: int, what: str) -> Iterator[None]:
        """Run an author's code in the book's folder, quietly, and report what it raises."""
        try:
            with (
                self.inputs.running(self._path, line),
                self._in_own_folder(),
                contextlib.redirect_stdout(io.StringIO()),
            ):
                yield
        except (Exception, SystemExit) as error:
            # After a cell has failed, the names that it did not set are no news.
            if not (self._broken and isinstance(error, NameError)):
                message = f"{what} failed with {describe(error)}{self._fix_for(error)}"
                self._problems.add(self._path, line_in(error, self._path, line), message)
            self._broken = self._broken or what == "this code"

    @contextlib.contextmanager
    def scope(self, /, **extra: object) -> Iterator[None]:
        """Names set inside are forgotten afterwards."""
        outer = self.names
        self.names = outer | extra
        try:
            yield
        finally:
            self.names = outer

    @contextlib.contextmanager
    def outermost(self) -> Iterator[None]:
        """Names set inside are the chapter's, even in a scope."""
        inner, before = self.names, self._outermost.copy()
        self.names = self._outermost
        try:
            yield
        finally:
            changed = {n: v for n, v in self.names.items() if n not in before or before[n] is not v}
            self.names = inner
            inner.update(changed)

    @contextlib.contextmanager
    def _in_own_folder(self) -> Iterator[None]:
        if not self._folder:
            yield
            return
        sys.path.insert(0, str(self._folder))
        try:
            with contextlib.chdir(self._folder):
                yield
        finally:
            sys.path.remove(str(self._folder))

    def _expression(self, source: str, line: int) -> ast.Expression:
        self.inputs.add_packages_of(source)
        return ast.parse("\n" * (line - 1) + f"({source})", str(self._path), "eval")

    def _format(self, value: object, spec: str, line: int) -> str:
        if spec.startswith("!"):
            value, spec = (repr if spec[1] == "r" else str)(value), spec[2:]
        spec = spec.removeprefix(":")
        if "{" in spec:
            spec = self.value(f"f{spec!r}", line, str) or ""
        return formatted(value, spec)

    def _fix_for(self, error: BaseException) -> str:
        if not isinstance(error, NameError):
            return ""
        known = [name for name in self.names if not name.startswith("_")]
        return "; " + suggest(error.name or "", known, "set it in a ```python build block above")

    def _report_false(self, line: int, why: str) -> None:
        why = why.replace("\n", ": ")
        self._problems.add(self._path, line, f"false claim: {why}; correct the text or the claim")

    def _sim(self, name: str, /, **state: Any) -> Any:
        from site_builder.sims.running import run_sim

        return run_sim(self._build, self.inputs, name, **state)

    def _table(
        self, header: Any, rows: Iterable[Iterable[object]] = (), format: str | None = None
    ) -> None:
        is_frame = outputs.is_frame(header)
        text = (
            outputs.frame_table(header, format)
            if is_frame
            else markdown_table(header, rows, ".3g" if format is None else format)
        )
        outputs.pending.append(text)


def _split_field(field: str) -> tuple[str, str]:
    """The expression, and its conversion and format if it has them."""
    marks = [index for index, char in enumerate(field) if char in "!:"]
    for index in marks:
        with contextlib.suppress(SyntaxError):
            if field[index] == ":" or field[index + 1 : index + 2] in ("r", "s"):
                ast.parse(f"({field[:index]})", mode="eval")
                return field[:index], field[index:]
    return field, ""
