"""Code exercises. The build proves that the solution passes, and that no other program does."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from site_builder.book.reader.python import Ran
from site_builder.chapters.exercises.asked import Program
from site_builder.chapters.exercises.lending import with_imports_lent
from site_builder.chapters.exercises.parts import Part, Written
from site_builder.chapters.reader_code import check_block_imports, report_error, run_as_reader
from site_builder.markup.document import Document
from site_builder.markup.syntax.blocks import Block, walk
from site_builder.markup.syntax.spans import find_commands

_PATH = re.compile(r"[\w./-]*\w")


@dataclass(frozen=True)
class _Tests:
    text: str = ""
    own_builtins: Sequence[str] = ()

    def try_out(self, doc: Document, program: Block) -> Ran:
        arguments = {"code": program.text, "tests": self.text, "own_builtins": self.own_builtins}
        return run_as_reader(doc, program, "cells:run_cell", arguments)


@dataclass
class Programs:
    """Those of one exercise. Each is tried once, however many sets of numbers share it."""

    doc: Document
    written: Written
    _tried: dict[tuple[Block, ...], Program] = field(default_factory=dict)

    def tried(self, part: Part) -> Program:
        """With the values that the names have now. What is wrong is reported."""
        code = {role: _with_values(self.doc, block) for role, block in part.code.items()}
        code = with_imports_lent(code, self.doc.is_homework)
        wrong = [_with_values(self.doc, block) for block in part.wrong_programs]
        blocks = (*code.values(), *wrong)
        if blocks not in self._tried:
            texts = {role: block.text for role, block in code.items()}
            own_builtins = self._check(code, wrong, [*self.written.stem, *part.question])
            self._tried[blocks] = Program(**{"examples": ""} | texts, own_builtins=own_builtins)
        return self._tried[blocks]

    def _check(self, code: dict[str, Block], wrong: list[Block], told: list[Block]) -> list[str]:
        """Returns the built-in names that the tests take from the program."""
        doc, problems = self.doc, len(self.doc.problems)
        for tests in filter(None, map(code.get, ("examples", "tests"))):
            doc.script.check_syntax(tests.text, tests.line + 1, "these tests")
        with doc.privately():
            for block in [*code.values(), *wrong]:
                check_block_imports(doc, block)
            if len(doc.problems) > problems:
                return []
            own_builtins = _try_programs(doc, code, wrong)
        if doc.is_withheld:
            shown = list(filter(None, map(code.get, ("starter", "examples"))))
            for block in shown:
                check_block_imports(doc, block)
            _Tests("\n".join(block.text for block in shown[1:])).try_out(doc, code["starter"])
            for name in _files_named_in([*walk(told), *shown], doc.build.code.files):
                doc.script.inputs.needed.add(name)
                doc.script.inputs.add(f"file:{name}")
        return own_builtins


def _with_values(doc: Document, block: Block) -> Block:
    code = block.text
    for span in reversed([span for span in find_commands(code) if span.kind == "py"]):
        line = block.line + 1 + block.text.count("\n", 0, span.start)
        code = code[: span.start] + doc.script.literal(span.content, line) + code[span.end :]
    return replace(block, text=code)


def _files_named_in(blocks: Iterable[Block], files: Iterable[str]) -> set[str]:
    """By their whole paths, or their paths in data/. A hidden file may end like a public one."""
    words = {word.lstrip("./") for block in blocks for word in _PATH.findall(block.text)}
    return {
        name for name in files if name in words or ("." in name and name.partition("/")[2] in words)
    }


def _try_programs(doc: Document, code: dict[str, Block], wrong: list[Block]) -> list[str]:
    solution = code["solution"]
    written = [code[role] for role in ("tests", "examples") if role in code]
    tests = _Tests(written[0].text)
    solved = tests.try_out(doc, solution)
    # An exercise may well be to write one's own `sum`, and then its tests mean that one.
    nodes = (node for block in written for node in ast.walk(ast.parse(block.text)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    if own_builtins := sorted(used.intersection(solved.outcome.get("hides", ()))):
        tests = replace(tests, own_builtins=own_builtins)
        solved = tests.try_out(doc, solution)
    report_error(doc, solution, solved, "this solution")
    for examples in written[1:]:
        tried = replace(tests, text=examples.text).try_out(doc, solution)
        _report_failures(doc, solution, examples, tried)
    if _report_failures(doc, solution, written[0], solved) and _passes(
        tests.try_out(doc, code["starter"])
    ):
        doc.report(code["starter"].line, "this starter already passes; add a test that it fails")
    for program in wrong:
        # One that cannot run at all would fail any tests, and so prove nothing about these.
        tried = tests.try_out(doc, program)
        report_error(doc, program, tried, "this wrong program must reach the tests, but")
        if _passes(tried):
            doc.report(program.line, "this wrong program passes; add a test that it fails")
    return own_builtins


def _report_failures(doc: Document, solution: Block, tests: Block, ran: Ran) -> bool:
    """Returns whether the tests check anything."""
    for failure in filter(None, ran.outcome["failures"]):
        doc.report(solution.line, f"this solution fails a test: {' '.join(failure.split())}")
    if not ran.outcome["error"] and not ran.outcome["failures"]:
        doc.report(tests.line, "these tests check nothing; add an assert at the top level")
        return False
    return True


def _passes(ran: Ran) -> bool:
    return not ran.outcome["error"] and not any(ran.outcome["failures"])
