"""!!! tabs: a `!!! tab` for each of some alternatives, of which the reader sees one at a time."""

from site_builder.markup.callouts import read_opener, require_body
from site_builder.markup.document import Document
from site_builder.markup.inline import render_inline
from site_builder.markup.syntax.blocks import Block


def _tabs(doc: Document, block: Block) -> str:
    """Radio buttons choose the tab, so it needs no script."""
    require_body(doc, block)
    group, tabs = doc.new_anchor("tabs"), list[str]()
    for child in block.children:
        kind, words, title = read_opener(child) if child.kind == "callout" else ("", "", None)
        if kind != "tab" or not (title or words):
            doc.report(
                child.line, 'tabs hold only blocks such as !!! tab "Title"; move this into one'
            )
            continue
        button = f'<input type="radio" name="{group}"{"" if tabs else " checked"}>'
        name = render_inline(doc, title or words, child.line)
        tabs.append(
            f'<label>{button}{name}</label><div class="tab">{doc.render(child.children)}</div>'
        )
    return f'<div class="tabs" id="{group}">{"".join(tabs)}</div>'


def _stray(doc: Document, block: Block) -> str:
    doc.report(block.line, "a tab belongs among others; indent it under !!! tabs")
    return ""


CALLOUTS = {"tabs": _tabs, "tab": _stray}
