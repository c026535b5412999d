"""Rewrites the blocks that we spell otherwise, and leaves the lines between them in place."""

import re
import textwrap
from collections.abc import Iterator

from markdown_it.token import Token

from site_builder.book.notebooks.reading import fenced
from site_builder.importing.blocks import quarto
from site_builder.importing.blocks.grid_tables import as_pipe_table
from site_builder.importing.blocks.headings import heading
from site_builder.importing.blocks.including import included
from site_builder.importing.blocks.lists import (
    definitions_as_a_list,
    is_between_items,
    with_lettered_lists,
)
from site_builder.importing.blocks.myst.directives import directive
from site_builder.importing.blocks.parser import tokens_of
from site_builder.importing.blocks.pieces import Piece, joined
from site_builder.importing.blocks.tables import caption_at, with_caption, with_even_rows
from site_builder.importing.context import Context
from site_builder.importing.spelling import anchor_for, left_over
from site_builder.importing.text.inlines import LINK, convert_text

_DIRECTIVE = re.compile(r"\{[a-zA-Z][\w:-]*\}")
_CHUNK = re.compile(r"(?i)\{(?:python3?|r|julia|bash|sh|sql|ojs|stan)\b")
_INCLUDE = re.compile(r"\{\{< *include +(.*?) *>\}\}")
_BARE_TAG = re.compile(
    r"(?im)^ {0,3}(?:</?(?:center|div|details|figure|summary)\b[^<>]*>|<summary\b.*</summary>) *$"
)
_MARGIN = re.compile(r"(?:\s|>|[-*+] |\d+[.)] )*")  # the marks of lists and quotes

Found = tuple[int, int, Piece]  # from a line up to another, and what takes their place


def convert_blocks(context: Context, text: str, line: int) -> str:
    lines, pieces, position = text.split("\n"), [], 0

    def text_up_to(end: int) -> Piece:
        run = convert_text(context, "\n".join(lines[position:end]), line + position)
        return Piece(_parted(with_lettered_lists(run)) if context.is_quarto else run)

    for start, end, piece in _Finder(context, lines, line).found():
        if start < position:
            continue
        if start > position:
            pieces.append(text_up_to(start))
        pieces.append(piece if piece.kind else _placed(piece, lines[start]))
        position = end
    return joined(context, [*pieces, text_up_to(len(lines))])


def tidy(text: str) -> str:
    """Runs of blank lines are closed up, but not in code."""
    code_or_blanks = r"(?ms)(^[ >]*(`{3,}).*?^[ >]*\2$)|\n(?:[ \t]*\n){2,}"
    return re.sub(code_or_blanks, lambda found: found[1] or "\n\n", text).strip("\n")


def _placed(piece: Piece, first_line: str) -> Piece:
    """In the list or quote that it was in, and apart from its neighbours."""
    margin = found[0] if (found := _MARGIN.match(first_line)) else ""
    under = re.sub(r"[^>\s]", " ", margin)
    blank = under.rstrip()
    first, *rest = piece.text.strip("\n").split("\n")
    lines = [margin + first, *(under + each if each else blank for each in rest), blank]
    opens_an_item = margin != under
    return Piece("\n".join(lines if opens_an_item else [blank, *lines]))


def _parted(text: str) -> str:
    """Markdown next to a tag needs a blank line here, or it would be taken for HTML."""
    lines = text.split("\n")
    for at in range(1, len(lines)):
        pair = lines[at - 1 : at + 1]
        has_markdown = any(not each.lstrip().startswith("<") for each in pair)
        if all(map(str.strip, pair)) and any(map(_BARE_TAG.match, pair)) and has_markdown:
            lines[at - 1] += "\n"
            lines[at] = lines[at].lstrip()
    return "\n".join(lines)


