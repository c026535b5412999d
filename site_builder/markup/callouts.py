"""The blocks that open with !!! or ???: callouts, sims, figures and exercises."""

import re
from html import escape

from site_builder.markup.blocks import Block
from site_builder.markup.document import Document
from site_builder.markup.inline import render_inline
from site_builder.problems import suggest

_NAMED_FOR_THEMSELVES = (
    "abstract attention bug caution danger definition derivation error example failure hint "
    "important info lemma note proof question quote remark success summary theorem tip todo warning"
)
TITLES = {kind: kind.capitalize() for kind in _NAMED_FOR_THEMSELVES.split()} | {
    "goals": "In this chapter",
    "try": "Things to try",
    "margin": "",
}
_OPENER = re.compile(r"""([\w-]+)\s*(.*?)\s*(?:["“](.*)["”])?""")


def read_opener(block: Block) -> tuple[str, str, str | None]:
    """The kind, the words after it, and the quoted title."""
    found = _OPENER.fullmatch(block.text)
    assert found, "a callout's opener starts with a letter"
    return found[1].lower(), found[2], found[3]


def render_callout(doc: Document, block: Block) -> str:
    kind, words, title = read_opener(block)
    if kind == "sim":
        return _sim(doc, block, words, title)
    if kind == "exercise":
        from site_builder.exercises.render import render_exercise

        return render_exercise(doc, block, words, title)
    if kind != "figure" and kind not in TITLES:
        fix = suggest(kind, [*TITLES, "sim", "figure", "exercise"])
        doc.report(block.line, f"unknown block '{kind}'; {fix}")
    elif not block.children:
        doc.report(block.line, f"this {kind} is empty; indent its body by four spaces")
    elif kind == "figure":
        return _figure(doc, block, words)
    if title is None:
        title = words or TITLES.get(kind, "")
    folded = block.info != "!!!" or kind == "derivation"
    heading = render_inline(doc, title or ("More" if folded else ""), block.line)
    body = doc.render(block.children)
    if folded:
        opening = f'details class="callout {kind}"{" open" if block.info == "???+" else ""}'
        return f"<{opening}><summary>{heading}</summary>\n{body}\n</details>"
    heading = f'<p class="callout-title">{heading}</p>' if heading else ""
    return f'<div class="callout {kind}">{heading}\n{body}\n</div>'


def numbered_figure(doc: Document, name: str, line: int, content: str, caption: str) -> str:
    number = doc.next_number("figure")
    anchor = doc.label(f"fig:{name}", number, line, implied=not name)
    caption = f'<figcaption><span class="number">Figure {number}</span> {caption}</figcaption>'
    return f'<figure class="figure" id="{escape(anchor)}">{content}{caption}</figure>'


def _figure(doc: Document, block: Block, name: str) -> str:
    *content, last = block.children
    if not content or last.kind != "paragraph":
        doc.report(block.line, "this figure has no caption; end it with a paragraph of its own")
    html = doc.render(content)
    caption = render_inline(doc, last.text, last.line)
    return numbered_figure(doc, name.removeprefix("fig:"), block.line, html, caption)


def _sim(doc: Document, block: Block, name: str, title: str | None) -> str:
    if any(child.kind != "paragraph" for child in block.children):
        doc.report(block.line, "a sim's caption can hold only text; move the rest below it")
    caption = " ".join(render_inline(doc, child.text, child.line) for child in block.children)
    caption = caption or render_inline(doc, title or "", block.line)
    number = doc.next_number("figure") if doc.number else ""
    anchor = doc.label(f"fig:{name}", number, block.line, implied=True) if number else ""
    return doc.slot("sim", block.line, name, caption, number, anchor)
