"""A notebook's cells as a chapter's Markdown, and where in the file each line of that came from."""

import json
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from site_builder.book.notebooks.cells import Cell, cells_of
from site_builder.book.notebooks.download import published_notebook
from site_builder.book.notebooks.outputs import PLOT, image_address, outputs_as_markdown
from site_builder.book.notebooks.tags import with_tags_closed
from site_builder.core.problems import Problems
from site_builder.core.strings import deferred

_RUNS = re.compile(r"(?is)---\n(?:.*?\n)?run: *(?:true|yes)\b")
_SEARCH_REACH = 20_000_000


@dataclass(frozen=True)
class Converted:
    text: str
    places: list[tuple[int, int]]  # for each line: its line in the file, and its cell's number
    download: str = ""


def read_notebook(raw: str, path: Path, problems: Problems) -> Converted:
    try:
        notebook = json.loads(raw)
    except json.JSONDecodeError as error:
        fix = "restore it, or save it again from Jupyter"
        problems.add(path, error.lineno, f"this notebook is damaged: {error.msg}; {fix}")
        return Converted("", [])
    try:
        return _converted(notebook, raw)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        problems.add(
            path, 1, f"this is not a notebook of format 4: {cause}; save it again from Jupyter"
        )
        return Converted("", [])


def language_of(notebook: Any) -> str:
    about = notebook.get("metadata", {})
    name = about.get("language_info", {}).get("name") or about.get("kernelspec", {}).get("language")
    return str(name or "python").lower()


def line_finder_in(raw: str) -> Callable[[str], int]:
    """Gives the line in the file of each line of the cells, asked in their order."""
    position, line = 0, 1

    def line_of(text: str) -> int:
        nonlocal position, line
        # Jupyter gives each line of a cell a line of the file, which starts with its text.
        start = json.dumps(text[:40], ensure_ascii=False)[:-1]
        if text and (found := raw.find(start, position, position + _SEARCH_REACH)) >= 0:
            position, line = found, line + raw.count("\n", position, found)
        return line

    return line_of


def _converted(notebook: Any, raw: str) -> Converted:
    cells, language, line_of = list(cells_of(notebook)), language_of(notebook), line_finder_in(raw)
    runs = bool(cells and _RUNS.match(cells[0].source.partition("\n---")[0]))
    lines: list[str] = []
    places: list[tuple[int, int]] = []
    for cell in cells:
        pieces = list(filter(None, _markdown_of(cell, language, runs=runs)))
        for text in ("\n\n".join(pieces) + "\n").split("\n") if pieces else ():
            lines.append(text)
            places.append((line_of(text if text in cell.source else ""), cell.number))
    download = published_notebook(cells, notebook.get("metadata", {}))
    return Converted("\n".join(lines), places, download)


def _markdown_of(cell: Cell, language: str, *, runs: bool) -> Iterator[str]:
    if cell.kind == "code":
        yield from _code(cell, language, runs=runs)
    elif cell.input == "hidden":
        return
    elif cell.kind == "markdown":
        text = with_tags_closed(_with_attachments(cell.source, cell.attachments))
        yield (
            _folded(deferred("callout.more"), [text])
            if cell.input == "folded" and text.strip()
            else text
        )
    elif cell.source.startswith("---"):  # front matter
        yield cell.source


def _code(cell: Cell, language: str, *, runs: bool) -> Iterator[str]:
    if runs and cell.input == cell.output == "shown" and not cell.options.is_off("eval"):
        # Only IPython knows these, and the page has its own way with plots and packages.
        code = re.sub(r"(?m)^[%!](?:matplotlib|config|pip)\b.*\n?", "", cell.source)
        yield fenced(code, "python run")
        return
    if cell.input != "hidden" and (code := fenced(cell.source, language)):
        title = cell.options.text("code-summary") or deferred("callout.code")
        yield _folded(title, [code]) if cell.input == "folded" else code
    outputs = list(_captioned(cell))
    yield from (
        [_folded(deferred("callout.output"), outputs)]
        if outputs and cell.output == "folded"
        else outputs
    )


def fenced(code: str, info: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return code.strip() and f"{fence}{info}\n{code.rstrip()}\n{fence}"


def _captioned(cell: Cell) -> Iterator[str]:
    options, label = cell.options, cell.options.text("label")
    outputs = list(filter(None, outputs_as_markdown(cell.outputs, options.text("fig-alt"))))
    identity = f" {{#{label}}}" if re.fullmatch(r"(?:fig|tbl)[-:][\w:.-]+", label) else ""
    plots = [each for each in outputs if each.startswith(PLOT)]
    captions = options.texts("fig-cap")
    if outputs and (options.texts("tbl-cap") or label.startswith("tbl")):
        yield _block(f"!!! table{identity}", [*outputs, options.text("tbl-cap") or "&nbsp;"])
    elif outputs and (captions or label.startswith("fig")):
        yield from (each for each in outputs if plots and each not in plots)
        groups = (
            [[plot] for plot in plots] if len(captions) == len(plots) > 1 else [plots or outputs]
        )
        for at, group in enumerate(groups):
            caption = captions[at] if len(groups) > 1 else " ".join(captions) or "&nbsp;"
            yield _block("!!! figure" + ("" if at else identity), [*group, caption])
    else:
        yield from (
            f'<figure class="figure">{each}</figure>' if each in plots else each for each in outputs
        )


def _folded(title: str, pieces: list[str]) -> str:
    return _block(f'??? note "{title}"', pieces)


def _block(opener: str, pieces: list[str]) -> str:
    return f"{opener}\n" + textwrap.indent("\n\n".join(pieces), "    ")


def _with_attachments(source: str, attachments: Any) -> str:
    def inlined(found: re.Match[str]) -> str:
        data = attachments.get(unquote(found[1])) or attachments.get(found[1]) or {}
        return image_address(data) or found[0]

    return re.sub(r"""attachment:([^)"'\n]+?)(?=\)|["']| ")""", inlined, source)
