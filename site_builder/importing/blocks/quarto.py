"""Quarto's and R Markdown's blocks: divs, chunks and captioned pictures."""

import re
import textwrap

from site_builder.book.cell_options import Options, read_options
from site_builder.book.notebooks.reading import fenced
from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.blocks.cells import cell
from site_builder.importing.blocks.parser import sections_of
from site_builder.importing.blocks.pieces import Piece
from site_builder.importing.context import Context
from site_builder.importing.spelling import anchor_for, block, captioned, left_over, numbered
from site_builder.importing.text.inlines import convert_text
from site_builder.importing.text.references import image

_STATEMENTS = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "def": "definition",
    "cnj": "conjecture",
}
_UNNUMBERED = {
    "exm": "example",
    "example": "example",
    "rem": "remark",
    "remark": "remark",
    "proof": "proof",
    "column-margin": "margin",
    "aside": "margin",
}
_CALLOUTS = ("note", "tip", "warning", "caution", "important")
_OPENING_HEADING = re.compile(r"\s*#{1,6} +(.*?)(?: *\{[^{}$]*\})? *(?:\n|$)")


def div(context: Context, info: str, body: str, line: int) -> Piece:
    given = Attributes.read(info)
    prefix = given.name.partition("-")[0]
    if context.hides(given):
        return Piece("")
    if given.name == "refs":
        return Piece("!!! bibliography")
    if "panel-tabset" in given.classes:
        return Piece(_tabs(context, body, line))
    if prefix in ("fig", "tbl"):
        return Piece(_float(context, prefix, given.name, body, line))
    if kind := _kind_of(prefix, given.classes):
        return _titled(context, kind, given, body, line)
    mark = anchor_for(context, given.name)
    return Piece((mark and f"{mark}\n\n") + context.inside(body, line + 1))


def _kind_of(prefix: str, classes: list[str]) -> str:
    """Our block for a div with these, if it is more than a wrapper."""
    if prefix == "exr" or "exercise" in classes:
        return "exercise"
    if prefix == "sol" or "solution" in classes:
        return "solution"
    if prefix in _STATEMENTS:
        return _STATEMENTS[prefix]
    kinds = [name for name in classes if name in _STATEMENTS.values()]
    kinds += [_UNNUMBERED[name] for name in (prefix, *classes) if name in _UNNUMBERED]
    callouts = (name.partition("-")[2] for name in classes if name.startswith("callout"))
    kinds += [name if name in _CALLOUTS else "note" for name in callouts]
    return kinds[0] if kinds else ""


def _titled(context: Context, kind: str, given: Attributes, body: str, line: int) -> Piece:
    title = given.value("title", "name")
    if not title and kind != "margin" and (heading := _OPENING_HEADING.match(body)):
        title, body = heading[1], "\n" * heading[0].count("\n") + body[heading.end() :]
    title, inside = convert_text(context, title, line), context.inside(body, line + 1)
    if kind == "exercise":
        return Piece(inside, kind, given.name, title)
    if kind == "solution":
        return Piece(inside, kind, title=title, own_label=given.name)
    noun = kind.capitalize() if kind in _STATEMENTS.values() else ""
    label = given.name and context.define(given.name, noun, title or f"this {kind}")
    marker = {"true": "???", "false": "???+"}.get(given.value("collapse").lower(), "!!!")
    return Piece(block(kind, inside, title, label, marker))


def _tabs(context: Context, body: str, line: int) -> str:
    (_, lead, _), *sections = sections_of(body)
    tabs = []
    for heading, text, start in sections:
        inside = context.inside(text, line + 1 + start)
        title = convert_text(context, re.sub(BRACES, "", heading), line)
        tabs.append(block("tab", inside, title or context.whole.say("callout.more")))
    pieces = [context.inside(lead, line + 1), block("tabs", "\n\n".join(tabs)) if tabs else ""]
    return "\n\n".join(filter(None, pieces))


def _float(context: Context, prefix: str, name: str, body: str, line: int) -> str:
    """Its last paragraph is its caption."""
    content, _, caption = body.strip("\n").rpartition("\n\n")
    if not content or caption.lstrip().startswith(("![", "`", "|", ":", "<")):
        content, caption = body, ""
    kind = "figure" if prefix == "fig" else "table"
    label = context.define(name, kind.capitalize(), " ".join(caption.split()) or kind, prefix)
    outer, context.in_figure = context.in_figure, True
    inside = context.inside(content, line + 1)
    context.in_figure = outer
    return captioned(kind, inside, convert_text(context, caption, line), label)


def picture(context: Context, found: re.Match[str], line: int) -> str:
    """An image that is alone in its paragraph has its words as a caption."""
    given = Attributes.read(found["braces"] or "")
    caption = convert_text(context, found["words"], line)
    alt = given.value("fig-alt") or re.sub(r"[$*`\\]|\]\(.*?\)", "", found["words"])
    address, is_centred = found["address"].strip("<>"), given.value("fig-align") != "left"
    shown = image(context, address, alt, line, given.value("width"), is_centred=is_centred)
    if given.name and not context.in_figure:
        return numbered(context, "figure", shown, caption, given.name)
    under = caption and f'\n\n<div class="subcaption">\n\n{caption}\n\n</div>'
    return anchor_for(context, given.name, caption or "this picture") + shown + under


def chunk(context: Context, info: str, code: str, line: int) -> str:
    if raw := re.fullmatch(r"\{=(\w+)\}", info):
        return convert_text(context, textwrap.dedent(code), line) if raw[1] == "html" else ""
    given = Attributes.read(info)
    language = given.classes[0] if given.classes else ""
    if context.hides(given):
        return ""
    if language in ("mermaid", "dot", "ojs", "tikz") and not info.startswith("{."):
        return left_over(context, line, f"a {language} block", code)
    if not re.match(r"\{\w", info):  # As in {.python}, it is only shown.
        file = given.value("filename")
        return (file and f"`{file}`\n\n") + fenced(code, language)
    options = read_options(code)
    _add_knitr_options(options, given)
    if context.runs_only_python and not language.lower().startswith("python"):
        options.values["eval"] = "false"
    return cell(context, language, options, line)


def _add_knitr_options(options: Options, given: Attributes) -> None:
    """As in {r name, fig.cap="A plot", echo=F}."""
    for key, text in given.values.items():
        if (key, text) == ("results", "hide"):
            key, text = "output", "false"
        value = {"T": "true", "F": "false"}.get(text, text)
        options.values.setdefault(key.replace(".", "-"), value)
    name = given.classes[1] if len(given.classes) > 1 else ""
    if name and not name.startswith("content-"):
        options.values.setdefault("label", f"fig:{name}" if "fig-cap" in options.values else name)
