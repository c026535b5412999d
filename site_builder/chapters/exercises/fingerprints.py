"""Ties an answer to the question as it was shown.

A fingerprint is `QUESTION.MORE`. For a choice, MORE names the options in their order. For a number,
it stands for the rest of the sheet's numbers, on which the answer may depend. Fingerprints are
published, so they are made only from what is.
"""

import re

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.parts import Part, is_ticked
from site_builder.core.cache import digest
from site_builder.core.catalogue import english
from site_builder.core.elements import with_elements_replaced
from site_builder.core.strings import spelt_out
from site_builder.markup.document import Document
from site_builder.markup.rendered import SLOT
from site_builder.markup.syntax.blocks import walk
from site_builder.markup.syntax.lines import TASK, join

# These move when an exercise is added above, or a solution is released.
_NUMBERING = re.compile(r'<(span|sup) class="(?:number|equation-number|footnote-ref)">.*?</\1>')
_NOT_PROSE = re.compile(r'<(?:div class="exercise"|section class="footnotes")')
_TAG = re.compile(r"<[a-zA-Z/][^>]*>")
_PICTURED = re.compile(r' (?:src|d)="([^"]*)"')
_NUMBER = re.compile(r"[-−]?\d+")


def fingerprint_of(doc: Document, asked: Asked) -> str:
    options = [f"o{digest(_as_seen(doc, words))[:6]}" for words, _, _ in asked.options]
    more = "-".join(options)
    if not doc.is_homework:  # ticks must still follow their options
        return more and f".{more}"
    if asked.answer:
        more = doc.slot("sheet", 1, "computed" if asked.is_computed else "typed")
    shown = [_as_seen(doc, asked.stem), _as_seen(doc, asked.question), sorted(options)]
    starter = asked.program.starter.split() if asked.program else []
    return f"{digest(asked.kind, shown, starter)[:10]}.{more}"


def source_fingerprint_of(part: Part) -> str:
    options = (TASK.sub("", option.children[0].text) for option in part.options)
    texts = [*(block.text for block in walk(part.question)), *options, join(part.one("given"))]
    return digest(" ".join(" ".join(texts).split()))[:8]


def rule_of(part: Part) -> str:
    ticked = sorted(option.children[0].text for option in filter(is_ticked, part.options))
    tests = part.code["tests"].text if part.code else ""
    return digest(join(part.one("answer")).split(), ticked, tests)[:10]


def finish_fingerprints(doc: Document) -> None:
    """Once the whole sheet has been rendered."""
    prose = with_elements_replaced(doc.result.body, _NOT_PROSE)
    questions = [
        part["stem"] + part["question"]
        for exercise in doc.result.exercises
        for part in exercise.sets[0]
        if part["is_computed"]
    ]
    typed, computed = (_NUMBER.findall(_as_seen(doc, html)) for html in (prose, "".join(questions)))
    named = _named(doc, prose, questions)
    told = [
        value
        for thing, value in sorted(doc.script.inputs.seen.items())
        if thing.startswith("file:data/") and thing.removeprefix("file:") in named
    ]
    digests = {"typed": digest(typed), "computed": digest(typed, computed, told)}
    for key, slot in doc.result.slots.items():
        if slot.kind == "sheet":
            doc.result.slots[key] = slot._replace(text=digests[slot.text][:6])


def _named(doc: Document, prose: str, questions: list[str]) -> str:
    """With the addresses of links, so that a data file that students download counts."""
    return SLOT.sub(lambda at: doc.result.slots[at[1]].text, " ".join([prose, *questions]))


def _as_seen(doc: Document, html: str) -> str:
    """Its words, formulas and drawings, without the markup, and with our own words in English."""

    def content(found: re.Match[str]) -> str:
        slot = doc.result.slots[found[1]]
        # A plot's bytes differ from one machine to the next.
        if slot.kind == "moving" or slot.text.startswith("data:"):
            return ""
        text = " ".join([slot.text, *(slot.details if slot.kind == "excerpt" else ())])
        return SLOT.sub(content, text.replace("<", "&lt;").replace(">", "&gt;"))

    html = spelt_out(SLOT.sub(content, _NUMBERING.sub("", html)), english())
    return " ".join([*_TAG.sub(" ", html).split(), *_PICTURED.findall(html)])
