"""!!! moved: anchors that this chapter once had, each leading to where its content is now."""

import re
from html import escape

from site_builder.core.strings import say_html
from site_builder.markup.callouts import require_body
from site_builder.markup.document import Document
from site_builder.markup.syntax.blocks import Block

_ITEM = re.compile(r"`#([^`\s]+)`\s+(\S+)")
_SHAPE = "write each as a list item with the old anchor and the new address: - `#old` 02-new.md#new"


def _moved(doc: Document, block: Block) -> str:
    if not require_body(doc, block):
        return ""
    doc.emitted[block.line] = ()
    listed = [part.children if part.kind == "list" else [part] for part in block.children]
    return "".join(_forward(doc, item) for items in listed for item in items)


def _forward(doc: Document, item: Block) -> str:
    found = _ITEM.fullmatch(item.children[0].text) if item.children else None
    if not found:
        doc.report(item.line, f"this is not an anchor that has moved; {_SHAPE}")
        return ""
    if found[1] in doc.result.anchors:
        doc.report(item.line, f"'#{found[1]}' is still in this chapter; remove this line")
    link = doc.slot("link", item.line, found[2])
    anchor, words = escape(doc.new_anchor(found[1])), say_html("page.moved")
    return f'<a class="forward" id="{anchor}" {link} data-words="{words}"></a>'


CALLOUTS = {"moved": _moved}
