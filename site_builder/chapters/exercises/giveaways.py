"""Finds what looks like an answer, in those parts of a withheld chapter that would be published."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from site_builder.chapters.exercises.parts import Part, Written, is_ticked, words_of
from site_builder.markup.callouts import read_opener
from site_builder.markup.document import Document
from site_builder.markup.fences import role_of
from site_builder.markup.syntax.blocks import Block
from site_builder.markup.syntax.spans import find_spans

_WORD = (
    r"(?:(?:the|model|worked|sample|correct|right|final|expected|suggested|official) )*"
    r"(?:solutions?|answers?(?: key)?|soln?|ans|rubric|mark(?:ing)? scheme"
    r"|lösung(?:en)?|antwort|réponse|corrigé|solución|respuesta|solução|resposta|gabarito"
    r"|(?:参考|标准)?答案|解答)"
    r"(?: (?:to |for )?(?:exercise |question |part )?(?:[\d.]+|\(?[a-z]\)?))?"
    r"(?: \([^()\n]{2,30}\))?"
)
_LEAD = r"^(?:[\s>#*_-]|\(?\w{1,3}[.)]|</?\w+[^>]*>)*?"
_CAPITAL = r"(?-i:(?=[A-Z]))"  # or it may be the end of a sentence that has wrapped
_CLOSING = r"(?:[*_]+|</\w+>)"
_SAYS_MORE = r"(?![\s*_.…\\]*\Z)"  # and is not a blank to fill in
_LABELS = (
    rf"{_LEAD}{_WORD}{_CLOSING}*\s*(?:[:：=→]|->|[—–-] ){_SAYS_MORE}",
    rf"{_LEAD}(?:[*_]+|<\w+>){_CAPITAL}{_WORD}[.:]?{_CLOSING}",
    rf"{_LEAD}{_CAPITAL}{_WORD}(?:\.\s|[.:]?\s*$(?!\n[\s_.…]*\Z))",
    rf"(?<!your )\b(?-i:Answer|Solution|ANSWER|SOLUTION|Wrong):{_SAYS_MORE}",
    rf"<(?:summary|details)\b[^>]*>[^<]*\b{_WORD}\b",
)
_LABELLED = re.compile("|".join(_LABELS), re.I | re.M)
# Outside a question, these may well be part of the lesson.
_WORKING = re.compile(
    rf"\\py\{{\s*answer\b|<details\b|{_LEAD}{_CAPITAL}"
    rf"(?:proof|explanation|reasoning|working){_CLOSING}*[:.]{_CLOSING}?{_SAYS_MORE}",
    re.I | re.M,
)
_CARRIES_ON = re.compile(r"(?:Hence|Thus|Therefore|It follows)\b")
_MARKED_CODE = re.compile(
    r"\bBEGIN[ _](?:SOLUTION|HIDDEN TESTS)|#+\s*(?:SOLUTION|ANSWER)\s*$"
    r"|(?i:#+\s*(?:model )?(?:solution|answer):[ \t]*\w)",
    re.M,
)
_SECRET_TITLE = re.compile(rf"\b{_WORD}\b|\bspoiler|\breveal", re.I)
_SECRET_FENCE = re.compile(r"solution|answer|hidden|\btests?\b", re.I)
_UNSEEDED = re.compile(
    r"\b(?:default_rng|RandomState|SystemRandom|random\.Random|seed)\((?:None)?\)"
)
_FIX = "start a line of the exercise with 'Solution:', in line with its question, or reword it"

Fault = tuple[int, str]


def check_prose(doc: Document) -> None:
    """All but the exercises."""
    for fault in _in_blocks(doc.blocks, is_question=False):
        doc.report(*fault)
    for before, block in pairwise(doc.blocks):
        is_after_exercise = before.kind == "callout" and read_opener(before)[0] == "exercise"
        if is_after_exercise and block.kind == "paragraph" and _CARRIES_ON.match(block.text):
            said = "this looks like an answer that goes on, and students would see it"
            doc.report(block.line, f"{said}; indent it under the exercise, or reword it")


def check_exercise(doc: Document, written: Written) -> None:
    faults = list(_in_blocks(written.stem, is_question=True))
    faults += (fault for part in written.parts for fault in _in_part(part))
    faults += (fault for line in written.given for fault in _unseeded(line.text, line.number))
    for fault in dict(reversed(faults)).items():
        doc.report(*fault)


def _in_part(part: Part) -> Iterator[Fault]:
    shown = [part.code[role] for role in ("starter", "examples") if role in part.code]
    yield from _in_blocks(part.question, is_question=True)
    for block in shown:
        yield from _matches(_MARKED_CODE, block.text, block.line + 1)
    for option in part.options:
        words = words_of(option)
        yield from _in_blocks(words, is_question=True)
        for block in (block for block in words[1:] if block.kind == "paragraph"):
            yield block.line, "students would see this under its option; start a reason with >"
    answers = [line.number for line in part.one("answer")[:1]]
    answers += [part.code[role].line for role in ("tests", "solution") if role in part.code]
    answers += [option.line for option in part.options[:1]]
    seen = [block for block in part.question if not _is_unseen(block)]
    if answers and seen and seen[0].line < min(answers):
        for block in [block for block in seen if block.line > min(answers)][:1]:
            fix = "move it up into the question, or start it with 'Solution:'"
            yield block.line, f"this comes after the answer, but students would see it; {fix}"


def _is_unseen(block: Block) -> bool:
    is_comment = block.text.startswith("<!--") and block.text.endswith("-->")
    return is_comment or block.kind in ("footnote", "definition") or role_of(block) == "build"


def _in_blocks(blocks: Sequence[Block], is_question: bool) -> Iterator[Fault]:
    for block in blocks:
        if block.kind == "fence":
            yield from _in_fence(block)
        elif block.kind == "callout":
            if read_opener(block)[0] == "exercise":
                continue
            is_folded = block.info != "!!!" or read_opener(block)[0] == "derivation"
            if _SECRET_TITLE.search(block.text) or (is_folded and is_question):
                yield _looks_like_an_answer(block.line, block.text)
        elif block.kind == "item" and is_question and is_ticked(block):
            yield block.line, "students would see this tick; make each list of options a part, (a)"
        elif block.kind != "footnote" and not _is_unseen(block):
            yield from _in_text(block, is_question)
        if block.kind != "footnote":
            yield from _in_blocks(block.children, is_question)


def _in_fence(block: Block) -> Iterator[Fault]:
    if role_of(block) in ("build", "show"):
        yield from _unseeded(block.text, block.line + 1)
    if _SECRET_FENCE.search(block.info):
        fix = "in an exercise, write ```python solution or ```python tests"
        yield block.line, f"students would see this '{block.info}' block; {fix}"
    elif role_of(block) != "build":
        yield from _matches(_MARKED_CODE, block.text, block.line + 1)


def _in_text(block: Block, is_question: bool) -> Iterator[Fault]:
    text = block.text
    for span in reversed(list(find_spans(text))):
        if span.kind == "comment":
            text = text[: span.start] + "\n" * span.content.count("\n") + text[span.end :]
    yield from _matches(_LABELLED, text, block.line)
    if is_question:
        yield from _matches(_WORKING, text, block.line)


def _matches(pattern: re.Pattern[str], text: str, first_line: int) -> Iterator[Fault]:
    for found in pattern.finditer(text):
        yield _looks_like_an_answer(first_line + text.count("\n", 0, found.start()), found[0])


def _looks_like_an_answer(line: int, words: str) -> Fault:
    return line, f"'{words.strip()}' looks like an answer, and students would see it; {_FIX}"


def _unseeded(code: str, first_line: int) -> Iterator[Fault]:
    for found in _UNSEEDED.finditer(code):
        line = first_line + code.count("\n", 0, found.start())
        fix = "give it a seed, or use pick() for each student's own"
        yield line, f"{found[0]} would give other numbers when the work is marked; {fix}"
