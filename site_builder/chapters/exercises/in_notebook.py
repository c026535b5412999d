"""An exercise as it stands in the chapter's notebook, where nothing is there to mark it."""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace

from site_builder.chapters.exercises.asked import Asked, Program
from site_builder.chapters.exercises.parts import Part, Written, is_ticked, words_of
from site_builder.markup.syntax.blocks import Block, parse

_NEEDS_THE_BOOK = re.compile(r"^\s*(?:from|import)\s+(?:pycore|lib|data)\b|\bopen\(", re.M)


def notebook_blocks(
    heading: str, written: Written, asked: Sequence[Asked], is_withheld: bool
) -> Iterator[Block]:
    yield Block("heading", written.block.line, heading, "###")
    yield from written.stem
    for part, one in zip(written.parts, asked, strict=True):
        if part.letter:
            yield Block("paragraph", part.line, f"**({part.letter})**")
        yield from _part(part, one, is_withheld)


def _part(part: Part, asked: Asked, is_withheld: bool) -> Iterator[Block]:
    line = part.line
    yield from part.question
    solution: list[Block] = []
    for letter, option in zip(string.ascii_lowercase, part.options, strict=False):
        first, *rest = words_of(option)
        yield from (replace(first, text=f"({letter}) {first.text}"), *rest)
        verdict = "Right" if is_ticked(option) else "Wrong"
        solution.append(Block("paragraph", line, f"({letter}) **{verdict}.**"))
        solution += [block for block in option.children if block.kind == "quote"]
    if asked.program:
        yield from _code(asked.program, line, is_withheld)
        solution.append(Block("fence", line, asked.program.solution, "python"))
    if is_withheld:
        return
    if asked.answer:
        solution.append(Block("paragraph", line, f"The answer is {asked.answer[0]:.10g}."))
    for hint in part.all("hint"):
        yield from _folded("Hint", line, parse(hint))
    worked = [*parse(part.one("solution")), *parse(part.one("rubric"))]
    yield from _folded("Solution", line, [*parse(part.one("reveal")), *solution, *worked])


def _code(program: Program, line: int, is_withheld: bool) -> Iterator[Block]:
    tests = program.tests_shown(is_withheld)
    if _NEEDS_THE_BOOK.search(f"{program.starter}\n{tests}"):
        yield Block("fence", line, program.starter, "python")
        yield Block("paragraph", line, "*This needs the book's own code: run it there.*")
        return
    yield Block("practice", line, program.starter)
    if tests:
        quoted = repr(tests) if "'''" in tests else f"r'''\n{tests}\n'''"
        yield Block("practice", line, f"run_tests({quoted})")


def _folded(title: str, line: int, blocks: Sequence[Block]) -> Iterator[Block]:
    yield Block("html", line, f"<details><summary>{title}</summary>")
    yield from blocks
    yield Block("html", line, "</details>")
