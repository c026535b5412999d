"""One page of the source as a chapter: Markdown, or a notebook with its outputs."""

from site_builder.book.notebooks.tags import with_tags_closed
from site_builder.core.problems import Problems
from site_builder.core.text import read_text
from site_builder.importing import frame, notebooks
from site_builder.importing.blocks.converting import convert_blocks, tidy
from site_builder.importing.context import Import
from site_builder.importing.source.project import Page
from site_builder.importing.source.settings import split_matter

_UNREADABLE = "*This page could not be read.*"


def convert_page(whole: Import, page: Page) -> str:
    notes = whole.notes if whole.is_final else Problems()
    text = read_text(page.source, notes)
    if page.source.suffix.lower() == ".ipynb":
        notebook = notebooks.read(text or "", page, notes)
        if notebook and not notebooks.is_to_be_run(whole, notebook):
            return notebooks.convert(whole, page, notebook, text or "", notes)
        page.file = page.file.replace(".ipynb", ".md")
        text = notebooks.as_myst(notebook) if notebook else None
    matter, text = split_matter(_UNREADABLE if text is None else text, page.source, notes)
    context = frame.begin_page(whole, page, matter, text)
    body = convert_blocks(context, with_tags_closed(text), 1)
    parts = frame.front_matter(context), frame.opening(context), body, frame.footnotes(context)
    return "\n\n".join(filter(None, map(tidy, parts))) + "\n"
