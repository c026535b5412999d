"""!!! excerpt: words with a small live figure. !!! tour: a list of those, and the whole sim."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from site_builder.chapters.blocks.figures import placed_sim
from site_builder.core.strings import deferred
from site_builder.markup.callouts import read_opener
from site_builder.markup.document import Document
from site_builder.markup.inline import with_values
from site_builder.markup.syntax.blocks import Block

_OPENING = re.compile(r"`([^`]*)`\s*(.*)", re.S)
_CONTROL = re.compile(r"(?:^|\s)@(\w+)\s*$")
_ANY_CONTROL = re.compile(r"(?:^|\s)@\w")
_SHAPE = "a state in backticks, such as `lambda=3 #a label` or `start`"


def _excerpt(doc: Document, block: Block) -> str:
    words, figure = _passage(doc, read_opener(block)[1], block, "excerpt")
    doc.emitted[block.line] = words
    return f'<div class="passage">{_words_html(doc, words)}{figure}</div>'


def _tour(doc: Document, block: Block) -> str:
    _, name, title = read_opener(block)
    if not block.children or block.children[-1].kind != "list":
        fix = f"end it with a list, and start each item with {_SHAPE}"
        doc.report(block.line, f"this tour has no steps; {fix}")
        return ""
    *caption, items = block.children
    whole = placed_sim(doc, block, name, title, caption)
    if name not in doc.build.book.sim_files():  # the link step says so
        return whole
    steps = [_passage(doc, name, item, "step") for item in items.children]
    doc.emitted[block.line] = tuple(each for words, _ in steps for each in words)
    html = "".join(
        f'<li class="tour-step">{_words_html(doc, words)}{figure}</li>' for words, figure in steps
    )
    lead = f'<p class="tour-end">{deferred("sim.whole_figure")}</p>'
    return f'<div class="tour"><ol class="tour-steps">{html}</ol>{lead}{whole}</div>'


def _passage(doc: Document, name: str, block: Block, noun: str) -> tuple[tuple[Block, ...], str]:
    """The words of a block that opens with `STATE @CONTROL #NAME #NAME`, and its figure."""
    first = block.children[0] if block.children else None
    found = _OPENING.fullmatch(first.text) if first and first.kind == "paragraph" else None
    if not first or not found:
        fix = "start it with" if first else "indent its text by four spaces, and start it with"
        doc.report(block.line, f"this {noun} has no state; {fix} {_SHAPE}")
        return (), ""
    state, _, named = found[1].partition("#")
    if _ANY_CONTROL.search(_CONTROL.sub("", state)) or _ANY_CONTROL.search(named):
        fix = "write the state, then one @control, then each #name"
        doc.report(first.line, f"this {noun}'s opening is out of order; {fix}")
        return (), ""
    control = _CONTROL.search(state)
    query = with_values(doc, _CONTROL.sub("", state).strip().removeprefix("?"), first.line)
    names = [each.strip() for each in re.split(r"\s#", named) if each.strip()]
    details = ("" if query == "start" else query, control[1] if control else "", json.dumps(names))
    opening = [replace(first, text=found[2])] if found[2] else []
    return (*opening, *block.children[1:]), doc.slot("excerpt", first.line, name, *details)


def _words_html(doc: Document, words: Sequence[Block]) -> str:
    return f'<div class="tour-words">{doc.render(words)}</div>' if words else ""


CALLOUTS = {"excerpt": _excerpt, "tour": _tour}
