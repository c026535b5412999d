"""One page of the source as a chapter: Markdown, or a notebook with its outputs."""

import json
import re
from functools import partial
from typing import Any

from site_builder.book.cell_options import read_options
from site_builder.book.notebooks.cells import text_of
from site_builder.book.notebooks.reading import fenced, language_of, line_finder_in
from site_builder.book.notebooks.tags import with_tags_closed
from site_builder.core.problems import Problems
from site_builder.core.text import read_text
from site_builder.importing.blocks import convert_blocks
from site_builder.importing.cells import option_lines, with_defaults
from site_builder.importing.context import Context, Import
from site_builder.importing.including import split_matter
from site_builder.importing.inlines import convert_text
from site_builder.importing.project import Page, as_list

_LOOKS_LIKE_QUARTO = re.compile(
    r"(?m)^(?::::+ *(?:\{[.#]|callout)|```+ ?\{(?:python|r)\b|#\| )|\{\{<"
)
_LOOKS_LIKE_MYST = re.compile(r"(?m)^(?:```+|:::+)\{(?!python|r\b)[a-z]|^\([\w:.-]+\)=$")


def convert_page(whole: Import, page: Page) -> str:
    notes = whole.notes if whole.is_final else Problems()
    text = read_text(page.source, notes)
    notebook = _notebook_in(text, page, notes) if page.source.suffix.lower() == ".ipynb" else None
    if notebook and _is_to_be_run(whole, notebook):
        page.file, text, notebook = page.file.replace(".ipynb", ".md"), _as_myst(notebook), None
    elif notebook:
        return _convert_notebook(whole, page, notebook, text or "", notes)
    elif text is None or page.file.endswith(".ipynb"):
        page.file = page.file.replace(".ipynb", ".md")
        text = "*This page could not be read.*"
    matter, text = split_matter(text, page.source, notes)
    context = _context(whole, page, matter, text)
    body = convert_blocks(context, with_tags_closed(text), 1)
    parts = _settings(context), _opening(context), body, _footnotes(context)
    return "\n\n".join(filter(None, (_tidy(part) for part in parts))) + "\n"


def _tidy(text: str) -> str:
    """Runs of blank lines are closed up, but not in code."""
    pattern = r"(?ms)(^[ >]*(`{3,}).*?^[ >]*\2$)|\n(?:[ \t]*\n){2,}"
    return re.sub(pattern, lambda found: found[1] or "\n\n", text).strip("\n")


def _context(whole: Import, page: Page, matter: dict[str, Any], text: str) -> Context:
    suffix, family = page.source.suffix.lower(), whole.project.family
    is_quarto = family == "quarto" or suffix in (".qmd", ".rmd")
    is_quarto |= (
        not family and bool(_LOOKS_LIKE_QUARTO.search(text)) and not _LOOKS_LIKE_MYST.search(text)
    )
    context = Context(whole, page, matter, is_quarto, convert_blocks, page.source)
    context.has_title, context.is_numbered = bool(matter.get("title")), page.name != "index"
    if context.has_title:
        whole.top_headings.setdefault(page, [str(matter["title"])])
    whole.anchors.setdefault(page, set()).update(
        re.findall(r"""<\w[^<>]*\b(?:id|name)=["']([^"']+)""", text)
    )
    for name in as_list(matter.get("bibliography")):
        if (path := context.path_of(str(name))) not in whole.bibliographies:
            whole.bibliographies.append(path)
    for name, tex in (
        (matter.get("math") or {}).items() if isinstance(matter.get("math"), dict) else ()
    ):
        whole.macros.setdefault(name, str(tex))
    if isinstance(label := matter.get("label"), str):
        context.define(label, "", str(matter.get("title") or page.name))
    return context


def _settings(context: Context) -> str:
    page, matter, whole = context.page, context.matter, context.whole
    title = matter.get("title") or ("" if whole.top_headings.get(page) else page.title)
    settings = {
        "title": title and convert_text(context, str(title), 1),
        "description": matter.get("description"),
        "appendix": page.appendix and "true",
    }
    if context.has_cells and whole.runs:
        is_at_root = context.setting("project.execute-dir") == "project"
        settings["folder"] = whole.place_of(
            whole.project.root if is_at_root else page.source.parent
        )
    lines = [
        f"{name}: {' '.join(str(value).split())}\n" for name, value in settings.items() if value
    ]
    return f"---\n{''.join(lines)}---" if lines else ""


