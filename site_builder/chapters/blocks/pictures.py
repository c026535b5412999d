"""!!! picture: a small chart or diagram, from one Python expression, with its caption.

If the expression is a control and a function of its value, the picture moves.
"""

import json
import re
from html import escape
from typing import Any

from site_builder.core.strings import say_html
from site_builder.markup.callouts import read_opener, require_body
from site_builder.markup.document import Document
from site_builder.markup.headings import attributes_of
from site_builder.markup.inline import render_inline
from site_builder.markup.syntax.blocks import Block

_CODE_SPAN = re.compile(r"`([^`]+)`")
_LEAST_MULTIPLES = 3


def _picture(doc: Document, block: Block) -> str:
    _, place, alternative = read_opener(block)
    if not require_body(doc, block):
        return ""
    code, *caption = block.children
    span = _CODE_SPAN.fullmatch(code.text) if code.kind == "paragraph" else None
    if place not in ("", "margin"):
        doc.report(block.line, f"a picture goes in the column, or the margin; remove '{place}'")
    if not (span or code.kind == "fence") or [each.kind for each in caption] != ["paragraph"]:
        fix = "give its Python in backticks or a fence, a blank line, and its caption"
        doc.report(block.line, f"this picture is incomplete; {fix}")
        return ""
    source, line = (span[1], code.line) if span else (code.text, code.line + 1)
    drawn = _drawn(doc, source, line, place == "margin", alternative or "")
    words, identity = render_inline(doc, caption[0].text, caption[0].line), ""
    if name := next((each[1:] for each in attributes_of(block) if each.startswith("#")), None):
        number = doc.next_number("figure")
        identity = f' id="{escape(doc.label(name, number, block.line))}"'
        words = f'<span class="number">{say_html("name.figure", number=number)}</span> {words}'
    doc.emitted[block.line] = ()
    classes = f"sketch {place}".strip()
    return f'<figure class="{classes}"{identity}>{drawn}<figcaption>{words}</figcaption></figure>'


def _drawn(doc: Document, code: str, line: int, in_margin: bool, alternative: str) -> str:
    moves, drawing = doc.script.ask(
        ["picture", code, in_margin], lambda: _drawing(doc, code, line, in_margin) or (False, "")
    )
    if moves:
        return doc.slot("moving", line, drawing, alternative)
    if alternative:
        return f'<div role="img" aria-label="{escape(alternative)}">{drawing}</div>'
    return drawing


def _drawing(doc: Document, code: str, line: int, in_margin: bool) -> tuple[bool, str] | None:
    """Whether it moves, and then its frames as JSON, or else its HTML."""
    import pycore.sim
    from site_builder.sims import drawing
    from site_builder.sims.annotations import check_annotations
    from site_builder.sims.moving import moving_picture

    def view_of(panels: Any) -> pycore.sim.View:
        return pycore.sim.View(list(panels) if isinstance(panels, list | tuple) else [panels])

    def still(view: pycore.sim.View) -> str:
        check_annotations(view)
        charts = [each for each in view.panels if isinstance(each, pycore.sim.Chart)]
        if in_margin or len(charts) == len(view.panels) >= _LEAST_MULTIPLES:
            return drawing.draw_small(doc.build, view.to_json(), in_margin=in_margin)
        return drawing.draw_view(doc.build, view.to_json())

    def draw(value: Any) -> tuple[bool, str]:
        match value:
            case (control, function) if callable(function):
                width = drawing.MARGIN_WIDTH if in_margin else drawing.PHONE_WIDTH
                made = moving_picture(
                    control, lambda at: view_of(function(at)), doc.build.book, width
                )
                return True, json.dumps(made)
        return False, still(view_of(value))

    kit = {name: getattr(pycore.sim, name) for name in pycore.sim.__all__}
    with doc.script.scope(**kit | doc.script.names):
        return doc.script.last_value(code, line, draw)


CALLOUTS = {"picture": _picture}
