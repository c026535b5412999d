"""Figures and tables with a number and a caption. `label` is what \\ref finds, if anything."""

from html import escape

from site_builder.core.strings import say_html
from site_builder.markup.document import Document


def numbered_figure(doc: Document, label: str, line: int, content: str, caption: str) -> str:
    number = doc.next_number("figure")
    anchor = doc.label(label or "fig:", number, line, implied=not label)
    name = say_html("name.figure", number=number)
    caption = f'<figcaption><span class="number">{name}</span> {caption}</figcaption>'
    return f'<figure class="figure" id="{escape(anchor)}">{content}{caption}</figure>'


def numbered_table(doc: Document, label: str, line: int, content: str, caption: str) -> str:
    number = doc.next_number("table")
    anchor = doc.label(label or "tbl:", number, line, implied=not label)
    name = say_html("name.table", number=number)
    caption = f'<p class="caption"><span class="number">{name}</span> {caption}</p>'
    opening = f'div class="numbered-table" id="{escape(anchor)}" role="group" aria-label="{name}"'
    return f"<{opening}>{caption}{content}</div>"
