"""Finds the blocks of Quarto's and MyST's Markdown, with markdown-it and its plugins."""

import functools
import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from site_builder.importing.blocks.grid_tables import GRID_BORDER
from site_builder.markup.syntax.paragraphs import paragraph
from site_builder.markup.syntax.rules import push, table, text_of

_COLONS = re.compile(r"(:{3,})\s*(.*?)[\s:]*$")
_TICKS = re.compile(r"(`{3,}|~{3,})([^`]*)$")

_DASHES = re.compile(r"-{3,} *$")
_COLUMNS_OF_DASHES = re.compile(r"-{2,}(?: +-{2,})+ *$")


def tokens_of(text: str, *, is_quarto: bool) -> list[Token]:
    tokens: list[Token] = []
    parser = _parser(is_quarto=is_quarto)
    parser.block.parse(text + "\n", parser, {}, tokens)
    return tokens


def sections_of(text: str) -> list[tuple[str, str, int]]:
    """Cut at its highest headings: each one's words, the text under it, and where that starts."""
    tokens, lines = tokens_of(text, is_quarto=True), text.split("\n")
    found = [
        (each.tag, words.content, each.map)
        for each, words in pairwise(tokens)
        if each.type == "heading_open" and not each.level
    ]
    heads = [
        ("", [0, 0]),
        *((words, place) for tag, words, place in found if tag == found[0][0] and place),
    ]
    ends = [place[0] for _, place in heads[1:]] + [len(lines)]
    return [
        (words, "\n".join(lines[place[1] : end]), place[1])
        for (words, place), end in zip(heads, ends, strict=True)
    ]


@functools.cache
def _parser(*, is_quarto: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").use(deflist_plugin)
    if is_quarto:
        parser.block.ruler.before("hr", "grid_table", _grid_table)
        parser.block.ruler.before("hr", "spaced_table", _spaced_table)
    else:
        parser.use(myst_block_plugin)
    after_text = ["paragraph", "reference", "blockquote", "list"]
    ruler = parser.block.ruler
    ruler.before("fence", "colons", _colons, {"alt": after_text})
    ruler.before("fence", "comment", _comment, {"alt": after_text})
    ruler.after("heading", "rows", table, {"alt": after_text[:3]})
    ruler.at("paragraph", paragraph)  # Ours knows that a formula may hold anything.
    ruler.disable(["lheading", "html_block", "reference"])  # Pandoc reads Markdown inside HTML.
    return parser


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """What an author has commented out holds no blocks."""
    if not text_of(state, start).startswith("<!--"):
        return False
    last = next((line for line in range(start, end) if "-->" in text_of(state, line)), None)
    if last is not None and not silent:
        push(state, "comment", start, last + 1)
    return last is not None


def _grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not GRID_BORDER.match(text_of(state, start)):
        return False
    after = (line for line in range(start, end) if not text_of(state, line).startswith(("+", "|")))
    push(state, "grid_table", start, next(after, end))
    return True


def _spaced_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pandoc's simple and multiline tables, whose columns are marked by runs of dashes."""
    blank = next((line for line in range(start, end) if state.isEmpty(line)), end)
    is_boxed = bool(_DASHES.match(text_of(state, start)))
    header = range(start, blank - 1 if is_boxed else min(start + 2, blank - 1))
    if not any(_COLUMNS_OF_DASHES.match(text_of(state, line)) for line in header):
        return False
    closers = (line + 1 for line in range(start + 1, end) if _DASHES.match(text_of(state, line)))
    push(state, "spaced_table", start, next(closers, blank) if is_boxed else blank)
    return True


def _colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pandoc's divs nest with any number of colons, which the plugin for MyST's cannot follow."""
    opener = _COLONS.match(text_of(state, start))
    if not opener or silent:
        return bool(opener)
    depth, ticks, line = int(bool(opener[2])), "", start + 1
    while depth and line < end:
        text = text_of(state, line)
        if fence := _TICKS.match(text):
            if not ticks:
                ticks = fence[1]
            elif fence[1].startswith(ticks) and not fence[2].strip():
                ticks = ""
        elif not ticks and (inner := _COLONS.match(text)):
            depth += 1 if inner[2] else -1
        line += 1
    body_end = line if depth else line - 1  # One that is never closed runs to the end.
    body = state.getLines(start + 1, max(body_end, start + 1), state.sCount[start], False)
    token = push(state, "colons", start, line, body)
    token.info, token.markup = opener[2], opener[1]
    return True
