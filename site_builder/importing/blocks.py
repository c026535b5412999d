"""Rewrites the blocks that we spell otherwise, and leaves the lines between them in place."""

import re
import textwrap
from collections.abc import Iterator

from markdown_it.token import Token

from site_builder.book.notebooks.reading import fenced
from site_builder.core.text import slug
from site_builder.importing import myst, quarto
from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.context import Context
from site_builder.importing.including import included
from site_builder.importing.inlines import convert_text
from site_builder.importing.parser import tokens_of
from site_builder.importing.pieces import Piece, anchor, captioned, joined, left_over

_DIRECTIVE = re.compile(r"\{[a-zA-Z][\w:-]*\}")
_CHUNK = re.compile(r"(?i)\{(?:python3?|r|julia|bash|sh|sql|ojs|stan)\b")
_INCLUDE = re.compile(r"\{\{< *include +(.*?) *>\}\}")
_CAPTION = re.compile(rf"(?s)(?:Table)?: +(.*?)\s*({BRACES})?")
_DRAWN_TABLE = re.compile(r"(?m)^(?:\+[-=:+]{3,}\+|-{3,}(?: +-{3,})+) *$")
_BARE_TAG = re.compile(
    r"(?im)^ {0,3}(?:</?(?:center|div|details|figure|summary)\b[^<>]*>|<summary\b.*</summary>) *$"
)

Found = tuple[int, int, Piece]  # from a line up to another, and what takes their place


def convert_blocks(context: Context, text: str, line: int) -> str:
    lines, pieces, position = text.split("\n"), [], 0

    def between(end: int) -> Piece:
        run = convert_text(context, "\n".join(lines[position:end]), line + position)
        return Piece(_parted(run) if context.is_quarto else run)

    for start, end, piece in _Finder(context, lines, line).found():
        if start < position:
            continue
        margin = re.match(r"(?:\s|>|[-*+] |\d+[.)] )*", lines[start])
        pieces += [between(start)] if start > position else []
        pieces += [_placed(piece, margin[0] if margin else "")]
        position = end
    return joined(context, [*pieces, between(len(lines))])


def _placed(piece: Piece, margin: str) -> Piece:
    """In the list or quote that it was in, and apart from its neighbours."""
    if piece.kind:
        return piece
    under = re.sub(r"[^>\s]", " ", margin)
    first, *rest = piece.text.strip("\n").split("\n")
    above = [under.rstrip()] if margin == under else []
    lines = [
        *above,
        margin + first,
        *((under + each).rstrip() if not each else under + each for each in rest),
        under.rstrip(),
    ]
    return Piece("\n".join(lines))


def _parted(text: str) -> str:
    """Markdown next to a tag needs a blank line here, or it would be taken for HTML."""
    lines = text.split("\n")
    for at in range(1, len(lines)):
        pair = lines[at - 1 : at + 1]
        if (
            any(map(_BARE_TAG.match, pair))
            and any(each.strip() and each.lstrip()[0] != "<" for each in pair)
            and all(map(str.strip, pair))
        ):
            lines[at - 1] += "\n"
            lines[at] = lines[at].lstrip()
    return "\n".join(lines)


