"""A notebook of the source. It stays one, unless its own tool would have run it."""

import json
from functools import partial
from typing import Any

from site_builder.book.cell_options import read_options
from site_builder.book.notebooks.cells import cells_of, text_of
from site_builder.book.notebooks.outputs import ABSENT, outputs_as_markdown
from site_builder.book.notebooks.reading import fenced, language_of, line_finder_in
from site_builder.book.notebooks.tags import with_tags_closed
from site_builder.core.problems import Problems
from site_builder.importing import frame
from site_builder.importing.blocks.cells import option_lines, with_defaults
from site_builder.importing.blocks.converting import convert_blocks, tidy
from site_builder.importing.context import Context, Import
from site_builder.importing.source.project import Page
from site_builder.importing.source.settings import split_matter


def read(raw: str, page: Page, notes: Problems) -> Any:
    try:
        notebook = json.loads(raw)
        for cell in notebook["cells"]:
            cell["cell_type"], cell["source"] = str(cell["cell_type"]), text_of(cell["source"])
    except (KeyError, TypeError, ValueError):
        notes.add(page.source, 1, "this is no notebook of format 4; save it again from Jupyter")
        return None
    return notebook


def is_to_be_run(whole: Import, notebook: Any) -> bool:
    """Jupyter Book runs a notebook that was saved without its outputs."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    is_off = str(whole.project.setting("execute.execute_notebooks")).lower() in ("off", "false")
    runs = whole.runs and whole.project.family == "myst" and language_of(notebook) == "python"
    return runs and not is_off and bool(code) and not any(cell.get("outputs") for cell in code)


def as_myst(notebook: Any) -> str:
    pieces = []
    for cell in notebook["cells"]:
        kind, source, about = cell["cell_type"], cell["source"], cell.get("metadata", {})
        tags = list(about.get("tags", []))
        if about.get("jupyter", {}).get("source_hidden"):
            tags.append("remove-input")
        if kind == "code":
            pieces.append(fenced(f":tags: {tags}\n\n{source}", "{code-cell}"))
        elif "remove-cell" not in tags and (kind == "markdown" or source.startswith("---")):
            pieces.append(with_tags_closed(source))
    return "\n\n".join(pieces)


def convert(whole: Import, page: Page, notebook: Any, raw: str, notes: Problems) -> str:
    cells = notebook["cells"]
    matter: dict[str, Any] = {}
    if cells and cells[0]["cell_type"] != "code":
        matter, cells[0]["source"] = split_matter(cells[0]["source"], page.source, notes)
    prose = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    context, line_of = frame.begin_page(whole, page, matter, prose), line_finder_in(raw)
    for cell in cells:
        places = [line_of(text) for text in cell["source"].split("\n")]
        context.line_in_file = partial(_place_among, places)
        cell["source"] = _converted_source(context, cell).splitlines(keepends=True)
    _add_frame(context, notebook)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _place_among(places: list[int], line: int) -> int:
    return places[min(line, len(places)) - 1]


def _converted_source(context: Context, cell: Any) -> str:
    source: str = cell["source"]
    if cell["cell_type"] == "markdown":
        return tidy(convert_blocks(context, source, 1))
    if cell["cell_type"] == "code":
        options = read_options(source)
        cell.setdefault("metadata", {}).setdefault("tags", []).extend(options.texts("tags"))
        options.values = with_defaults(context, options)
        if context.whole.is_final and _needs_jupyter(cell):
            context.note(1, "this cell's output needs Jupyter to show it, and the page says so")
        return option_lines(context, options, 1) + options.code
    if source.strip():
        why = "Jupyter exports a raw cell only to the format that it names"
        context.note(1, f"{why}, so this is not shown")
    return source


def _needs_jupyter(cell: Any) -> bool:
    """Whether the page will say so, in place of one of its outputs."""
    try:
        (read,) = cells_of({"cells": [cell]})
        return ABSENT in outputs_as_markdown(read.outputs)
    except (AttributeError, KeyError, TypeError, ValueError):
        return False  # The build reports a damaged notebook.


def _add_frame(context: Context, notebook: Any) -> None:
    def cells(kind: str, source: str) -> list[Any]:
        return [{"cell_type": kind, "metadata": {}, "source": source}] if source else []

    above = cells("raw", frame.front_matter(context)) + cells("markdown", frame.opening(context))
    below = cells("markdown", frame.footnotes(context))
    notebook["cells"] = [*above, *notebook["cells"], *below]
    # From format 4.5 on every cell has an id, and before it none may.
    minor = notebook.setdefault("nbformat_minor", 4)
    if above or below or minor < 5:
        notebook["nbformat_minor"] = min(minor, 4)
        for cell in notebook["cells"]:
            cell.pop("id", None)