def _opening(context: Context) -> str:
    """What the source's theme shows of the front matter."""
    matter = context.matter
    authors = ", ".join(people_in(matter.get("author") or matter.get("authors")))
    said = [matter.get("subtitle"), authors, matter.get("date"), matter.get("abstract")]
    lines = [
        " ".join(str(each).split())
        for each in said
        if each and str(each) not in ("today", "last-modified")
    ]
    if keys := re.findall(r"@([^\s,]+)", str(matter.get("nocite", ""))):
        lines.append(f"\\nocite{{{','.join(keys)}}}")
    label = isinstance(name := matter.get("label"), str) and context.target(name)
    mark = [f'<span id="{label.label}"></span>'] if label else []
    return "\n\n".join([*mark, *(convert_text(context, each, 1) for each in lines)])


def people_in(written: Any) -> list[str]:
    names = (each.get("name", "") if isinstance(each, dict) else each for each in as_list(written))
    return [
        " ".join(map(str, name.values())) if isinstance(name, dict) else str(name)
        for name in names
        if name
    ]


def _footnotes(context: Context) -> str:
    return "\n\n".join(f"[^note-{at}]: {text}" for at, text in enumerate(context.footnotes, 1))


def _notebook_in(text: str | None, page: Page, notes: Problems) -> Any:
    try:
        notebook = json.loads(text or "")
        if all(
            isinstance(cell["cell_type"], str) and text_of(cell["source"]) is not None
            for cell in notebook["cells"]
        ):
            return notebook
    except (KeyError, TypeError, ValueError):
        pass
    notes.add(page.source, 1, "this is no notebook of format 4; save it again from Jupyter")
    return None


def _is_to_be_run(whole: Import, notebook: Any) -> bool:
    """Jupyter Book runs a notebook that was saved without its outputs."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    is_off = str(whole.project.setting("execute.execute_notebooks")).lower() in ("off", "false")
    runs = whole.runs and whole.project.family == "myst" and language_of(notebook) == "python"
    return runs and not is_off and bool(code) and not any(cell.get("outputs") for cell in code)


def _as_myst(notebook: Any) -> str:
    pieces = []
    for cell in notebook["cells"]:
        source, about = text_of(cell["source"]), cell.get("metadata", {})
        tags = [
            *about.get("tags", []),
            *["remove-input"] * bool(about.get("jupyter", {}).get("source_hidden")),
        ]
        if cell["cell_type"] == "code":
            pieces.append(fenced(f":tags: {tags}\n\n{source}", "{code-cell}"))
        elif "remove-cell" not in tags and (
            cell["cell_type"] == "markdown" or source.startswith("---")
        ):
            pieces.append(with_tags_closed(source))
    return "\n\n".join(pieces)


def _convert_notebook(whole: Import, page: Page, notebook: Any, raw: str, notes: Problems) -> str:
    cells = notebook["cells"]
    sources = [text_of(cell["source"]) for cell in cells]
    matter: dict[str, Any] = {}
    if cells and cells[0]["cell_type"] != "code":
        matter, sources[0] = split_matter(sources[0], page.source, notes)
    prose = (
        text for text, cell in zip(sources, cells, strict=True) if cell["cell_type"] == "markdown"
    )
    context, line_of = _context(whole, page, matter, "\n".join(prose)), line_finder_in(raw)
    for cell, source in zip(cells, sources, strict=True):
        places = [line_of(text) for text in source.split("\n")]
        context.line_in_file = partial(_place_among, places)
        if cell["cell_type"] == "markdown":
            source = _tidy(convert_blocks(context, source, 1))
        elif cell["cell_type"] == "code":
            options = read_options(source)
            tags = options.texts("tags")
            options.values = with_defaults(context, options)
            cell.setdefault("metadata", {}).setdefault("tags", []).extend(tags)
            source = option_lines(context, options, 1) + options.code
            if "application/vnd." in str(
                [
                    [*each.get("data", ())]
                    for each in cell.get("outputs", ())
                    if not {"image/png", "text/html", "text/plain"} & each.get("data", {}).keys()
                ]
            ):
                context.note(1, "this cell's output needs Jupyter to show it, and the page says so")
        elif source.strip():
            context.note(
                1,
                "Jupyter exports a raw cell only to the format that it names, so this is not shown",
            )
        cell["source"] = source.splitlines(keepends=True)
    opening = [("raw", _settings(context)), ("markdown", _opening(context))]
    added = [
        [{"cell_type": kind, "metadata": {}, "source": text} for kind, text in each if text]
        for each in (opening, [("markdown", _footnotes(context))])
    ]
    notebook["cells"] = [*added[0], *cells, *added[1]]
    notebook["nbformat_minor"] = (
        min(notebook.get("nbformat_minor", 4), 4)
        if added != [[], []]
        else notebook.get("nbformat_minor", 4)
    )
    for cell in notebook["cells"] if notebook["nbformat_minor"] < 5 else ():
        cell.pop("id", None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _place_among(places: list[int], line: int) -> int:
    return places[min(line, len(places)) - 1]
