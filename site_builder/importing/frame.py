"""What surrounds a page's text, in Markdown or a notebook: its front matter and its footnotes."""

import re
from typing import Any

from site_builder.importing.blocks.converting import convert_blocks
from site_builder.importing.context import Context, Import
from site_builder.importing.source.project import Page
from site_builder.importing.source.settings import as_list, people_in
from site_builder.importing.spelling import anchor
from site_builder.importing.text.inlines import convert_text

_LOOKS_LIKE_QUARTO = re.compile(
    r"(?m)^(?::::+ *(?:\{[.#]|callout)|```+ ?\{(?:python|r)\b|#\| )|\{\{<"
)
_LOOKS_LIKE_MYST = re.compile(r"(?m)^(?:```+|:::+)\{(?!python|r\b)[a-z]|^\([\w:.-]+\)=$")
_CHUNK = re.compile(r"(?m)^\s*```+ ?\{([a-z]+)")
_HTML_ANCHOR = re.compile(r"""<\w[^<>]*\b(?:id|name)=["']([^"']+)""")


def begin_page(whole: Import, page: Page, matter: dict[str, Any], text: str) -> Context:
    """Takes in what its front matter adds to the whole book."""
    is_quarto = _is_quarto(whole.project.family, page, text)
    context = Context(whole, page, matter, is_quarto, convert_blocks, page.source)
    context.has_title, context.is_numbered = bool(matter.get("title")), page.name != "index"
    languages = set(_CHUNK.findall(text.lower()))
    context.runs_only_python = "python" in languages and "r" not in languages
    if context.has_title:
        whole.top_headings.setdefault(page, [str(matter["title"])])
    whole.anchors.setdefault(page, set()).update(_HTML_ANCHOR.findall(text))
    for name in as_list(matter.get("bibliography")):
        if (path := context.path_of(str(name))) not in whole.bibliographies:
            whole.bibliographies.append(path)
    if isinstance(macros := matter.get("math"), dict):
        for name, tex in macros.items():
            whole.macros.setdefault(name, str(tex))
    if isinstance(label := matter.get("label"), str):
        context.define(label, "", str(matter.get("title") or page.name))
    return context


def _is_quarto(family: str, page: Page, text: str) -> bool:
    if family == "quarto" or page.source.suffix.lower() in (".qmd", ".rmd"):
        return True
    if family or _LOOKS_LIKE_MYST.search(text):
        return False
    return bool(_LOOKS_LIKE_QUARTO.search(text))


def front_matter(context: Context) -> str:
    page, matter, whole = context.page, context.matter, context.whole
    title = matter.get("title") or ("" if whole.top_headings.get(page) else page.title)
    settings = {
        "title": title and convert_text(context, str(title), 1),
        "description": matter.get("description"),
        "appendix": page.appendix and "true",
    }
    if context.has_cells and whole.runs:
        is_at_root = context.setting("project.execute-dir") == "project"
        folder = whole.place_of(whole.project.root if is_at_root else page.source.parent)
        whole.folders.add(folder)
        settings["folder"] = folder
    lines = [f"{name}: {_on_one_line(value)}\n" for name, value in settings.items() if value]
    return f"---\n{''.join(lines)}---" if lines else ""


def opening(context: Context) -> str:
    """What the source's theme shows of the front matter."""
    matter = context.matter
    authors = ", ".join(people_in(matter.get("author") or matter.get("authors")))
    said = [matter.get("subtitle"), authors, matter.get("date"), matter.get("abstract")]
    lines = [_on_one_line(each) for each in said if each and each not in ("today", "last-modified")]
    if keys := re.findall(r"@([^\s,]+)", str(matter.get("nocite", ""))):
        lines.append(f"\\nocite{{{','.join(keys)}}}")
    paragraphs = [convert_text(context, each, 1) for each in lines]
    if isinstance(name := matter.get("label"), str) and (target := context.target(name)):
        paragraphs.insert(0, anchor(target.label))
    return "\n\n".join(paragraphs)


def footnotes(context: Context) -> str:
    return "\n\n".join(f"[^note-{at}]: {text}" for at, text in enumerate(context.footnotes, 1))


def _on_one_line(value: object) -> str:
    return " ".join(str(value).split())
