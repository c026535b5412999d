"""The directives for pictures and tables."""

import csv
import re
import textwrap

from site_builder.importing.blocks.including import included_as_typed
from site_builder.importing.blocks.myst.reading import Directive
from site_builder.importing.blocks.tables import pipe_table
from site_builder.importing.context import Context
from site_builder.importing.spelling import anchor_for, numbered
from site_builder.importing.text.inlines import convert_text
from site_builder.importing.text.references import image


def figure(context: Context, given: Directive) -> str:
    caption, _, legend = given.body.strip().partition("\n\n")
    alt = given.text("alt") or re.sub(r"[$*`\\]", "", caption)
    width, is_centred = given.text("width"), given.text("align") not in ("left", "right")
    shown = image(context, given.argument, alt, given.line, width, is_centred=is_centred)
    if given.name == "image" or not (given.label or caption):
        return anchor_for(context, given.label, "this picture") + shown
    if not given.argument:  # Its body holds several pictures.
        *pictures, caption = given.body.strip().split("\n\n")
        shown, legend = context.inside("\n\n".join(pictures), given.body_line), ""
    words = convert_text(context, caption, given.body_line)
    whole = numbered(context, "figure", shown, words, given.label)
    return f"{whole}\n\n{context.inside(legend, given.body_line)}"


def table(context: Context, given: Directive) -> str:
    return _captioned(context, given, given.body)


def list_table(context: Context, given: Directive) -> str:
    items = re.split(r"(?m)^[*-](?=\s)", textwrap.dedent(given.body))[1:]
    rows = [re.split(r"(?m)^ {1,4}[*-](?=\s|$)", item)[1:] for item in items]
    return _of_rows(context, given, rows)


def csv_table(context: Context, given: Directive) -> str:
    text = given.body
    if "file" in given.options:
        text = included_as_typed(context, given.text("file"), given.line)
    lines = f"{given.text('header')}\n{text.strip()}".strip().split("\n")
    return _of_rows(context, given, list(csv.reader(lines, skipinitialspace=True)))


def _of_rows(context: Context, given: Directive, rows: list[list[str]]) -> str:
    has_header = rows and (given.text("header") or given.text("header-rows").strip("0"))
    text = pipe_table(rows[0], rows[1:]) if has_header else pipe_table([""], rows)
    return _captioned(context, given, text)


def _captioned(context: Context, given: Directive, text: str) -> str:
    inside = context.inside(text, given.body_line)
    if not (given.label or given.argument):
        return inside
    caption = convert_text(context, given.argument, given.line)
    return numbered(context, "table", inside, caption, given.label)
