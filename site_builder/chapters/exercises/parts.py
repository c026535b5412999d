"""Splits an exercise's body into its question, options, code and keyword parts."""

import difflib
import re
from dataclasses import dataclass, field

from site_builder.markup.document import Document
from site_builder.markup.fences import role_of
from site_builder.markup.syntax.blocks import Block, parse, walk
from site_builder.markup.syntax.lines import TASK, Line

NEEDED_CODE = ("starter", "tests", "solution")
CODE_ROLES = (*NEEDED_CODE, "wrong")
_KEYWORDS = ("Given", "Answer", "Wrong", "Reveal", "Hint", "Solution")
_KEYWORD = re.compile(rf"({'|'.join(_KEYWORDS)}):[ \t]*", re.I)
_ONLY_ONCE = ("given", "answer", "reveal", "solution")


@dataclass
class Parts:
    question: list[Block] = field(default_factory=list)
    options: tuple[Block, ...] = ()
    code: dict[str, Block] = field(default_factory=dict)
    wrong_programs: list[Block] = field(default_factory=list)
    # Names such as `sum` that the solution defines, and the tests take from the program.
    own_builtins: list[str] = field(default_factory=list)
    keyed: list[tuple[str, list[Line]]] = field(default_factory=list)

    def all(self, keyword: str) -> list[list[Line]]:
        return [lines for name, lines in self.keyed if name == keyword]

    def one(self, keyword: str) -> list[Line]:
        return next(iter(self.all(keyword)), [])


def read_parts(doc: Document, block: Block) -> Parts:
    parts = Parts()
    question = current = list[Line]()
    fences = [each for each in walk(block.children) if each.kind == "fence" and each.info]
    in_fences = {number for fence in fences for number in _lines_of(fence)}
    parts.code = {role_of(fence): fence for fence in fences if role_of(fence) in NEEDED_CODE}
    parts.wrong_programs = [fence for fence in fences if role_of(fence) == "wrong"]
    code = [*parts.code.values(), *parts.wrong_programs]
    taken = {number for fence in code for number in _lines_of(fence)}
    for line in block.body:
        keyword = None if line.number in in_fences else _KEYWORD.match(line.text)
        if not keyword and line.number not in in_fences:
            _check_spelling(doc, line)
        if keyword:
            name = keyword[1].lower()
            if name in _ONLY_ONCE and parts.all(name):
                doc.report(line.number, f"this exercise already has '{keyword[1]}:'; keep one")
            current = [line.after(keyword.end())]
            parts.keyed.append((name, current))
        elif line.blank and any(current is parts.one(name) for name in ("given", "answer")):
            current = question
            current.append(line)
        elif line.number not in taken:
            current.append(line)
    parts.question = list(parse(question))
    if options := next(filter(_is_options, parts.question), None):
        parts.question.remove(options)
        parts.options = tuple(filter(_has_box, options.children))
        for option in options.children:
            if not _has_box(option):
                doc.report(option.line, "this option has no box; start it with [ ] or [x]")
    return parts


def _check_spelling(doc: Document, line: Line) -> None:
    """A misspelt 'Solution:' would show the solution in the question."""
    if word := re.match(r"([A-Z]\w+)(?: \d+)?:", line.text):
        alike = [name for name in _KEYWORDS if name[0] == word[1][0]]
        for name in difflib.get_close_matches(word[1], alike, cutoff=0.8):
            doc.report(line.number, f"unknown part '{word[0]}'; did you mean '{name}:'?")


def _lines_of(fence: Block) -> range:
    inside = fence.text.count("\n") + 1 if fence.text else 0
    return range(fence.line, fence.line + inside + 2)


def _is_options(block: Block) -> bool:
    return block.kind == "list" and any(map(_has_box, block.children))


def _has_box(item: Block) -> bool:
    return any(first.kind == "paragraph" and TASK.match(first.text) for first in item.children[:1])
