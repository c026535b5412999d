"""The whole import: the pages, the settings, the files that they use, and the notes."""

from pathlib import Path

from site_builder.core.problems import CannotProceed, Problem, Problems
from site_builder.importing.book_settings import bibliographies_of, book_toml, macros_of
from site_builder.importing.context import Import
from site_builder.importing.materials import copy_materials
from site_builder.importing.pages import convert_page
from site_builder.importing.source.finding import find_project
from site_builder.importing.source.project import Page, Project
from site_builder.importing.text.citations import read_bibliographies
from site_builder.starter import frame_of_a_book, require_empty, write_book

NOTES_FILE = "import-notes.txt"


def import_book(
    sources: list[Path], folder: Path, *, runs: bool = True
) -> tuple[int, list[Problem]]:
    """How many pages there are, and what could not be carried over."""
    require_empty(folder)
    notes = Problems()
    project = find_project(sources, notes)
    _require_outside(sources, folder)
    whole = Import(
        project, notes, runs, macros=macros_of(project), bibliographies=bibliographies_of(project)
    )
    texts = _converted_pages(whole)
    for path in whole.copied:
        if not path.is_relative_to(project.root):
            notes.add(path, 1, "a page uses this file from outside the project; it was copied")
    listed = sorted(set(notes))

    files = {page.file: text for page, text in texts.items()} | {"book.toml": book_toml(whole)}
    if listed:
        files[NOTES_FILE] = "".join(_line_of(note, project) for note in listed)
    written = {Path(name): text.encode() for name, text in files.items()}
    write_book(folder, frame_of_a_book() | written)
    copy_materials(whole, texts, folder)
    return len(project.pages), listed


def _require_outside(sources: list[Path], folder: Path) -> None:
    if any(each.is_dir() and folder.resolve().is_relative_to(each.resolve()) for each in sources):
        raise CannotProceed(
            f"{folder} is inside the source, which is left untouched; name a folder beside it."
        )


def _converted_pages(whole: Import) -> dict[Page, str]:
    """A label depends on all its page's headings, and a reference on every page's labels."""

    def convert_all() -> dict[Page, str]:
        return {page: convert_page(whole, page) for page in whole.project.pages}

    convert_all()
    whole.knows_headings = True
    convert_all()
    read_bibliographies(whole)
    whole.is_final = True
    return convert_all()


def _line_of(note: Problem, project: Project) -> str:
    is_inside = note.file.is_relative_to(project.root)
    file = note.file.relative_to(project.root).as_posix() if is_inside else note.file.name
    return f"{file}:{note.line}: {note.message}\n"
