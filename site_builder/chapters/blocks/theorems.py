"""!!! theorem and its kin, which share one count in each chapter."""

from html import escape

from site_builder.core.strings import say_html, say_markdown
from site_builder.markup.callouts import read_opener, require_body
from site_builder.markup.document import Document
from site_builder.markup.headings import attributes_of, label_of
from site_builder.markup.inline import render_inline
from site_builder.markup.syntax.blocks import Block
from site_builder.markup.syntax.kinds import STATEMENTS


def _theorem(doc: Document, block: Block) -> str:
    kind, words, title = read_opener(block)
    require_body(doc, block)
    attributes = attributes_of(block)
    number = "" if "-" in attributes else doc.next_number("theorem")
    name = label_of(block)
    identity = f' id="{escape(doc.label(name, number, block.line))}"' if name else ""
    heading = f'<span class="number">{say_html(f"name.{kind}", number=number).strip()}</span>'
    heading += f" {render_inline(doc, title or words, block.line)}".rstrip()
    named = f"**{say_markdown(f'name.{kind}', number=number).strip()}** {title or words}"
    doc.emitted[block.line] = (Block("paragraph", block.line, named), *block.children)
    body = doc.render(block.children)
    classes = f'class="callout statement {kind}"{identity}'
    if block.info == "!!!":
        return f'<div {classes}><p class="callout-title">{heading}</p>\n{body}\n</div>'
    opening = f"details {classes}{' open' * (block.info == '???+')}"
    return f"<{opening}><summary>{heading}</summary>\n{body}\n</details>"


CALLOUTS = dict.fromkeys(STATEMENTS, _theorem)
