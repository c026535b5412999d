"""Code exercises. The build proves that the solution passes, and that no other program does."""

import ast
from dataclasses import dataclass, replace

from site_builder.book.reader.python import Ran
from site_builder.chapters.exercises.parts import NEEDED_CODE, Parts
from site_builder.chapters.reader_code import check_block_imports, report_error, run_as_reader
from site_builder.markup.document import Document
from site_builder.markup.syntax.blocks import Block, walk


@dataclass(frozen=True)
class _Tests:
    text: str = ""
    own_builtins: tuple[str, ...] = ()  # the built-in names that they take from the program

    def try_out(self, doc: Document, program: Block) -> Ran:
        arguments = {"code": program.text, "tests": self.text, "own_builtins": self.own_builtins}
        return run_as_reader(doc, program, "cells:run_cell", arguments)


def check_code(doc: Document, parts: Parts, line: int) -> bool:
    """Reports what is wrong, and returns whether the exercise has all its parts."""
    for role in NEEDED_CODE:
        if role not in parts.code:
            doc.report(line, f"this exercise has no {role}; add a ```python {role} block")
            return False
    starter, tests, _ = (parts.code[role] for role in NEEDED_CODE)
    problems, inputs = len(doc.problems), doc.script.inputs
    needed, listed = set(inputs.needed), set(inputs.listed)
    with doc.script.guarded(tests.line, "these tests"):
        doc.script.parse(tests.text, tests.line + 1)
    for block in [*parts.code.values(), *parts.wrong_programs]:
        check_block_imports(doc, block)
    if len(doc.problems) > problems:
        return True
    _try_programs(doc, parts)
    if doc.is_withheld:
        # Of what the solution and the tests use, students get only the files that they are told of.
        told = " ".join(block.text for block in [*walk(parts.question), starter])
        inputs.needed = needed | {name for name in inputs.needed if name.split("/")[-1] in told}
        inputs.listed = listed
        check_block_imports(doc, starter)
        _Tests().try_out(doc, starter)
    return True


def _try_programs(doc: Document, parts: Parts) -> None:
    starter, written, solution = (parts.code[role] for role in NEEDED_CODE)
    tests = _Tests(written.text)
    solved = tests.try_out(doc, solution)
    # An exercise may well be to write one's own `sum`, and then its tests mean that one.
    used = {node.id for node in ast.walk(ast.parse(tests.text)) if isinstance(node, ast.Name)}
    parts.own_builtins = sorted(used.intersection(solved.outcome.get("hides", ())))
    if parts.own_builtins:
        tests = replace(tests, own_builtins=tuple(parts.own_builtins))
        solved = tests.try_out(doc, solution)
    report_error(doc, solution, solved, "this solution")
    for failure in filter(None, solved.outcome["failures"]):
        doc.report(solution.line, f"this solution fails a test: {' '.join(failure.split())}")
    if not solved.outcome["error"] and not solved.outcome["failures"]:
        doc.report(written.line, "these tests check nothing; add an assert at the top level")
    elif _passes(tests.try_out(doc, starter)):
        doc.report(starter.line, "this starter already passes; add a test that it fails")
    for program in parts.wrong_programs:
        # One that cannot run at all would fail any tests, and so prove nothing about these.
        tried = tests.try_out(doc, program)
        report_error(doc, program, tried, "this wrong program must reach the tests, but")
        if _passes(tried):
            doc.report(program.line, "this wrong program passes; add a test that it fails")


def _passes(ran: Ran) -> bool:
    return not ran.outcome["error"] and not any(ran.outcome["failures"])
