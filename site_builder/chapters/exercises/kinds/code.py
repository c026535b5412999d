"""A part whose answer is a program, which tests judge."""

import re
from collections.abc import Iterator

from site_builder.chapters.exercises.asked import Asked, Program
from site_builder.chapters.exercises.kinds.kind import Fault, Kind, Rendering
from site_builder.chapters.exercises.parts import NEEDED_CODE, Part
from site_builder.chapters.reader_code import cell_html
from site_builder.core.strings import say_html, say_markdown
from site_builder.markup.highlight import highlight
from site_builder.markup.syntax.blocks import Block

_NEEDS_THE_BOOK = re.compile(r"^\s*(?:from|import)\s+(?:pycore|lib|data)\b|\bopen\(", re.M)


class Code(Kind):
    name = "code"

    def is_written_in(self, part: Part) -> bool:
        return bool(part.code)

    def fault_in(self, part: Part, this: str) -> Fault | None:
        lacking = [role for role in NEEDED_CODE if role not in part.code]
        if (part.code or part.wrong_programs) and lacking:
            return part.line, f"{this} has no {lacking[0]}; add a ```python {lacking[0]} block"
        return None

    def ask(self, now: Rendering, asked: Asked) -> None:
        super().ask(now, asked)
        asked.program = now.programs.tried(now.part)

    def form(self, name: str, asked: Asked, is_withheld: bool) -> tuple[str, str]:
        program = _program_of(asked)
        tests = program.tests_shown(is_withheld)
        if not tests:
            return "code", cell_html(program.starter)
        title = say_html("homework.tests" if is_withheld else "exercise.tests")
        own = " ".join(program.own_builtins)
        own = own and f' data-own-builtins="{own}"'
        listing = f"<summary>{title}</summary>{highlight(tests, 'python')}"
        cell = cell_html(program.starter, has_tests=True)
        return "code", f'{cell}<details class="exercise-tests"{own}>{listing}</details>'

    def key(self, asked: Asked) -> str:
        return highlight(_program_of(asked).solution, "python")

    def notebook_form(self, part: Part, asked: Asked, is_withheld: bool) -> Iterator[Block]:
        program, line = _program_of(asked), part.line
        tests = program.tests_shown(is_withheld)
        if _NEEDS_THE_BOOK.search(f"{program.starter}\n{tests}"):
            yield Block("fence", line, program.starter, "python")
            yield Block("paragraph", line, f"*{say_markdown('notebook.needs_the_book')}*")
            return
        yield Block("practice", line, program.starter)
        if tests:
            quoted = repr(tests) if "'''" in tests else f"r'''\n{tests}\n'''"
            yield Block("practice", line, f"run_tests({quoted})")

    def notebook_key(self, part: Part, asked: Asked) -> Iterator[Block]:
        yield Block("fence", part.line, _program_of(asked).solution, "python")


def _program_of(asked: Asked) -> Program:
    assert asked.program, "`ask` has set it"
    return asked.program
