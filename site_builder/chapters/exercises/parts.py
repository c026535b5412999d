"""Splits an exercise's body into parts, and each into its question, options, code and keywords."""

import difflib
import re
import string
from collections.abc import Sequence
from dataclasses import dataclass, field

from site_builder.markup.document import Document
from site_builder.markup.fences import role_of
from site_builder.markup.syntax.blocks import Block, parse, walk
from site_builder.markup.syntax.lines import TASK, Line

NEEDED_CODE = ("starter", "tests", "solution")
CODE_ROLES = (*NEEDED_CODE, "examples", "wrong")
_KEYWORDS = ("Given", "Answer", "Wrong", "Reveal", "Hint", "Solution", "Rubric")
# A question may well list some points of a line, so that keyword is followed by one word.
_WORTH = r"[ \t]*(?:[^\s(\[$\\]+(?:[ \t]+(?:points?|pts?\.?|marks?))?[ \t]*)?$"
_KEYWORD = re.compile(rf"({'|'.join(_KEYWORDS)}|Points(?=:{_WORTH})):[ \t]*", re.I)
_ONLY_ONCE = ("given", "answer", "reveal", "solution", "rubric", "points")
_LETTER = re.compile(r"\(?([a-z])\)(?:[ \t]+|$)")


@dataclass
class Part:
    """One thing to answer. In an exercise that asks only one, it has no letter."""

    letter: str
    line: int
    question: list[Block] = field(default_factory=list)
    options: tuple[Block, ...] = ()
    code: dict[str, Block] = field(default_factory=dict)
    wrong_programs: list[Block] = field(default_factory=list)
    keyed: list[tuple[str, list[Line]]] = field(default_factory=list)

    def all(self, keyword: str) -> list[list[Line]]:
        return [lines for name, lines in self.keyed if name == keyword]

    def one(self, keyword: str) -> list[Line]:
        return next(iter(self.all(keyword)), [])

    @property
    def is_answered(self) -> bool:
        keywords = {name for name, _ in self.keyed} - {"given", "points"}
        return bool(keywords or self.options or self.code)


@dataclass(frozen=True)
class Written:
    """An exercise as its author wrote it."""

    name: str
    block: Block
    parts: list[Part]
    lead: Part | None = None  # what comes before (a), if the parts have letters

    @property
    def given(self) -> list[Line]:
        return (self.lead or self.parts[0]).one("given")

    @property
    def stem(self) -> list[Block]:
        return self.lead.question if self.lead else []


def read_exercise(doc: Document, name: str, block: Block) -> Written:
    fences = [each for each in walk(block.children) if each.kind == "fence" and each.info]
    in_fences = {number for fence in fences for number in _lines_of(fence)}
    lead, *lettered = _by_letter(block.body, in_fences)
    # A question may list (a) and (b), and have one solution for both.
    if not any(_has_own_answer(lines, in_fences) for lines in lettered[:-1]):
        return Written(name, block, [_read_part(doc, "", block.line, block.body)])
    parts = [
        _read_part(doc, letter, lines[0].number, lines)
        for letter, lines in zip(string.ascii_lowercase, lettered, strict=False)
    ]
    return Written(name, block, parts, _read_part(doc, "", block.line, lead))


def _by_letter(body: Sequence[Line], in_fences: set[int]) -> list[list[Line]]:
    """The lines before (a), and then those of each letter."""
    pieces: list[list[Line]] = [[]]
    for line in body:
        keyword = None if line.number in in_fences else _KEYWORD.match(line.text)
        rest = line.after(keyword.end()) if keyword else line
        letter = None if line.number in in_fences else _LETTER.match(rest.text)
        place = string.ascii_lowercase.index(letter[1]) if letter else -1
        if place == 0 and (keyword or len(pieces) > 1 or _is_answering(pieces[0])):
            if len(pieces) < 3:
                return [list(body)]  # it is a solution that goes through the letters
        elif letter and not keyword and place == len(pieces) - 1:
            pieces.append([line.after(letter.end())])
            continue
        pieces[-1].append(line)
    return [pieces[0], *map(_at_the_margin, pieces[1:])]


