"""A chapter's prose and notebook cells, as Markdown and Python that stand without the book."""

import re
from collections.abc import Iterator, Sequence

from site_builder.core.strings import say_markdown
from site_builder.markup.callouts import read_opener
from site_builder.markup.computing.values import in_markdown, in_math, in_prose
from site_builder.markup.document import Document
from site_builder.markup.fences import role_of
from site_builder.markup.headings import ATTRIBUTES
from site_builder.markup.math.formulas import NUMBERS_ITS_ROWS
from site_builder.markup.rendered import Cell
from site_builder.markup.syntax.blocks import Block
from site_builder.markup.syntax.inlines import CLASSES
from site_builder.markup.syntax.kinds import TITLES
from site_builder.markup.syntax.lines import line_finder
from site_builder.markup.syntax.macros import expand_macros, take_definitions
from site_builder.markup.syntax.spans import Span, find_commands, find_spans

_CLASSED_WORDS = re.compile(rf"(?<!!)\[((?:[^\[\]]|\[[^\[\]]*\])+)\]{CLASSES.pattern}")
_LINK_INTO_THE_BOOK = re.compile(r"!?\[([^\[\]]*)\]\((?!https?:|mailto:)[^()]*\)(\{[^{}]*\})?")


def notebook_cells(doc: Document) -> list[Cell]:
    written = list(_Writer(doc).cells(doc.blocks))
    last_code = max((at for at, cell in enumerate(written) if cell.kind == "code"), default=0)
    cells: list[Cell] = []
    for at, cell in enumerate(written):
        if cell.kind == "practice":
            # A stub that ran before the chapter's own cells could replace a name that they use.
            cell = Cell("code", cell.source) if at > last_code else _shown_code(cell.source)
        runs_on = cells and cells[-1].kind == cell.kind == "markdown" and cell.source[0] != "#"
        if runs_on:
            cells[-1] = Cell("markdown", f"{cells[-1].source}\n\n{cell.source}")
        else:
            cells.append(cell)
    return cells


def _is_unused(doc: Document, block: Block) -> bool:
    if block.kind == "footnote":
        return block.text.lower() not in doc.cited
    return block.kind == "definition" and block.info not in doc.links_used


def _shown_code(code: str, language: str = "python") -> Cell:
    return Cell("markdown", f"````{language}\n{code}\n````")


