"""The whole import: the pages, the settings, the files that they use, and the notes."""

import json
import os
import re
import shutil
from pathlib import Path

from site_builder.book.bibliography import read_bibtex
from site_builder.core.problems import CannotProceed, Problem, Problems
from site_builder.core.text import read_text
from site_builder.importing.context import Import
from site_builder.importing.pages import convert_page, people_in
from site_builder.importing.project import PAGES, Page, Project, as_list, find_project
from site_builder.starter import frame_of_a_book, require_empty, write_book

NOTES_FILE = "import-notes.txt"
_TIME_LIMIT = 600
_QUOTED = re.compile(r"""["']([^"'\n]{1,200})["']|^\s*(?:from|import) +(\w+)""", re.M)


def import_book(
    sources: list[Path], folder: Path, *, runs: bool = True
) -> tuple[int, list[Problem]]:
    """How many pages there are, and what could not be carried over."""
    require_empty(folder)
    notes = Problems()
    project = find_project(sources, notes)
    if any(
        source.is_dir() and folder.resolve().is_relative_to(source.resolve()) for source in sources
    ):
        raise CannotProceed(
            f"{folder} is inside the source, which is left untouched; name a folder beside it."
        )
    whole = Import(project, notes, runs, macros=_macros(project))
    listed = as_list(
        project.setting(
            "bibliography",
            "bibtex_bibfiles",
            "project.bibliography",
            "sphinx.config.bibtex_bibfiles",
        )
    )
    whole.bibliographies = [project.root / str(name) for name in listed]
    if not listed and project.family == "myst":
        whole.bibliographies = [path for path in project.files() if path.suffix == ".bib"]
    for _ in range(2):
        for page in project.pages:
            convert_page(whole, page)
    _read_bibliographies(whole)
    whole.is_final = True
    texts = [convert_page(whole, page) for page in project.pages]
    files = frame_of_a_book() | {
        Path(page.file): text.encode() for page, text in zip(project.pages, texts, strict=True)
    }
    files[Path("book.toml")] = _settings(whole).encode()
    for path in whole.copied:
        if not path.is_relative_to(project.root):
            notes.add(path, 1, "a page uses this file from outside the project; it was copied")
    if found := sorted(set(notes)):
        lines = (f"{_from(project, each.file)}:{each.line}: {each.message}\n" for each in found)
        files[Path(NOTES_FILE)] = "".join(lines).encode()
    copied = (
        whole.copied
        | {*whole.bibliographies}
        | _used_by_code(project, [*zip(project.pages, texts, strict=True)])
    )
    write_book(folder, files)
    for text in texts:
        if named := re.match(r"(?s)---\n(?:[^\n]*\n){0,4}?folder: ([^\n]*)", text):
            (folder / named[1]).mkdir(parents=True, exist_ok=True)
    for path in copied:
        (copy := folder / whole.place_of(path)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return len(project.pages), found


def _from(project: Project, path: Path) -> str:
    return (
        path.relative_to(project.root) if path.is_relative_to(project.root) else Path(path.name)
    ).as_posix()


def _macros(project: Project) -> dict[str, str]:
    places = (
        "sphinx.config.mathjax3_config.tex.macros",
        "sphinx.config.mathjax_config.TeX.Macros",
        "project.math",
    )
    written = project.setting(*places) or {}
    return {"\\" + name.lstrip("\\"): str(as_list(tex)[0]) for name, tex in written.items()}


def _read_bibliographies(whole: Import) -> None:
    usable = []
    for path in whole.bibliographies:
        text = read_text(path, whole.notes)
        if text is not None and path.suffix.lower() not in (".bib", ".bibtex"):
            whole.notes.add(path, 1, "only BibTeX is read; export this bibliography as a .bib file")
        elif found := text is not None and read_bibtex(text, path.name, path, whole.notes):
            whole.keys |= {entry.key.lower() for entry in found[0]}
            usable.append(path)
    whole.bibliographies = usable


def _used_by_code(project: Project, pages: list[tuple[Page, str]]) -> set[Path]:
    """A path may be computed, so a project brings all its files. None is published for that."""
    running = [(page, text) for page, text in pages if "python show\n" in text]
    if running and project.family:
        return {path for path in project.files() if path.suffix.lower() not in PAGES}
    found: set[Path] = set()
    for page, text in running:
        for quoted, module in _QUOTED.findall(text):
            path = page.source.parent / (quoted or f"{module}.py")
            is_a_name = module or quoted.strip("./\\")
            if not is_a_name or not Path(os.path.normpath(path)).is_relative_to(project.root):
                continue
            if path.is_dir():
                found.update(Project(path, "").files())
            elif path.is_file():
                found.add(path)
    return found


def _settings(whole: Import) -> str:
    project = whole.project

    def line(name: str, value: object) -> str:
        return f"{name} = {json.dumps(value, ensure_ascii=False)}\n" if value else ""

    title = project.setting("book.title", "website.title", "project.title", "title")
    about = project.setting(
        "book.description", "website.description", "project.description", "description"
    )
    language = str(project.setting("lang", "sphinx.config.language") or "").replace("_", "-")
    text = line("title", " ".join(str(title or project.root.name or "Imported").split()))
    text += line("description", " ".join(str(about or "").split()))
    text += line("authors", people_in(project.setting("book.author", "author", "project.authors")))
    text += line("language", language) + line("id", "NEW-ID") + "smart_quotes = true\n"
    text += line("bibliography", [whole.place_of(path) for path in whole.bibliographies])
    text += line("time_limit", _TIME_LIMIT)
    parts = {}
    for page in project.pages:
        name = (
            next(iter(whole.top_headings.get(page, [])), page.name)
            if page.part == "?"
            else page.part
        )
        if name and page.name != "index":
            parts[json.dumps(name.strip(), ensure_ascii=False)] = page.name
    macros = {json.dumps(name[1:]): tex for name, tex in whole.macros.items()}
    for name, table in (("parts", parts), ("macros", macros)):
        text += f"\n[{name}]\n" + "".join(line(*pair) for pair in table.items()) if table else ""
    return text
