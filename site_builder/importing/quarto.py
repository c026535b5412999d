"""Quarto's and R Markdown's blocks: divs, chunks and captioned pictures."""

import re
import textwrap

from site_builder.book.cell_options import read_options
from site_builder.book.notebooks.reading import fenced
from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.cells import cell
from site_builder.importing.context import Context
from site_builder.importing.inlines import ADDRESS, WORDS, convert_text
from site_builder.importing.parser import sections_of
from site_builder.importing.pieces import Piece, anchor, block, captioned, left_over
from site_builder.importing.references import image

PICTURE = re.compile(rf"!\[(?P<words>{WORDS})\]{ADDRESS}(?P<braces>{BRACES})?", re.S)
_STATEMENTS = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition"}
_STATEMENTS |= {"def": "definition", "cnj": "conjecture"}
_CALLOUTS = {"exm": "example", "rem": "remark", "proof": "proof", "remark": "remark"}
_CALLOUTS |= {"example": "example", "column-margin": "margin", "aside": "margin"}
_KINDS = ("note", "tip", "warning", "caution", "important")


def div(context: Context, info: str, body: str, line: int) -> Piece:
    given = Attributes.read(info)
    prefix, classes = given.name.partition("-")[0], given.classes
    if given.is_hidden:
        return Piece("")
    if given.name == "refs":
        return Piece("!!! bibliography")
    if "panel-tabset" in classes:
        return Piece(_tabs(context, body, line))
    if prefix in ("fig", "tbl"):
        return Piece(_float(context, prefix, given.name, body, line))
    callout = next(
        (
            name.removeprefix("callout").lstrip("-")
            for name in classes
            if name.startswith("callout")
        ),
        None,
    )
    kind = _STATEMENTS.get(prefix) or next(
        (name for name in classes if name in _STATEMENTS.values()), ""
    )
    kind = kind or next((_CALLOUTS[name] for name in (prefix, *classes) if name in _CALLOUTS), "")
    is_exercise, is_solution = (
        prefix == "exr" or "exercise" in classes,
        prefix == "sol" or "solution" in classes,
    )
    if not (kind or is_exercise or is_solution or callout is not None):
        mark = anchor(context.define(given.name, "", "here")) + "\n\n" if given.name else ""
        return Piece(mark + context.inside(body, line + 1))
    title = given.values.get("title") or given.values.get("name") or ""
    if (
        heading := not title
        and kind != "margin"
        and re.match(r"\s*#{1,6} +(.*?)(?: *\{[^{}$]*\})? *(?:\n|$)", body)
    ):
        title, body = heading[1], "\n" * heading[0].count("\n") + body[heading.end() :]
    title, inside = convert_text(context, title, line), context.inside(body, line + 1)
    if is_exercise:
        return Piece(inside, "exercise", given.name, title)
    if is_solution:
        return Piece(inside, "solution", title=title, own_label=given.name)
    kind = kind or (callout if callout in _KINDS else "note")
    noun = kind.capitalize() if kind in _STATEMENTS.values() else ""
    label = given.name and context.define(given.name, noun, title or f"this {kind}")
    marker = {"true": "???", "false": "???+"}.get(given.values.get("collapse", "").lower(), "!!!")
    return Piece(block(kind, inside, title, label, marker))


def _tabs(context: Context, body: str, line: int) -> str:
    (_, lead, _), *sections = sections_of(body)
    tabs = [
        block(
            "tab",
            context.inside(text, line + 1 + at),
            convert_text(context, re.sub(BRACES, "", title), line) or "More",
        )
        for title, text, at in sections
    ]
    return "\n\n".join(
        filter(
            None,
            [context.inside(lead, line + 1), (tabs and block("tabs", "\n\n".join(tabs))) or ""],
        )
    )


def _float(context: Context, prefix: str, name: str, body: str, line: int) -> str:
    """Its last paragraph is its caption."""
    content, _, caption = body.strip("\n").rpartition("\n\n")
    if not content or caption.lstrip().startswith(("![", "`", "|", ":", "<")):
        content, caption = body, ""
    kind = "figure" if prefix == "fig" else "table"
    label = context.define(name, kind.capitalize(), " ".join(caption.split()) or kind, prefix)
    context.in_figure, outer = True, context.in_figure
    inside = context.inside(content, line + 1)
    context.in_figure = outer
    return captioned(kind, inside, convert_text(context, caption, line), label)


def picture(context: Context, found: re.Match[str], line: int) -> str:
    """An image that is alone in its paragraph has its words as a caption."""
    given, caption = (
        Attributes.read(found["braces"] or ""),
        convert_text(context, found["words"], line),
    )
    alt = given.values.get("fig-alt") or re.sub(r"[$*`\\]|\]\(.*?\)", "", found["words"])
    shown = image(context, found["address"].strip("<>"), alt, line, given.values.get("width", ""))
    if given.name and not context.in_figure:
        return captioned(
            "figure",
            shown,
            caption,
            context.define(given.name, "Figure", caption or "this figure", "fig"),
        )
    mark = anchor(context.define(given.name, "", caption or "this picture")) if given.name else ""
    words = caption and f'\n\n<div class="subcaption">\n\n{caption}\n\n</div>'
    return mark + shown + words


def chunk(context: Context, info: str, code: str, line: int) -> str:
    if raw := re.fullmatch(r"\{=(\w+)\}", info):
        return convert_text(context, textwrap.dedent(code), line) if raw[1] == "html" else ""
    language, *words = (given := Attributes.read(info)).classes or [""]
    if given.is_hidden:
        return ""
    if not re.match(r"\{\w", info):
        title = given.values.get("filename")
        return (f"`{title}`\n\n" if title else "") + fenced(code, language)
    if language in ("mermaid", "dot", "ojs", "tikz"):
        return left_over(context, line, f"a {language} block", code)
    options = read_options(code)
    for key, text in given.values.items():  # as knitr spells them
        name, text = key.replace(".", "-"), {"T": "true", "F": "false"}.get(text, text)
        options.values.setdefault(
            *(("output", "false") if (name, text) == ("results", "hide") else (name, text))
        )
    if words and not words[0].startswith("content-"):
        options.values.setdefault(
            "label", f"fig:{words[0]}" if "fig-cap" in options.values else words[0]
        )
    return cell(context, language, options, line)