class _Writer:
    def __init__(self, doc: Document) -> None:
        self._doc = doc
        self._macros = dict(doc.build.book.macros)  # as they stand at the place being written

    def cells(self, blocks: Sequence[Block]) -> Iterator[Cell]:
        doc = self._doc
        for block in blocks:
            if _is_unused(doc, block):  # it may belong to a withheld solution
                continue
            if block.kind == "callout":
                yield from self._callout(block)
            elif block.kind == "practice":
                yield Cell("practice", block.text)
            elif role_of(block) == "notebook":
                yield Cell("code", doc.notebook_cells.get(block.line, ""))
            elif role_of(block) in ("build", "show"):
                yield from self.cells(doc.emitted.get(block.line, ()))
            elif block.kind == "fence":
                yield _shown_code(block.text, block.info.partition(" ")[0])
            elif block.kind == "list":
                yield from self._list(block)
            elif block.kind in ("quote", "footnote"):
                lead = f"<sup>{block.text}</sup> " if block.text else ""
                yield from self._nested(block.children, f"> {lead}", "> ")
            elif text := self._leaf(block):
                yield Cell("markdown", text)

    def _callout(self, block: Block) -> Iterator[Cell]:
        kind, words, title = read_opener(block)
        if kind in ("sim", "tour"):
            number = self._doc.slot("number", block.line, f"fig:{words}")
            key = "notebook.tour" if kind == "tour" else "notebook.sim"
            yield Cell("markdown", f"*{say_markdown(key, number=number)}*")
        elif kind == "excerpt":
            yield Cell("markdown", f"*{say_markdown('notebook.excerpt')}*")
        if block.line in self._doc.emitted:
            yield from self.cells(self._doc.emitted[block.line])
        elif kind not in ("exercise", "sim", "tour", "excerpt"):
            if title:
                yield Cell("markdown", f"**{self._text(title, block.line)}**")
            elif usual := TITLES.get(kind):
                yield Cell("markdown", f"**{say_markdown(usual)}**")
            yield from self.cells(block.children)

    def _list(self, block: Block) -> Iterator[Cell]:
        for index, item in enumerate(block.children):
            marker = f"{int(block.info[:-1]) + index}. " if block.info[0].isdigit() else "- "
            yield from self._nested(item.children, marker, " " * len(marker))

    def _nested(self, blocks: Sequence[Block], first: str, rest: str) -> Iterator[Cell]:
        cells = list(self.cells(blocks))
        text = "\n\n".join(cell.source for cell in cells if cell.kind == "markdown")
        yield Cell("markdown", first + text.replace("\n", f"\n{rest}"))
        yield from (cell for cell in cells if cell.kind != "markdown")

    def _leaf(self, block: Block) -> str:
        match block.kind:
            case "heading":
                return f"{block.info} {self._text(ATTRIBUTES.sub('', block.text), block.line)}"
            case "paragraph" | "table" | "html":
                return self._text(block.text, block.line).strip()
            case "math":
                tex = self._tex(block.text, block.line)
                return tex and f"$$\n{tex}\n$$"
        return block.text if block.kind == "definition" else ""

    def _text(self, text: str, first_line: int) -> str:
        pieces, position, line_at = [], 0, line_finder(text, first_line)
        for span in find_spans(text):
            before, position = text[position : span.start], span.end
            written = self._span(span, text[span.start : span.end], line_at(span.start))
            pieces += [before if written else before.rstrip(" "), written]
        text = "".join(pieces) + text[position:]
        return _LINK_INTO_THE_BOOK.sub(r"\1", _CLASSED_WORDS.sub(r"\1", text))

    def _span(self, span: Span, typed: str, line: int) -> str:
        match span.kind:
            case "math" | "display" | "macro":
                tex = self._tex(span.content, line)
                return tex and f"${tex}$"
            case "py":
                return in_markdown(in_prose(self._shown(span, line)))
            case "citation":
                return self._doc.typed_citations.get((line, typed), typed)
            case "footnote":
                return f"<sup>{span.content}</sup>"
            case "address":
                return re.sub(r"\\py\{.*\}", "", typed)
            case "ref" | "eqref" | "claim" | "label" | "comment":
                return self._reference(span, line)
        return typed

    def _tex(self, tex: str, first_line: int) -> str:
        spans = list(find_commands(tex))
        by_row = bool(NUMBERS_ITS_ROWS.match(tex))
        tags_it = "\\tag" not in tex and (by_row or tex.count("\\label{") == 1)
        last_tag = ""
        for span in reversed(spans):
            line = first_line + tex.count("\n", 0, span.start)
            written = self._reference(span, line)
            if span.kind == "py":
                written = f"{{{in_math(self._shown(span, line))}}}"
            elif span.kind == "label" and tags_it:
                tag = rf" \tag{{{self._doc.slot('number', line, span.content.strip())}}}"
                written, last_tag = (tag, "") if by_row else ("", tag)
            tex = tex[: span.start] + written + tex[span.end :]
        tex, _ = take_definitions(tex, self._macros)
        return re.sub(r"\n\s*", "\n", expand_macros(tex, self._macros)).strip() + last_tag

    def _shown(self, span: Span, line: int) -> str:
        return self._doc.script.shown.get((line, span.content), "")

    def _reference(self, span: Span, line: int) -> str:
        if span.kind not in ("ref", "eqref"):
            return ""
        number = self._doc.slot("number", line, span.content.strip())
        return f"({number})" if span.kind == "eqref" else number
