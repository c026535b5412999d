"""Renders a run of text: takes out math and commands, converts the rest, and puts them back."""

import re
from html import escape

from markdown_it.common.utils import normalizeReference

from site_builder.core.problems import suggest
from site_builder.markup.addresses import TAG, mark_addresses
from site_builder.markup.citing import citation_html, is_citation
from site_builder.markup.computing.values import in_prose
from site_builder.markup.converter import table_html, to_html
from site_builder.markup.document import Document
from site_builder.markup.math.formulas import inline_formula
from site_builder.markup.syntax.foreign import fault_of_inline
from site_builder.markup.syntax.inlines import MARK, mark, tokenize
from site_builder.markup.syntax.lines import line_finder
from site_builder.markup.syntax.spans import Span, find_commands, find_spans
from site_builder.markup.syntax.tags import with_inequalities_escaped

_LONE_REFERENCE = re.compile(r"\s*\\(eqref|ref)\{([^{}]*)\}\s*")
_UNDEFINED_LINK = re.compile(r"(?<!\S)!?\[[^\[\]]*[a-zA-Z]{2}[^\[\]]*\]\[([^\[\]]+)\]")


def render_inline(doc: Document, text: str, line: int) -> str:
    run = _Run(doc, text, line)
    return run.put_back(run.convert(run.take_out(text, line, leave=("code", "escape"))))


def render_table(doc: Document, text: str, line: int) -> str:
    run = _Run(doc, text, line)
    rows = [
        run.take_out(row, at, leave=("escape",)) for at, row in enumerate(text.split("\n"), line)
    ]
    bare = [re.sub(r"\\.", "x", row).strip() for row in rows]
    widths = [row.removeprefix("|").removesuffix("|").count("|") + 1 for row in bare]
    for offset, width in enumerate(widths):
        surplus = bare[offset].removeprefix("|").split("|")[widths[0] :]
        if "".join(surplus).strip() or (offset == 1 and width != widths[0]):
            counts = f"this row has {width} cells, but the table's header has {widths[0]}"
            doc.report(line + offset, f"{counts}; write \\| for a bar inside a cell")
    return run.put_back(table_html(rows, run.convert) or run.convert("\n".join(rows)))


def render_raw(doc: Document, html: str, line: int) -> str:
    """HTML that the author typed: its math and values are filled in, but it is not Markdown."""
    run = _Run(doc, html, line)
    marked = run.take_out(html, line, leave=("code", "escape", "footnote", "address", "foreign"))
    return run.put_back(with_inequalities_escaped(marked))


class _Run:
    """Keeps finished HTML out of Markdown's way, with a mark in its place."""

    def __init__(self, doc: Document, source: str, first_line: int) -> None:
        self._doc = doc
        self._source = source
        self._first_line = first_line
        self._html: list[str] = []
        self._plain: list[str] = []  # for a mark that ends up in an attribute
        self._typed: list[str] = []  # and for one in a link's label

    def take_out(self, text: str, first_line: int, leave: tuple[str, ...]) -> str:
        pieces, position, line_at = [], 0, line_finder(text, first_line)
        for span in (span for span in find_spans(text) if span.kind not in leave):
            held = self._hold(span, text[span.start : span.end], line_at(span.start))
            before, position = text[position : span.start], span.end
            # What shows nothing leaves no gap before a full stop.
            closes_up = not held and text[position : position + 1] in ".,;:!?) \n"
            pieces += [before.rstrip() if closes_up else before, held]
        return "".join(pieces) + text[position:]

    def convert(self, marked: str) -> str:
        tokens = tokenize(marked.strip(" \t\n"), self._link)
        for token in tokens:
            if token.type == "text" and "][" in token.content:
                self._report_undefined_links(token.content)
        return to_html(tokens, smart_quotes=self._doc.build.book.smart_quotes)

    def put_back(self, html: str) -> str:
        if "<" in html:
            html = TAG.sub(lambda tag: MARK.sub(lambda at: self._plain[int(at[1])], tag[0]), html)
            html = mark_addresses(self._doc, html, self._source, self._first_line)
        return MARK.sub(lambda at: self._html[int(at[1])], html)

    def _hold(self, span: Span, typed: str, line: int) -> str:
        if span.kind == "citation" and not is_citation(self._doc, typed):
            return typed
        if span.kind == "address":
            return with_values(self._doc, span.content, line)
        html = _span_html(self._doc, span, line)
        self._html.append(html)
        self._plain.append(html if span.kind == "py" else escape(span.content))
        self._typed.append(typed)
        return mark(len(self._html) - 1) if html else ""

    def _as_typed(self, text: str) -> str:
        return MARK.sub(lambda at: self._typed[int(at[1])], text)

    def _link(self, label: str) -> tuple[str, str] | None:
        self._doc.links_used.add(name := normalizeReference(self._as_typed(label)))
        return self._doc.links.get(name)

    def _report_undefined_links(self, text: str) -> None:
        for label in map(self._as_typed, _UNDEFINED_LINK.findall(text)):
            known = [name.lower() for name in self._doc.links]
            fix = suggest(label, known, f"add a line '[{label}]: ADDRESS'")
            above = self._source.count("\n", 0, max(self._source.find(f"][{label}]"), 0))
            self._doc.report(self._first_line + above, f"the link [{label}] is not defined; {fix}")


def _span_html(doc: Document, span: Span, line: int) -> str:
    content = span.content
    match span.kind:
        case "code":  # only in a table, where a bar must be escaped even in code
            code = content.replace("\\|", "|")
            return f"<code>{escape(code, quote=False)}</code>"
        case "math" if lone := _LONE_REFERENCE.fullmatch(content):
            return doc.slot(lone[1], line, lone[2].strip())
        case "math" | "macro":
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
        case "citation":
            html = doc.typed_citations[line, content] = citation_html(doc, content, line)
            return html
        case "foreign":
            doc.report(line, fault_of_inline(content))
        case "label":
            fix = f"put it inside $$...$$, or end a heading with {{#{content}}}"
            doc.report(line, f"this \\label is not in a formula; {fix}")
        case "unopened":
            doc.report(line, r"this formula is never opened; start it with $, or write \$")
        case "unclosed" if content == "$$":
            return content
        case "unclosed":
            what, closer = ("formula", "$") if content == "$" else (content, "}")
            doc.report(line, f"this {what} is never closed; end it with {closer}")
    return ""


def with_values(doc: Document, address: str, line: int) -> str:
    for span in reversed([span for span in find_commands(address) if span.kind == "py"]):
        value = doc.script.text(span.content, line).replace("+", "%2B").replace(" ", "%20")
        address = address[: span.start] + value + address[span.end :]
    return address


def _footnote_reference(doc: Document, written: str, line: int) -> str:
    name = written.lower()
    if name not in doc.footnotes:
        fix = suggest(name, doc.footnotes, f"add a line '[^{written}]: its text'")
        doc.report(line, f"the footnote [^{written}] is not defined; {fix}")
        return ""
    note = doc.footnotes[name]
    is_first = name not in doc.cited
    doc.cited.setdefault(name, "")
    number = len(doc.cited) if is_first else list(doc.cited).index(name) + 1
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