def _is_answering(lines: Sequence[Line]) -> bool:
    keywords = (found[1].lower() for line in lines if (found := _KEYWORD.match(line.text)))
    return any(name not in ("given", "points") for name in keywords)


def _at_the_margin(lines: list[Line]) -> list[Line]:
    """The lines under a letter may be indented, to stand beside it."""
    first, *rest = lines
    margin = min((line.indent for line in rest if not line.blank), default=0)
    return [first, *(line.dedented(margin) for line in rest)]


def _has_own_answer(lines: Sequence[Line], in_fences: set[int]) -> bool:
    has_keyword = any(_KEYWORD.match(each.text) for each in lines if each.number not in in_fences)
    blocks = parse(lines)
    return has_keyword or any(_is_options(one) or role_of(one) in CODE_ROLES for one in blocks)


def _read_part(doc: Document, letter: str, first_line: int, body: Sequence[Line]) -> Part:
    part = Part(letter, first_line)
    question = current = list[Line]()
    fences = [each for each in walk(parse(body)) if each.kind == "fence" and each.info]
    in_fences = {number for fence in fences for number in _lines_of(fence)}
    programs = [fence for fence in fences if role_of(fence) in CODE_ROLES]
    for fence in programs:
        if (role := role_of(fence)) == "wrong":
            part.wrong_programs.append(fence)
        elif part.code.setdefault(role, fence) is not fence:
            doc.report(fence.line, f"this exercise already has a '{role}' block; join the two")
    taken = {number for fence in programs for number in _lines_of(fence)}
    for line in body:
        keyword = None if line.number in in_fences else _KEYWORD.match(line.text)
        if not keyword and line.number not in in_fences:
            _check_spelling(doc, line)
        if keyword:
            name, lines = keyword[1].lower(), [line.after(keyword.end())]
            if name in _ONLY_ONCE and part.all(name):
                doc.report(line.number, f"this exercise already has '{keyword[1]}:'; keep one")
            part.keyed.append((name, lines))
            is_code = any(current is part.one(each) for each in ("given", "answer"))
            current = lines if name != "points" else question if is_code else current
        elif line.blank and any(current is part.one(name) for name in ("given", "answer")):
            current = question
            current.append(line)
        elif line.number not in taken:
            current.append(line)
    part.question = list(parse(question))
    if options := next(filter(_is_options, part.question), None):
        part.question.remove(options)
        part.options = tuple(filter(_has_box, options.children))
        for option in options.children:
            if not _has_box(option):
                doc.report(option.line, "this option has no box; start it with [ ] or [x]")
    return part


def _check_spelling(doc: Document, line: Line) -> None:
    """A misspelt 'Solution:' would show the solution in the question."""
    if word := re.match(r"([A-Z]\w+)(?: \d+)?:", line.text):
        alike = [name for name in _KEYWORDS if name[0] == word[1][0]]
        for name in difflib.get_close_matches(word[1], alike, cutoff=0.8):
            doc.report(line.number, f"unknown part '{word[0]}'; did you mean '{name}:'?")
    if word := re.fullmatch(r"(Point|Pts|Marks?):\s*[\d.]+\s*", line.text, re.I):
        doc.report(line.number, f"unknown part '{word[1]}:'; did you mean 'Points:'?")


def _lines_of(fence: Block) -> range:
    inside = fence.text.count("\n") + 1 if fence.text else 0
    return range(fence.line, fence.line + inside + 2)


def _is_options(block: Block) -> bool:
    return block.kind == "list" and any(map(_has_box, block.children))


def _has_box(item: Block) -> bool:
    return any(first.kind == "paragraph" and TASK.match(first.text) for first in item.children[:1])


def is_ticked(option: Block) -> bool:
    return _has_box(option) and option.children[0].text.lower().startswith("[x]")


def words_of(option: Block) -> list[Block]:
    first, *rest = option.children
    words = Block(first.kind, first.line, TASK.sub("", first.text, count=1))
    return [words, *(block for block in rest if block.kind != "quote")]


def reason_for(option: Block) -> list[Block]:
    return [each for block in option.children if block.kind == "quote" for each in block.children]