class _Finder:
    def __init__(self, context: Context, lines: list[str], first_line: int) -> None:
        self.context, self.lines, self.first_line = context, lines, first_line
        self.tokens = tokens_of("\n".join(lines), is_quarto=context.is_quarto)
        self.targets: list[str] = []  # the names that stand before the next heading

    def found(self) -> Iterator[Found]:
        for at, token in enumerate(self.tokens):
            if not token.map:
                continue
            start, end = token.map
            if token.type in ("table", "grid_table", "spaced_table"):
                yield self._table(token, start, end)
            elif (piece := self._piece(at, start, end)) is not None:
                yield start, end, piece if isinstance(piece, Piece) else Piece(piece)

    def _piece(self, at: int, start: int, end: int) -> Piece | str | None:
        """Nothing, if the block can stay as it is."""
        context, token, line = self.context, self.tokens[at], self.first_line + start
        info = token.info.strip()
        is_directive = not context.is_quarto and _DIRECTIVE.match(info) and not _CHUNK.match(info)
        match token.type:
            case "fence" | "colons" if is_directive:
                return directive(context, info, token.content, line)
            case "colons":
                return quarto.div(context, info, token.content, line) if info else ""
            case "fence" if info.startswith("{"):
                return quarto.chunk(context, info, token.content.rstrip("\n"), line)
            case "fence" if info == "math":
                return convert_text(context, f"$$\n{token.content}$$", line)
            case "fence":
                return fenced(token.content, info.partition(" ")[0])
            case "code_block" if self._is_code(token.content, start):
                return textwrap.dedent(token.content)
            case "heading_open":
                return self._heading(len(token.markup), self.tokens[at + 1].content, line)
            case "setext":
                return self._heading(len(token.info), token.content, line)
            case "myst_target":
                return self._target(at)
            case "myst_line_comment" | "myst_block_break":
                return ""
            case "comment" if context.is_quarto and is_between_items(self.lines, start, end):
                return textwrap.indent(token.content, "    ")
            case "dl_open":
                return context.inside(definitions_as_a_list(self.lines[start:end]), line)
            case "inline":
                return self._paragraph(token.content.strip(), line)
            case "mistake":
                typed = "\n".join(self.lines[start:end])
                return left_over(context, line, "a formula that is never closed", typed)
        return None

    def _is_code(self, text: str, start: int) -> bool:
        """Indented lines of HTML, or of a footnote, are not."""
        above = next((each for each in reversed(self.lines[:start]) if each[:1].strip()), "")
        return not re.match(r"\s*</?[a-zA-Z]", text) and not above.startswith(("[^", "<"))

    def _heading(self, level: int, typed: str, line: int) -> str:
        targets, self.targets = self.targets, []
        return heading(self.context, level, typed, line, targets)

    def _target(self, at: int) -> str:
        name, later = self.tokens[at].content, (each.type for each in self.tokens[at:])
        if next((kind for kind in later if kind != "myst_target"), "") == "heading_open":
            self.targets.append(name)
            return ""
        return anchor_for(self.context, name)

    def _paragraph(self, text: str, line: int) -> str | None:
        context = self.context
        if (includes := _INCLUDE.findall(text)) and not _INCLUDE.sub("", text).strip():
            return "\n\n".join(included(context, name, line) for name in includes)
        if context.is_quarto and (found := LINK.fullmatch(text)) and found["image"]:
            return quarto.picture(context, found, line)
        return None

    def _table(self, token: Token, start: int, end: int) -> Found:
        context, line, typed = self.context, self.first_line + start, token.content
        if token.type == "spaced_table":
            table = left_over(context, line, "a table that is laid out with spaces", typed)
        elif token.type == "table":
            table = convert_text(context, with_even_rows(context, typed, line), line)
        elif piped := as_pipe_table(typed):
            table = convert_text(context, piped, line)
        else:
            what = "a grid table with merged cells, blocks of code or uneven borders"
            table = left_over(context, line, what, typed)
        if context.is_quarto and (found := caption_at(self.lines, end)):
            caption, end = found
            table = with_caption(context, table, caption, line)
        return start, end, Piece(table)
