"""The directives that hold code."""

import re

from site_builder.book.cell_options import read_options
from site_builder.book.notebooks.reading import fenced
from site_builder.importing.blocks.cells import cell
from site_builder.importing.blocks.including import included_as_typed
from site_builder.importing.blocks.myst.reading import Directive
from site_builder.importing.context import Context
from site_builder.importing.source.settings import setting_in
from site_builder.importing.spelling import anchor_for, left_over
from site_builder.importing.text.inlines import convert_text

_PLACES_OF_OPTIONS = {
    "fig-cap": ("mystnb.figure.caption", "render.figure.caption", "caption"),
    "label": ("mystnb.figure.name", "render.figure.name", "label"),
    "fig-alt": ("mystnb.image.alt",),
}


def code_cell(context: Context, given: Directive) -> str:
    options = read_options(given.body)
    found = {name: given.text(*places) for name, places in _PLACES_OF_OPTIONS.items()}
    options.values = {name: text for name, text in found.items() if text} | options.values
    options.values["tags"] = [*re.findall(r"[\w-]+", given.text("tags")), *options.texts("tags")]
    if "label" in options.values and setting_in(given.options, "mystnb.figure", "render.figure"):
        options.values.setdefault("fig-cap", "")
    if "load" in given.options:
        options.code = included_as_typed(context, given.text("load"), given.line)
    language = given.argument or str(context.setting("kernelspec.language") or "python")
    return cell(context, language, options, given.line)


def code_block(context: Context, given: Directive) -> str:
    return _listing(context, given, given.body.strip("\n"), given.argument)


def literal_include(context: Context, given: Directive) -> str:
    if {"start-after", "end-before", "pyobject", "start-at", "end-at"} & given.options.keys():
        typed = f"{given.argument} {given.options}"
        return left_over(context, given.line, "including part of a file", typed)
    lines, chosen = included_as_typed(context, given.argument, given.line).split("\n"), []
    for part in re.findall(r"[\d-]+", given.text("lines") or "1-"):  # as in 1,3-5,9-
        first, dash, last = part.partition("-")
        chosen += lines[int(first or 1) - 1 : int((last or len(lines)) if dash else first)]
    language = given.text("language") or given.argument.rpartition(".")[2]
    return _listing(context, given, "\n".join(chosen), language)


def _listing(context: Context, given: Directive, code: str, language: str) -> str:
    caption = convert_text(context, given.text("caption", "filename"), given.line)
    mark = anchor_for(context, given.label, caption or "this code")
    return f"{mark}{caption}\n\n{fenced(code, language)}".strip("\n")
