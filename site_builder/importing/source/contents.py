"""A project's table of contents, in any of the shapes that Quarto, Jupyter Book and MyST allow."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from site_builder.core.problems import Problems
from site_builder.importing.source.project import PAGES, Page, Project, is_page
from site_builder.importing.source.settings import setting_in

_CHILDREN = ("parts", "chapters", "sections", "children", "contents", "menu", "subtrees", "entries")


def add_listed_pages(project: Project, toc: dict[str, Any], file: Path, notes: Problems) -> None:
    """`toc` is what _toc.yml says, if there is one. Notes are about `file`."""
    listed = (
        project.setting("book.chapters", "project.toc", "website.sidebar")
        or toc
        or [project.setting("website.navbar.left"), project.setting("website.navbar.right")]
    )
    names_its_parts = re.search(r"'(?:part|caption|section)':", str(listed))
    reader = _Reader(project, file, notes)
    reader.add(listed, parents_are_parts=not names_its_parts)
    first_appendix = len(project.pages)
    reader.add(project.setting("book.appendices"))
    for page in project.pages[first_appendix:]:
        page.appendix = True


class _Reader:
    def __init__(self, project: Project, file: Path, notes: Problems) -> None:
        self.project, self.file, self.notes = project, file, notes
        self.part: str | None = None  # that the next page opens

    def add(self, entry: Any, *, parents_are_parts: bool = False) -> None:
        if isinstance(entry, list):
            for each in entry:
                self.add(each, parents_are_parts=parents_are_parts)
        elif isinstance(entry, str):
            self._add_pages(entry, "")
        elif isinstance(entry, Mapping):
            self._add_branch(entry, parents_are_parts=parents_are_parts)

    def _add_branch(self, entry: Mapping[str, Any], *, parents_are_parts: bool) -> None:
        children = [entry[key] for key in _CHILDREN if entry.get(key)]
        file = setting_in(entry, "root", "file", "href", "glob", "pattern", "auto")
        title = str(setting_in(entry, "part", "caption", "section", "title", "text") or "")
        if title.lower().endswith(PAGES):  # Quarto's part may be a page.
            file, title = title, ""
        opens_part = (
            children and "root" not in entry and (parents_are_parts or not file or "part" in entry)
        )
        is_whole_sidebar = "style" in entry or "logo" in entry
        if opens_part and not is_whole_sidebar:
            self.part = title if title or file else None
        if "url" in entry:
            self.notes.add(self.file, 1, f"the contents cannot link out, to {entry['url']}")
        if isinstance(file, str):
            self._add_pages(file, title)
        self.add(children, parents_are_parts=parents_are_parts and not (opens_part and file))

    def _add_pages(self, name: str, title: str) -> None:
        name = name.strip().lstrip("/")
        if not name or "://" in name or name == "---":
            return
        found = [path.resolve() for path in self._files_named(name) if is_page(path)]
        if not found:
            above, is_there, _ = self.file.read_text("utf-8", "replace").partition(name)
            line = above.count("\n") + 1 if is_there else 1
            self.notes.add(self.file, line, f"the contents name '{name}', which is no page here")
        for path in found:
            if all(page.source != path for page in self.project.pages):
                self.project.pages.append(Page(path, title, self.part))
                self.part = None

    def _files_named(self, name: str) -> list[Path]:
        """It is a file, with or without its suffix, or else a folder or a pattern."""
        root = self.project.root
        for suffix in ("", *PAGES, ".Rmd"):
            if (path := root / (name.removesuffix(".html") + suffix)).is_file():
                return [path]
        if "*" not in name and not (root / name).is_dir():
            return []
        return [
            path
            for path in self.project.possible_pages()
            if path.match(name)
            or path.with_suffix("").match(name)
            or path.is_relative_to(root / name)
        ]
