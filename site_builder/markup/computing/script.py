"""A chapter's build-time Python: its hidden cells, computed values and claims."""

import ast
import contextlib
import importlib
import io
import linecache
import os
import re
import sys
import tokenize
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pycore.browser.asserts import Witness
from pycore.browser.outputs import in_cell
from site_builder.book.context import Build
from site_builder.core.failures import describe, line_in
from site_builder.core.problems import Problems, suggest
from site_builder.markup.computing import outputs
from site_builder.markup.computing.libraries import reset_printing
from site_builder.markup.computing.record import Record
from site_builder.markup.computing.values import formatted, literal, markdown_table

T = TypeVar("T")
_TYPOS = (SyntaxError, NameError, AttributeError, ImportError)
_LEADING_COMMENTS = re.compile(r"\A(?:\s*#.*\n)*")  # a cell's options, with its caption
_IMPORTS_IPYTHON = re.compile(r"\b(?:from|import) IPython\b")
_MAY_USE_NUMPY = re.compile(r"\b(?:from|import) .*\b(?:numpy|pandas|scipy|sklearn|lib|data)\b")


class _SimHasFailed(Exception):
    """That has been reported at the sim."""


class _Printer(io.TextIOBase):
    def write(self, text: str) -> int:
        outputs.pending.append(outputs.Printed(text, "stdout"))
        return len(text)


@contextlib.contextmanager
def _printing_failure() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # A syntax error's own text names a line of the chapter's file, which means nothing here.
        print(f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}")


