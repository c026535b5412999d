"""Prepares TeX for KaTeX, which knows nothing of labels, references or computed values."""

import json
import re
from collections import ChainMap
from html import escape
from itertools import accumulate

from site_builder.markup.computing.values import in_math
from site_builder.markup.document import Document
from site_builder.markup.math.mathjax import for_katex
from site_builder.markup.syntax.macros import DEFINER, take_definitions
from site_builder.markup.syntax.spans import Span, find_commands

MOST_BRACES = 60

_SELF_NUMBERING = re.compile(r"(\\(?:begin|end)\{(?:align|alignat|equation|gather))\}")
NUMBERS_ITS_ROWS = re.compile(r"\s*\\begin\{(?:align|alignat|gather)\*?\}")
_WHOLLY_ALIGNED = re.compile(r"(\s*)\\begin\{(align|gather)ed\}(.*)\\end\{\2ed\}\s*", re.S)
_UNNUMBERED = re.compile(r"\\(?:nonumber|notag)\b")
_TAG = re.compile(r"\\tag\*?\{([^{}]*)\}")
_STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\.|[{}]", re.S)
_DEPTH_CHANGE = {"{": 1, "\\begin": 1, "}": -1, "\\end": -1}


def inline_formula(doc: Document, tex: str, line: int) -> str:
    if "\\label{" in tex:
        doc.report(line, "only a display formula can have a \\label; put it between $$ and $$")
    return _slot(doc, "math", _expand(doc, for_katex(tex, is_display=False), line, []), line)


def display_formula(doc: Document, tex: str, line: int) -> str:
    tex = _SELF_NUMBERING.sub(r"\1*}", for_katex(tex, is_display=True))
    labels = [span for span in find_commands(tex) if span.kind == "label"]
    if len(labels) > 1 or (labels and _UNNUMBERED.search(tex)):
        # A row can show a number of its own only in an outermost environment.
        tex = _WHOLLY_ALIGNED.sub(r"\1\\begin{\2*}\3\\end{\2*}", tex)
    rows = _rows(tex) if NUMBERS_ITS_ROWS.match(tex) else [tex]
    by_row = len(rows) > 1
    anchors, tags, numbers, at = [], [], [], line
    for row in rows if by_row else [tex]:
        own_tag = _TAG.search(row)
        spans = [span for span in find_commands(row) if span.kind == "label"]
        if spans:
            numbers.append(own_tag[1] if own_tag else doc.next_number("equation"))
            tags += ["" if own_tag else rf"\tag{{{numbers[-1]}}}", *[""] * (len(spans) - 1)]
        if len(spans) > 1:
            fix = r"put each on a row of its own in \begin{align}"
            doc.report(at + row.count("\n", 0, spans[1].start), f"two labels share a number; {fix}")
        for span in spans:
            where = at + row.count("\n", 0, span.start)
            anchors.append(escape(doc.label(span.content.strip(), numbers[-1], where)))
        at += row.count("\n")
    beside = "".join(f'<span id="{anchor}"></span>' for anchor in anchors[1:])
    if numbers and not by_row:
        tex, tags = _TAG.sub("", tex), []
        beside += f'<span class="equation-number">({escape(numbers[0])})</span>'
    opening = f'<div class="equation" id="{anchors[0]}">' if anchors else '<div class="equation">'
    body = _slot(doc, "display", _expand(doc, tex, line, tags), line)
    return (
        f'{opening}<div class="equation-body">{body}</div>{beside}</div>' if body or anchors else ""
    )


def _depths(tex: str) -> list[tuple[re.Match[str], int]]:
    """Each brace, environment's end and escape, with how deep in those the text is after it."""
    marks = list(_STRUCTURE.finditer(tex))
    depths = accumulate(_DEPTH_CHANGE.get(mark[0], 0) for mark in marks)
    return list(zip(marks, depths, strict=True))


def _rows(tex: str) -> list[str]:
    """Those of the outermost environment."""
    ends = [mark.end() for mark, depth in _depths(tex) if mark[0] == "\\\\" and depth == 1]
    return [tex[start:end] for start, end in zip([0, *ends], [*ends, len(tex)], strict=True)]


def _slot(doc: Document, kind: str, tex: str, line: int) -> str:
    """Nothing, for a formula that only defines macros."""
    if tex.count("{") > MOST_BRACES and max(depth for _, depth in _depths(tex)) > MOST_BRACES:
        doc.report(line, f"this formula is nested more than {MOST_BRACES} deep; split it up")
        return ""
    if DEFINER.search(tex):
        known = ChainMap(doc.macros, dict(doc.build.book.macros))
        tex, definitions = take_definitions(tex, known)
        if any(each.has_default for each in definitions):
            fix = "give it every time, or define two macros"
            doc.report(line, f"a macro's argument cannot be optional; {fix}")
        if not tex.strip():
            return ""
    return doc.slot(kind, line, tex, *[json.dumps(doc.macros)] * bool(doc.macros))


def _expand(doc: Document, tex: str, line: int, tags: list[str]) -> str:
    pieces, position = [], 0
    for span in find_commands(tex):
        replacement = _replacement(doc, span, line + tex.count("\n", 0, span.start), tags)
        is_argument = re.search(r"(?:[_^]|\\sqrt)\s*$", tex[: span.start])
        pieces += [tex[position : span.start], f"{{{replacement}}}" if is_argument else replacement]
        position = span.end
    return "".join(pieces) + tex[position:]


def _replacement(doc: Document, span: Span, line: int, tags: list[str]) -> str:
    match span.kind:
        case "py":
            return in_math(doc.script.text(span.content, line))
        case "claim":
            doc.script.claim(span.content, line)
        case "ref":
            return rf"\text{{{doc.slot('number', line, span.content.strip())}}}"
        case "eqref":
            return rf"\text{{({doc.slot('number', line, span.content.strip())})}}"
        case "label" if tags:
            return tags.pop(0)
        case "unclosed":
            doc.report(line, f"this {span.content} is never closed; end it with }}")
    return ""
