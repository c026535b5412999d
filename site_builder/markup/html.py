"""Renders a file's blocks, in order, as HTML with slots."""

import re
from collections.abc import Sequence

from site_builder.book.context import Build
from site_builder.book.sources import Source
from site_builder.core.problems import Problems
from site_builder.core.strings import say_html
from site_builder.markup.callouts import render_callout
from site_builder.markup.computing.record import Record
from site_builder.markup.computing.script import Script
from site_builder.markup.document import Document, Handler, Handlers
from site_builder.markup.fences import render_fence
from site_builder.markup.headings import render_heading
from site_builder.markup.inline import render_inline, render_raw, render_table
from site_builder.markup.math.formulas import display_formula
from site_builder.markup.numbered import numbered_figure
from site_builder.markup.rendered import Rendered
from site_builder.markup.syntax import lines
from site_builder.markup.syntax.blocks import Block, parse, walk

_FIGURE = re.compile(r"(!\[(.*)\]\(.*\))\{\s*#(fig[:-][\w:.-]+)([^{}]*)\}", re.S)
_MUST_CLOSE = re.compile(
    r"<(/?)(aside|blockquote|center|details|div|dl|figure|ol|section|table|ul)(?=[\s>])", re.I
)


def render_source(
    build: Build, source: Source, problems: Problems, handlers: Handlers, record: Record
) -> Document:
    """Formulas are left as slots too, so that they can be typeset together."""
    script = Script(build, source.path, problems, source.folder, record)
    doc = Document(build, source.path, source.number, script, problems, handlers, render_blocks)
    blocks = parse(lines.number_lines(source.text, source.first_line))
    collect_definitions(doc, blocks)
    if source.title and not (blocks and (blocks[0].info, blocks[0].text) == ("#", source.title)):
        blocks = (Block("heading", 1, source.title, "#"), *blocks)
    doc.blocks, doc.is_chapter = blocks, source.page.startswith("chapters/")
    doc.is_homework, doc.is_withheld = source.is_homework, source.withheld
    doc.result.private = Rendered() if source.withheld else None
    doc.result.body = render_blocks(doc, blocks) + _footnotes(doc)
    record.finish()
    for tag, line in doc.open_tags:
        doc.report(line, f"this <{tag}> is never closed; end it with </{tag}>")
    return doc


def render_blocks(doc: Document, blocks: Sequence[Block]) -> str:
    return "\n".join(filter(None, (_RENDERERS[block.kind](doc, block) for block in blocks)))


def collect_definitions(doc: Document, blocks: Sequence[Block]) -> None:
    for block in walk(blocks):
        if block.kind == "footnote":
            if doc.footnotes.setdefault(block.text.lower(), block) is not block:
                doc.report(block.line, f"the footnote [^{block.text}] is defined twice; rename one")
        elif block.kind == "definition":
            doc.links.setdefault(block.info, block.link)
            doc.link_lines.setdefault(block.link[0], block.line)


def _footnotes(doc: Document) -> str:
    items = []
    for number, html in enumerate(doc.cited.values(), 1):
        label = say_html("page.back_to_text")
        back = f' <a href="#fnref:{number}" role="doc-backlink" aria-label="{label}">↑</a>'
        html = f"{html[:-4]}{back}</p>" if html.endswith("</p>") else html + back
        anchor = doc.new_anchor(f"fn:{number}")
        items.append(f'<li id="{anchor}">{html}</li>')
    label = say_html("page.notes")
    section = f'\n<section class="footnotes" role="doc-endnotes" aria-label="{label}">'
    return f"{section}<ol>{''.join(items)}</ol></section>" if items else ""


def _paragraph(doc: Document, block: Block) -> str:
    if figure := _FIGURE.fullmatch(block.text):
        image, words, name, attributes = figure.groups()
        image += f"{{{attributes}}}" if attributes.strip() else ""
        content, caption = (render_inline(doc, text, block.line) for text in (image, words))
        return numbered_figure(doc, name, block.line, content, caption)
    html = render_inline(doc, block.text, block.line)
    return f"<p>{html}</p>" if html else ""


def _list(doc: Document, block: Block) -> str:
    items = "\n".join(_item(doc, item, block.loose) for item in block.children)
    if not block.info[0].isdigit():
        return f"<ul>\n{items}\n</ul>"
    start = int(block.info[:-1])
    return f"<ol>\n{items}\n</ol>" if start == 1 else f'<ol start="{start}">\n{items}\n</ol>'


def _item(doc: Document, item: Block, loose: bool) -> str:
    parts = [doc.render([child]) for child in item.children]
    opening = "<li>"
    if parts and parts[0].startswith("<p>") and (task := lines.TASK.match(parts[0], len("<p>"))):
        box = f'<input type="checkbox" disabled{"" if task[1] == " " else " checked"}>'
        parts[0] = f"<p><label>{box} {parts[0][task.end() : -len('</p>')]}</label></p>"
        opening = '<li class="task-list-item">'
    if not loose:
        parts = [
            part.removeprefix("<p>").removesuffix("</p>") if child.kind == "paragraph" else part
            for child, part in zip(item.children, parts, strict=True)
        ]
    return opening + "\n".join(parts) + "</li>"


def _table(doc: Document, block: Block) -> str:
    return f'<div class="scroll">{render_table(doc, block.text, block.line)}</div>'


def _html(doc: Document, block: Block) -> str:
    html = render_raw(doc, block.text, block.line)
    line_at = lines.line_finder(html, block.line)
    is_script = re.match(r"\s*<script", html, re.I)
    for tag in () if is_script else _MUST_CLOSE.finditer(html):
        name, line = tag[2].lower(), line_at(tag.start())
        opened = [each for each in doc.open_tags if each[0] == name]
        if not tag[1]:
            doc.open_tags.append((name, line))
        elif opened:
            doc.open_tags.remove(opened[-1])
        else:
            doc.report(line, f"this </{name}> closes nothing; remove it")
    return html


def _mistake(doc: Document, block: Block) -> str:
    doc.report(block.line, block.text)
    return ""


_RENDERERS: dict[str, Handler] = {
    "callout": render_callout,
    "definition": lambda doc, block: "",
    "fence": render_fence,
    "footnote": lambda doc, block: "",
    "heading": render_heading,
    "html": _html,
    "list": _list,
    "math": lambda doc, block: display_formula(doc, block.text, block.line),
    "mistake": _mistake,
    "paragraph": _paragraph,
    "quote": lambda doc, block: f"<blockquote>\n{doc.render(block.children)}\n</blockquote>",
    "rule": lambda doc, block: "<hr>",
    "table": _table,
}
