"""!!! figure and !!! sim: numbered figures."""

from collections.abc import Sequence

from site_builder.markup.callouts import read_opener, require_body
from site_builder.markup.document import Document
from site_builder.markup.headings import label_of
from site_builder.markup.inline import render_inline
from site_builder.markup.numbered import numbered_figure
from site_builder.markup.syntax.blocks import Block


def _figure(doc: Document, block: Block) -> str:
    if not require_body(doc, block):
        return ""
    name = read_opener(block)[1].removeprefix("fig:")
    *content, last = block.children
    if not content or last.kind != "paragraph":
        doc.report(block.line, "this figure has no caption; end it with a paragraph of its own")
    doc.in_figure = True
    html = doc.render(content)
    doc.in_figure = False
    caption = render_inline(doc, last.text, last.line)
    return numbered_figure(
        doc, label_of(block) or (name and f"fig:{name}"), block.line, html, caption
    )


def _sim(doc: Document, block: Block) -> str:
    _, name, title = read_opener(block)
    return placed_sim(doc, block, name, title, block.children)


def placed_sim(
    doc: Document, block: Block, name: str, title: str | None, caption_blocks: Sequence[Block]
) -> str:
    if any(child.kind != "paragraph" for child in caption_blocks):
        doc.report(block.line, "a sim's caption can hold only text; move the rest below it")
    caption = " ".join(render_inline(doc, child.text, child.line) for child in caption_blocks)
    caption = caption or render_inline(doc, title or "", block.line)
    number = doc.next_number("figure") if doc.is_chapter else ""
    anchor = doc.label(f"fig:{name}", number, block.line, implied=True) if number else ""
    return doc.slot("sim", block.line, name, caption, number, anchor)


CALLOUTS = {"figure": _figure, "sim": _sim}