class _Finder:
    def __init__(self, context: Context, lines: list[str], first: int) -> None:
        self.context, self.lines, self.first = context, lines, first
        self.tokens = tokens_of("\n".join(lines), is_quarto=context.is_quarto)
        self.names: list[str] = []  # of the targets that stand before the next heading

    def found(self) -> Iterator[Found]:
        for at, token in enumerate(self.tokens):
            if (
                token.map
                and (piece := self._piece(at, token, self.first + token.map[0])) is not None
            ):
                start, end = token.map
                if token.type == "table" and (caption := self._caption(end)):
                    piece, end = self._table(token, caption[0]), caption[1]
                yield start, end, piece if isinstance(piece, Piece) else Piece(piece)

    def _piece(self, at: int, token: Token, line: int) -> Piece | str | None:
        context, info = self.context, token.info.strip()
        match token.type:
            case "fence" | "colons" if (
                _DIRECTIVE.match(info) and not _CHUNK.match(info) and not context.is_quarto
            ):
                return myst.directive(context, info, token.content, line)
            case "colons":
                return quarto.div(context, info, token.content, line) if info else ""
            case "fence" if info.startswith("{"):
                return quarto.chunk(context, info, token.content.rstrip("\n"), line)
            case "fence" if info == "math":
                return convert_text(context, f"$$\n{token.content}$$", line)
            case "fence":
                return fenced(token.content, info.partition(" ")[0])
            case "code_block":
                return None if self._is_html(token) else textwrap.dedent(token.content)
            case "heading_open":
                return self._heading(len(token.markup), self.tokens[at + 1].content, line)
            case "setext":
                return self._heading(len(token.info), token.content, line)
            case "myst_target":
                later = next(
                    (each for each in self.tokens[at:] if each.type != "myst_target"), token
                )
                if later.type == "heading_open":
                    self.names.append(token.content)
                    return ""
                return anchor(context.define(token.content, "", "here"))
            case "myst_line_comment" | "myst_block_break":
                return ""
            case "table" if token.map and self._caption(token.map[1]):
                return ""
            case "dl_open" if token.map:
                return self._definitions(*token.map)
            case "inline":
                return self._paragraph(token.content.strip(), line)
            case "mistake":
                return left_over(
                    context,
                    line,
                    "a formula that is never closed",
                    "\n".join(self.lines[slice(*token.map or (0, 0))]),
                )
        return None

    def _is_html(self, token: Token) -> bool:
        """Indented lines of HTML, or of a footnote, are no code."""
        above = next(
            (each for each in reversed(self.lines[: (token.map or [0])[0]]) if each[:1].strip()), ""
        )
        return bool(re.match(r"\s*</?[a-zA-Z]", token.content)) or above.startswith(("[^", "<"))

    def _paragraph(self, text: str, line: int) -> str | None:
        context = self.context
        if (includes := _INCLUDE.findall(text)) and not _INCLUDE.sub("", text).strip():
            return "\n\n".join(included(context, name, line) for name in includes)
        if context.is_quarto and (found := quarto.PICTURE.fullmatch(text)):
            return quarto.picture(context, found, line)
        if context.is_quarto and text.startswith("+") and _DRAWN_TABLE.search(text):
            return left_over(context, line, "a grid table", text)
        return None

    def _caption(self, start: int) -> tuple[re.Match[str], int] | None:
        """Pandoc's caption under a table, and the line after it."""
        start += not "".join(self.lines[start : start + 1]).strip()
        end = next(
            (at for at in range(start, len(self.lines)) if not self.lines[at].strip()),
            len(self.lines),
        )
        found = _CAPTION.fullmatch("\n".join(self.lines[start:end]).strip())
        return (found, end) if found and self.context.is_quarto else None

    def _table(self, token: Token, caption: re.Match[str]) -> str:
        context, line = self.context, self.first + (token.map or [0])[0]
        name, words = (
            Attributes.read(caption[2] or "").name,
            convert_text(context, caption[1], line),
        )
        table = convert_text(context, token.content, line)
        if not name and re.fullmatch(f"(?:{BRACES})?", words):
            return table
        return captioned(
            "table",
            table,
            words,
            name and context.define(name, "Table", words or "this table", "tbl"),
        )

    def _definitions(self, start: int, end: int) -> str:
        """Each term in bold, with its meanings as a list."""
        lines = self.lines[start:end]
        marks = [bool(re.match(r" {0,2}[:~][ \t]", each)) for each in lines]
        for at, text in enumerate(lines):
            below = next((k for k in range(at + 1, len(lines)) if lines[k].strip()), at)
            if marks[at]:
                lines[at] = re.sub("[:~]", "-", text, count=1)
            elif text[:1].strip() and marks[below] and "**" not in text:
                lines[at] = f"\n**{text.strip()}**"
        return self.context.inside("\n".join(lines), self.first + start)

    def _heading(self, level: int, typed: str, line: int) -> str:
        context, whole = self.context, self.context.whole
        braces = re.search(rf"\s*({BRACES})\s*$", typed)
        given, typed = (
            Attributes.read(braces[1] if braces else ""),
            typed[: braces.start() if braces else None],
        )
        words = convert_text(context, typed, line).strip()
        tops = whole.top_headings.setdefault(context.page, [])
        is_top = level == 1 and not context.depth
        is_title = is_top and (
            not context.has_title or [words] == tops[:1] == [context.matter.get("title")]
        )
        if is_top and not whole.is_final and not (is_title and context.has_title):
            tops.append(words)
        context.has_title |= is_title
        # The first is the page's title. If more follow, they are its sections.
        level = level if is_title or len(tops) < 2 else min(level + 1, 6)
        is_unnumbered = not {"-", "unnumbered"}.isdisjoint(given.classes)
        context.is_numbered &= not (is_title and is_unnumbered)
        context.has_section |= level == 2 and not is_unnumbered and not context.depth
        has_number = is_title or (
            level in (2, 3) and context.has_section and not context.depth and not is_unnumbered
        )
        noun = ("Chapter" if is_title else "Section") if has_number and context.is_numbered else ""
        names, self.names = [*filter(None, [given.name]), *self.names], []
        labels = [
            context.define(name, "" if at else noun, re.sub(r"\]\(.*?\)|[][]", "", words))
            for at, name in enumerate(names)
        ]
        whole.anchors.setdefault(context.page, set()).update(
            [slug(words)] * bool(re.fullmatch(r"[^$<\[\\]+", words))
        )
        marks = " ".join([*(f"#{label}" for label in labels[:1]), *["-"] * is_unnumbered])
        heading = f"{'#' * level} {words}" + (f" {{{marks}}}" if marks else "")
        return "\n\n".join([heading, *map(anchor, labels[1:])])
