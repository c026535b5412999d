"""Renders a run of text: takes out math and commands, converts the rest, and puts them back."""

import re
from collections.abc import Callable
from html import escape

from site_builder.markup.addresses import TAG, mark_addresses
from site_builder.markup.converter import convert_table, convert_text
from site_builder.markup.document import Document
from site_builder.markup.formulas import inline_formula
from site_builder.markup.spans import Span, find_commands, find_spans
from site_builder.markup.values import in_prose
from site_builder.problems import suggest

CLASSED_WORDS = re.compile(r"(?<!!)\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\{((?:\s*\.[\w-]+)+)\s*\}")
_HELD = re.compile("\ufdd2(\\d+)\ufdd3")
_LONE_REFERENCE = re.compile(r"\s*\\(eqref|ref)\{([^{}]*)\}\s*")
_UNDEFINED_LINK = re.compile(r"(?<!\S)!?\[[^\[\]]*[a-zA-Z]{2}[^\[\]]*\]\[([^\[\]]+)\]")


def render_inline(doc: Document, text: str, line: int) -> str:
    def convert(held: str) -> str:
        return convert_text(held, doc.links, doc.build.book.smart_quotes)

    return _render(doc, text, line, convert)


def render_table(doc: Document, text: str, line: int) -> str:
    def convert(held: str) -> str:
        rows = held.split("\n")
        widths = [len(row.strip().removeprefix("|").removesuffix("|").split("|")) for row in rows]
        for offset, width in enumerate(widths):
            if width > widths[0] or (offset == 1 and width != widths[0]):
                counts = f"this row has {width} cells, but the table's header has {widths[0]}"
                doc.report(line + offset, f"{counts}; write \\| for a bar inside a cell")
        return convert_table(held, doc.links, doc.build.book.smart_quotes)

    return _render(doc, text, line, convert, by_row=True)


def render_raw(doc: Document, html: str, line: int) -> str:
    """HTML that the author typed: its math and values are filled in, but it is not Markdown."""
    return _render(doc, html, line, None)


def _render(
    doc: Document, text: str, line: int, convert: Callable[[str], str] | None, by_row: bool = False
) -> str:
    held: list[tuple[str, str]] = []  # as HTML, and as the plain text for an attribute

    def hold(source: str, first_line: int) -> str:
        pieces, position = [], 0
        for span in find_spans(source):
            if not convert and span.kind in ("code", "escape", "footnote", "address"):
                continue
            at = first_line + source.count("\n", 0, span.start)
            before = source[position : span.start]
            position = span.end
            if span.kind == "address":
                pieces += [before, _with_values(doc, span.content, at)]
                continue
            html = _span_html(doc, span, at, by_row)
            held.append((html, html if span.kind == "py" else escape(span.content)))
            # A claim shows nothing, so it leaves no gap before a full stop.
            pieces += [before.rstrip(" ") if span.kind == "claim" else before]
            pieces += [f"\ufdd2{len(held) - 1}\ufdd3" if html else ""]
        return "".join(pieces) + source[position:]

    runs = text.split("\n") if by_row else [text]
    html = "\n".join(hold(run, line + offset) for offset, run in enumerate(runs))
    if convert:
        _check_links(doc, html, line)
        html = convert(CLASSED_WORDS.sub(_classed_words, html))
    if "<" in html:
        html = TAG.sub(lambda tag: _HELD.sub(lambda one: held[int(one[1])][1], tag[0]), html)
        html = mark_addresses(doc, html, text, line)
    return _HELD.sub(lambda one: held[int(one[1])][0], html)


def _span_html(doc: Document, span: Span, line: int, in_table: bool) -> str:
    content = span.content
    match span.kind:
        case "code":
            code = content.replace("\\|", "|") if in_table else content
            return f"<code>{escape(code, quote=False)}</code>"
        case "escape":
            return "<br>\n" if content == "\n" else escape(content)
        case "math" if lone := _LONE_REFERENCE.fullmatch(content):
            return doc.slot(lone[1], line, lone[2].strip())
        case "math":
            return inline_formula(doc, content, line)
        case "display":
            return inline_formula(doc, rf"\displaystyle {content}", line)
        case "py":
            return escape(in_prose(doc.script.text(content, line)))
        case "claim":
            doc.script.claim(content, line)
        case "ref" | "eqref":
            return doc.slot(span.kind, line, content.strip())
        case "footnote":
            return _footnote_reference(doc, content, line)
        case "label":
            fix = f"put it inside $$...$$, or end a heading with {{#{content}}}"
            doc.report(line, f"this \\label is not in a formula; {fix}")
        case "unclosed" if content == "$$":
            return content
        case "unclosed":
            what, closer = ("formula", "$") if content == "$" else (content, "}")
            doc.report(line, f"this {what} is never closed; end it with {closer}")
    return ""


def _with_values(doc: Document, address: str, line: int) -> str:
    for span in reversed([span for span in find_commands(address) if span.kind == "py"]):
        value = doc.script.text(span.content, line).replace("+", "%2B").replace(" ", "%20")
        address = address[: span.start] + value + address[span.end :]
    return address


def _classed_words(found: re.Match[str]) -> str:
    return f'<span class="{" ".join(found[2].replace(".", " ").split())}">{found[1]}</span>'


def _check_links(doc: Document, text: str, line: int) -> None:
    for link in _UNDEFINED_LINK.finditer(text) if "][" in text else ():
        if " ".join(link[1].lower().split()) not in doc.links:
            fix = suggest(link[1], doc.links, f"add a line '[{link[1]}]: ADDRESS'")
            at = line + text.count("\n", 0, link.start())
            doc.report(at, f"the link [{link[1]}] is not defined; {fix}")


def _footnote_reference(doc: Document, written: str, line: int) -> str:
    name = written.lower()
    if name not in doc.footnotes:
        fix = suggest(name, doc.footnotes, f"add a line '[^{written}]: its text'")
        doc.report(line, f"the footnote [^{written}] is not defined; {fix}")
        return ""
    note = doc.footnotes[name]
    is_first = name not in doc.cited
    doc.cited.setdefault(name, "")
    number = list(doc.cited).index(name) + 1
    anchor = doc.new_anchor(f"fnref:{number}")
    link = f'<a href="#fn:{number}" id="{anchor}" role="doc-noteref">{number}</a>'
    reference = f'<sup class="footnote-ref">{link}</sup>'
    if not is_first:
        return reference
    doc.cited[name] = html = doc.render(note.children)
    # Only text can be copied into the paragraph; a longer note stays at the foot alone.
    if any(child.kind != "paragraph" for child in note.children) or ' id="' in html:
        return reference
    words = html.removeprefix("<p>").removesuffix("</p>").replace("</p>\n<p>", "<br>")
    return f'{reference}<span class="sidenote"><span class="number">{number}</span> {words}</span>'
