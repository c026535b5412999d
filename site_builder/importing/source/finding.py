"""From the paths on the command line to a project, with each page named."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from site_builder.core.problems import CannotProceed, Problems
from site_builder.core.text import folded, read_text
from site_builder.importing.source.contents import add_listed_pages
from site_builder.importing.source.profiles import active_profiles, with_other_files
from site_builder.importing.source.project import Page, Project, is_page
from site_builder.importing.source.settings import read_any_yaml, read_yaml

_FRONT_PAGES = ("index", "intro", "readme")
_FAMILY_BY_FILE = {
    "_quarto.yml": "quarto",
    "_quarto.yaml": "quarto",
    "myst.yml": "myst",
    "_toc.yml": "myst",
}


def find_project(sources: list[Path], notes: Problems) -> Project:
    for path in sources:
        if not path.exists():
            raise CannotProceed(f"There is no {path}; name a project's folder, or some files.")
    paths = [path.resolve() for path in sources]
    file = _settings_file(paths[0]) if len(paths) == 1 else None
    project = _configured(file, notes) if file else _loose(paths)
    for page in project.pages:
        if not is_page(page.source):
            raise CannotProceed(f"{page.source} is no page; name .qmd, .Rmd, .md or .ipynb files.")
    if not project.pages:
        raise CannotProceed(f"{sources[0]} holds no .qmd, .Rmd, .md or .ipynb file.")
    _name_pages(project)
    return project


def _settings_file(path: Path) -> Path | None:
    """In that folder, or one level down, as a repository often has it."""
    folder = path.parent if path.name in (*_FAMILY_BY_FILE, "_config.yml") else path
    here = [folder / name for name in _FAMILY_BY_FILE]
    below = [file for name in _FAMILY_BY_FILE for file in sorted(folder.glob(f"*/{name}"))]
    return next(filter(Path.is_file, [*here, *below]), None)


def _loose(paths: list[Path]) -> Project:
    root = paths[0] if paths[0].is_dir() else paths[0].parent
    while not all(path.is_relative_to(root) for path in paths):
        root = root.parent
    project = Project(root)
    for path in paths:
        project.pages += map(Page, Project(path).possible_pages() if path.is_dir() else [path])
    return project


def _configured(file: Path, notes: Problems) -> Project:
    def read(name: str) -> dict[str, Any]:
        path = file.parent / name
        return read_yaml(read_text(path, notes) or "", path, 1, notes) if path.is_file() else {}

    settings = read("_config.yml") | read(file.name) | {"variables": read("_variables.yml")}
    project = Project(file.parent, _FAMILY_BY_FILE[file.name], settings)
    if project.family == "quarto":
        project.profiles = active_profiles(settings)
        project.settings = with_other_files(settings, project.profiles, read)
    if project.setting("html.extra_footer", "book.page-footer", "website.page-footer"):
        notes.add(file, 1, "the footer was left out; put any licence or credit from it in index.md")
    add_listed_pages(project, _toc_in(file.with_name("_toc.yml"), notes), file, notes)
    if not project.pages and not project.profiles and any(file.parent.glob("_quarto-*.y*ml")):
        # Taking every file could publish what only one profile is meant to show.
        raise CannotProceed(
            f"{file} lists no pages, and has no default profile; set QUARTO_PROFILE to the one "
            "to import, or name the files."
        )
    if not project.pages:
        project.pages += map(Page, project.possible_pages())
    elif project.setting("website") or project.setting("project.render"):
        # A website is all its pages, but those that no menu names may not be meant to be found.
        for path in set(project.possible_pages()) - {page.source for page in project.pages}:
            notes.add(path, 1, "no menu or contents names this page, so it was left out")
    return project


def _toc_in(path: Path, notes: Problems) -> dict[str, Any]:
    """Before Jupyter Book 0.11 it was a list, with the front page first."""
    toc = read_any_yaml(read_text(path, notes) or "", path, 1, notes) if path.is_file() else None
    if isinstance(toc, list):
        return {"root": None, "chapters": toc}
    return toc if isinstance(toc, dict) else {}


def _name_pages(project: Project) -> None:
    """Each keeps its name. Only where two have the same do their folders tell them apart."""
    first, pages = project.pages[0], project.pages
    is_front = first.source.stem.lower() in _FRONT_PAGES and first.source.suffix != ".ipynb"
    if is_front and project.family and len(pages) > 1:
        first.name, first.file, pages = "index", "index.md", pages[1:]
    counts = Counter(folded(page.source.stem) for page in pages)
    taken: set[str] = set()
    for number, page in enumerate(pages, 1):
        name = page.source.stem
        if counts[folded(name)] > 1 and page.source.is_relative_to(project.root):
            name = "-".join(page.source.relative_to(project.root).with_suffix("").parts)
        if re.fullmatch(r"[\d._ -]+[a-z]?", name):  # It would be taken for the chapter's number.
            name = f"page-{name}"
        while folded(name) in taken:
            name += "-2"
        taken.add(folded(name))
        suffix = ".ipynb" if page.source.suffix.lower() == ".ipynb" else ".md"
        page.name, page.file = name, f"chapters/{number:02}-{name}{suffix}"
