"""The blocks that open with !!! or ???: callouts, and the kinds that have a handler."""

import re
from html import escape

from site_builder.core.problems import suggest
from site_builder.core.strings import deferred
from site_builder.markup.document import Document
from site_builder.markup.headings import ATTRIBUTES, label_of
from site_builder.markup.inline import render_inline
from site_builder.markup.syntax.blocks import Block
from site_builder.markup.syntax.kinds import TITLES

_OPENER = re.compile(r"""([\w-]+)\s*(.*?)\s*(?:["“](.*)["”])?""")


def read_opener(block: Block) -> tuple[str, str, str | None]:
    """The kind, the words after it, and the quoted title."""
    found = _OPENER.fullmatch(ATTRIBUTES.sub("", block.text))
    assert found, "a callout's opener starts with a letter"
    return found[1].lower(), found[2], found[3]


def require_body(doc: Document, block: Block) -> bool:
    if not block.children:
        kind = read_opener(block)[0]
        doc.report(block.line, f"this {kind} is empty; indent its body by four spaces")
    return bool(block.children)


def render_callout(doc: Document, block: Block) -> str:
    kind, words, title = read_opener(block)
    if handler := doc.handlers.callouts.get(kind):
        return handler(doc, block)
    if kind not in TITLES:
        fix = suggest(kind, [*TITLES, *doc.handlers.callouts])
        doc.report(block.line, f"unknown block '{kind}'; {fix}")
    else:
        require_body(doc, block)
    name = label_of(block)
    identity = f' id="{escape(doc.label(name, "", block.line))}"' if name else ""
    if title is None:
        title = words or (deferred(key) if (key := TITLES.get(kind)) else "")
    folded = block.info != "!!!" or kind == "derivation"
    heading = render_inline(doc, title or (deferred("callout.more") if folded else ""), block.line)
    body = doc.render(block.children)
    if folded:
        opening = (
            f'details class="callout {kind}"{identity}{" open" if block.info == "???+" else ""}'
        )
        return f"<{opening}><summary>{heading}</summary>\n{body}\n</details>"
    heading = f'<p class="callout-title">{heading}</p>' if heading else ""
    return f'<div class="callout {kind}"{identity}>{heading}\n{body}\n</div>'