class Script:
    """One namespace, in the order of the page. Failures are reported, never raised.

    When a record is played back, `names` stays empty. So whatever reads them goes through `ask`.
    """

    def __init__(
        self, build: Build, path: Path, problems: Problems, folder: str, record: Record
    ) -> None:
        self.inputs = build.code.new_inputs()
        self.inputs.seen |= record.inputs
        self._record = record
        self._is_answering = False
        self.shown: dict[tuple[int, str], str] = {}  # (line, field) -> the text it was given
        self._build = build
        self._path = path
        self._folder = build.book.find(folder) if folder else None
        self._problems = problems
        self._has_run = False
        self._lines: list[str] = []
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

    def ask(self, question: object, compute: Callable[[], T]) -> T:
        """`compute()`, or its recorded answer. Both the question and the answer are JSON data.

        The question holds all that decides the answer, besides the questions before it.
        """
        if self._is_answering:
            return compute()
        seen, problems = self.inputs.seen, len(self._problems)
        self.inputs.seen, self._is_answering = self._record.inputs, True
        try:
            return self._record.answer(question, compute)
        finally:
            self._record.has_failure |= len(self._problems) > problems
            seen |= self._record.inputs
            self.inputs.seen, self._is_answering = seen, False

    def set(self, name: str, value: float) -> None:
        self.ask(["set", name, value], lambda: self.names.update({name: value}))

    def run(
        self, code: str, first_line: int, *, as_notebook: bool = False, may_fail: bool = False
    ) -> list[outputs.Output]:
        """Run a cell, and return what it put out. A notebook's includes what it printed."""
        stored = self.ask(
            ["run", _LEADING_COMMENTS.sub("", code), as_notebook, may_fail],
            lambda: list(map(outputs.to_json, self._run(code, first_line, as_notebook, may_fail))),
        )
        return list(map(outputs.from_json, stored))

    def _run(
        self, code: str, first_line: int, as_notebook: bool, may_fail: bool
    ) -> list[outputs.Output]:
        self._prepare_plots()
        with (
            self.guarded(first_line, "this code"),
            in_cell(),
            outputs.as_in_jupyter() if as_notebook else contextlib.nullcontext(),
            contextlib.redirect_stdout(_Printer()),
            _printing_failure() if may_fail else contextlib.nullcontext(),
        ):
            statements = self.parse(code, first_line).body
            last = statements[-1] if statements and not _ends_in_semicolon(code) else None
            if _IMPORTS_IPYTHON.search(code):  # A function may import it and use it at once.
                with contextlib.suppress(ImportError):
                    importlib.import_module("IPython.display")
            outputs.take_over_showing()
            for statement in statements:
                if statement is last and isinstance(last, ast.Expr):
                    outputs.display(self._evaluate(last))
                elif may_fail:
                    self._witness.run(statement, str(self._path), self.names)
                else:
                    self._run_statement(statement)
                outputs.take_over_showing()
            if as_notebook and (pyplot := sys.modules.get("matplotlib.pyplot")):
                pyplot.show()
        return [
            each for each in outputs.take() if as_notebook or not isinstance(each, outputs.Printed)
        ]

    @property
    def has_failed(self) -> bool:
        return self._broken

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
            reset_printing()
            os.environ["MPLBACKEND"] = outputs.PLOTS
            if matplotlib := sys.modules.get("matplotlib"):
                matplotlib.rc_file_defaults()
                matplotlib.use(outputs.PLOTS)
                importlib.import_module("matplotlib.pyplot").close("all")

    def seed_generators(self, code: str) -> None:
        """Before their first use, so that a chapter has the same numbers at every build."""
        may_use_numpy = "numpy.random" in sys.modules or _MAY_USE_NUMPY.search(code)
        for name in {"random", *(["numpy.random"] if may_use_numpy else [])} - self._seeded:
            self._seeded.add(name)
            importlib.import_module(name).seed(0)

    def claim(self, expression: str, line: int) -> None:
        self.ask(["claim", expression], lambda: self._claim(expression, line))

    def _claim(self, expression: str, line: int) -> None:
        with self.guarded(line, f"\\claim{{{expression}}}"):
            test = self._expression(expression, line).body
            statement = ast.copy_location(ast.Assert(test), test)
            try:
                self._witness.run(statement, str(self._path), self.names)
            except AssertionError as error:
                self._report_false(line, self._witness.explain(error))

    def text(self, field: str, line: int) -> str:
        """The text of an f-string field such as `total / n:.2f`."""

        def compute() -> str | None:
            expression, spec = _split_field(field)
            return self.value(expression, line, lambda value: self._format(value, spec, line))

        text = self.ask(["text", field], compute)
        self.shown[line, field] = "?" if text is None else text
        return self.shown[line, field]

    def literal(self, expression: str, line: int) -> str:
        text = self.ask(["literal", expression], lambda: self.value(expression, line, literal))
        return text or "None"

    def check_syntax(self, code: str, first_line: int, what: str) -> None:
        def check() -> None:
            with self.guarded(first_line - 1, what):
                self.parse(code, first_line)

        self.ask(["syntax", code], check)

    def value(self, expression: str, line: int, convert: Callable[[Any], T]) -> T | None:
        """For use inside `ask`, as is `last_value`."""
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
        self._remember_lines(code, first_line)
        return ast.parse("\n" * (first_line - 1) + code, str(self._path))

    def _remember_lines(self, code: str, first_line: int) -> None:
        """Or a warning would open the chapter to quote its line, and so depend on all its words."""
        lines = [f"{line}\n" for line in code.split("\n")]
        self._lines += ["\n"] * (first_line - 1 - len(self._lines))
        self._lines[first_line - 1 : first_line - 1 + len(lines)] = lines
        linecache.cache[str(self._path)] = 0, None, self._lines, str(self._path)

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
                self._report(error, line_in(error, self._path, line), what)
            self._broken = self._broken or what == "this code"

    def _report(self, error: BaseException, line: int, what: str) -> None:
        code = self._build.code
        name, line_there = code.origin_of(error) or ("", 0)
        if isinstance(error, _SimHasFailed):
            self.inputs.add("unseen:a failed sim")  # so that this rendering is never reused
        elif name.startswith("sims/") and isinstance(error, _TYPOS):
            message = f"this sim failed with {describe(error)} (run by {self._path.name}:{line})"
            self._problems.add(self._build.book.find(name), line_there, message)
        else:
            why = code.describe(error, self._path) + ("" if name else self._fix_for(error))
            self._problems.add(self._path, line, f"{what} failed with {why}")

    @contextlib.contextmanager
    def scope(self, /, **extra: object) -> Iterator[None]:
        """Names set inside are forgotten afterwards."""
        self.ask("scope", _nothing)
        outer = self.names
        self.names = outer | extra
        try:
            yield
        finally:
            self.names = outer
        self.ask("end of scope", _nothing)

    @contextlib.contextmanager
    def outermost(self) -> Iterator[None]:
        """Names set inside are the chapter's, even in a scope."""
        self.ask("outermost", _nothing)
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

        if self._build.code.sims.get(name, True) is None:
            raise _SimHasFailed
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


def _ends_in_semicolon(code: str) -> bool:
    """A comment may follow it, or end in one of its own."""
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    words = [
        each.string for each in tokens if each.type != tokenize.COMMENT and each.string.strip()
    ]
    return words[-1:] == [";"]


def _nothing() -> None:
    """The answer where only the place in the order matters."""


def _split_field(field: str) -> tuple[str, str]:
    """The expression, and its conversion and format if it has them."""
    marks = [index for index, char in enumerate(field) if char in "!:"]
    for index in marks:
        with contextlib.suppress(SyntaxError):
            if field[index] == ":" or field[index + 1 : index + 2] in ("r", "s"):
                ast.parse(f"({field[:index]})", mode="eval")
                return field[:index], field[index:]
    return field, ""
