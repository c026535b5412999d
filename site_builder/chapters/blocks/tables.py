"""!!! table: a numbered table, whose last paragraph is its caption."""

from site_builder.markup.callouts import read_opener, require_body
from site_builder.markup.document import Document
from site_builder.markup.headings import label_of
from site_builder.markup.inline import render_inline
from site_builder.markup.numbered import numbered_table
from site_builder.markup.syntax.blocks import Block


def _table(doc: Document, block: Block) -> str:
    if not require_body(doc, block):
        return ""
    *content, last = block.children
    if not content or last.kind != "paragraph":
        doc.report(block.line, "this table has no caption; end it with a paragraph of its own")
    name = read_opener(block)[1].removeprefix("tbl:")
    html = doc.render(content)
    return numbered_table(
        doc,
        label_of(block) or (name and f"tbl:{name}"),
        block.line,
        html,
        render_inline(doc, last.text, last.line),
    )


CALLOUTS = {"table": _table}
