"""```python run: a cell that the reader can edit and run."""

import itertools
from html import escape
from typing import Any

from pycore.browser.cells import PLACE
from site_builder.book.reader.python import Ran
from site_builder.chapters.reader_code import (
    cell_html,
    check_block_imports,
    report_error,
    run_as_reader,
    series_of,
)
from site_builder.core import engine
from site_builder.markup.document import Document
from site_builder.markup.syntax.blocks import Block
from site_builder.sims.drawing import draw_view


def render_cell(doc: Document, block: Block) -> str:
    series = series_of(doc)
    if not check_block_imports(doc, block):
        series.has_failed = True
        return ""
    arguments = {"name": series.name, "cells": [*series.cells, block.text]}
    ran = run_as_reader(doc, block, "series:run", arguments)
    if not ran.has_crashed:
        series.cells.append(block.text)
    # After a cell has failed, the names that it did not set are no news.
    if not (series.has_failed and "\nNameError: " in ran.outcome["error"]):
        report_error(doc, block, ran, "this cell")
    series.has_failed |= bool(ran.outcome["error"])
    return cell_html(block.text, _output(doc, block, ran), ran.outcome.get("leaves", ""))


def _output(doc: Document, block: Block, ran: Ran) -> str:
    """As assets/src/cells/output.ts lays it out."""
    html = []
    for text, shown in itertools.zip_longest(ran.printed.split(PLACE), ran.outcome["shown"]):
        if text:
            # HTML would drop a first newline, and turn a carriage return into one.
            kept = "\n" * text.startswith("\n") + escape(text).replace("\r", "&#13;")
            html.append(f'<pre tabindex="0">{kept}</pre>')
        if shown:
            with doc.script.guarded(block.line, "show()"):
                html.append(_drawn(doc, block.line, shown))
    return "".join(html)


def _drawn(doc: Document, line: int, shown: dict[str, Any]) -> str:
    if shown["kind"] == "View":
        return draw_view(doc.build, shown["view"])
    if shown["kind"] == "Frame":
        return str(engine.call("figure", "frame", shown))
    source = doc.slot("image", line, f"data:{shown['media_type']};base64,{shown['base64']}")
    return str(engine.call("figure", "plot", shown | {"base64": ""}, source))


FENCES = {"run": render_cell}
