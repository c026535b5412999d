"""A project's pages in their order, and its settings, whichever tool it was made for."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from site_builder.core.problems import CannotProceed, Problems
from site_builder.core.text import folded, read_text

PAGES = (".qmd", ".rmd", ".md", ".ipynb")
_SETTINGS = {
    "_quarto.yml": "quarto",
    "_quarto.yaml": "quarto",
    "myst.yml": "myst",
    "_toc.yml": "myst",
}
_MADE = (
    "_book",
    "_site",
    "_build",
    "_freeze",
    "_extensions",
    "site_libs",
    "__pycache__",
    "node_modules",
)
_CHILDREN = ("parts", "chapters", "sections", "children", "contents", "menu", "subtrees", "entries")


@dataclass(eq=False)
class Page:
    source: Path
    title: str = ""  # as the contents give it
    part: str = ""  # the title of the part that it opens
    appendix: bool = False
    name: str = ""
    file: str = ""  # in the book


@dataclass
class Project:
    root: Path
    family: str  # quarto or myst, or nothing for loose files
    settings: dict[str, Any] = field(default_factory=dict)
    pages: list[Page] = field(default_factory=list)

    def setting(self, *paths: str) -> Any:
        return setting_in(self.settings, *paths)

    def files(self) -> Iterator[Path]:
        """All but those that are hidden, or that some tool made."""
        made = (*_MADE, self.setting("project.output-dir"))
        folders = [self.root]
        for folder in folders:  # grows as folders are met
            for path in sorted(folder.iterdir()):
                if path.name.startswith(".") or path.name in made or (path / "pyvenv.cfg").exists():
                    continue
                if path.is_dir() and not path.is_symlink():
                    folders.append(path)
                elif path.is_file():
                    yield path


def setting_in(settings: Any, *paths: str) -> Any:
    """The first of these that is set, each written as in book.title."""
    for path in paths:
        value = settings
        for key in path.split("."):
            value = value.get(key) if isinstance(value, Mapping) else None
        if value is not None:
            return value
    return None


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def read_yaml(text: str, path: Path, line: int, notes: Problems) -> dict[str, Any]:
    try:
        value = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        notes.add(
            path,
            line,
            f"these settings are not valid YAML, and were not used: {' '.join(str(error).split())}",
        )
        return {}
    return value if isinstance(value, dict) else {}


def find_project(sources: list[Path], notes: Problems) -> Project:
    if absent := next((path for path in sources if not path.exists()), None):
        raise CannotProceed(f"There is no {absent}; name a project's folder, or some files.")
    first = sources[0].resolve()
    first = first.parent if first.name in (*_SETTINGS, "_config.yml") else first
    nearby = [
        *map(first.joinpath, _SETTINGS),
        *(file for name in _SETTINGS for file in sorted(first.glob(f"*/{name}"))),
    ]
    if len(sources) == 1 and first.is_dir() and (file := next(filter(Path.is_file, nearby), None)):
        project = _configured(file, notes)
    else:
        files = [path.resolve() for path in sources]
        folders = [path if path.is_dir() else path.parent for path in files]
        root = next(
            each
            for each in (folders[0], *folders[0].parents)
            if all(f.is_relative_to(each) for f in folders)
        )
        project = Project(root, "")
        for path in files:
            project.pages += _every_page(Project(path, "")) if path.is_dir() else [Page(path)]
    if odd := next(
        (page for page in project.pages if page.source.suffix.lower() not in PAGES), None
    ):
        raise CannotProceed(f"{odd.source} is no page; name .qmd, .Rmd, .md or .ipynb files.")
    if not project.pages:
        raise CannotProceed(f"{sources[0]} holds no .qmd, .Rmd, .md or .ipynb file.")
    _name_pages(project)
    return project


def _configured(file: Path, notes: Problems) -> Project:
    def read(path: Path) -> dict[str, Any]:
        return read_yaml(read_text(path, notes) or "", path, 1, notes) if path.is_file() else {}

    project = Project(
        file.parent, _SETTINGS[file.name], read(file.with_name("_config.yml")) | read(file)
    )
    project.settings["variables"] = read(file.with_name("_variables.yml"))
    toc = read(file.with_name("_toc.yml"))
    listed = project.setting("book.chapters", "project.toc", "website.sidebar") or toc
    listed = listed or [
        project.setting("website.navbar.left"),
        project.setting("website.navbar.right"),
    ]
    reader = _Contents(project, file, notes)
    reader.add(listed, in_parts=not re.search(r"'(?:part|caption|section)':", str(listed)))
    first_appendix = len(project.pages)
    reader.add(project.setting("book.appendices"))
    for page in project.pages[first_appendix:]:
        page.appendix = True
    known = {page.source for page in project.pages}
    unlisted = [page for page in _every_page(project) if page.source not in known]
    if not project.pages or project.setting("website") or project.setting("project.render"):
        # A website is all its pages, but those that no menu names may not be meant to be found.
        for page in unlisted if project.pages else ():
            notes.add(page.source, 1, "no menu or contents names this page, so it was left out")
        project.pages = project.pages or unlisted
    return project


def _every_page(project: Project) -> list[Page]:
    """Of a notebook and the text that is paired with it, the notebook has the outputs."""
    files = [
        path
        for path in project.files()
        if path.suffix.lower() in PAGES
        and not any(part.startswith("_") for part in path.relative_to(project.root).parts)
        and not re.fullmatch(
            "readme|licen[cs]e|contributing|code.of.conduct|changelog", path.stem.lower()
        )
    ]
    files = [
        path for path in files if path.suffix == ".ipynb" or path.with_suffix(".ipynb") not in files
    ]
    return [
        Page(path)
        for path in sorted(
            files, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), str(path).lower())
        )
    ]


class _Contents:
    def __init__(self, project: Project, file: Path, notes: Problems) -> None:
        self.project, self.file, self.notes, self.part = project, file, notes, ""

    def add(self, entry: Any, *, in_parts: bool = False) -> None:
        """With `in_parts`, a page that has pages under it opens a part."""
        if isinstance(entry, list):
            for each in entry:
                self.add(each, in_parts=in_parts)
        elif isinstance(entry, str):
            self._add_pages(entry, "")
        elif isinstance(entry, Mapping):
            children = [entry[key] for key in _CHILDREN if entry.get(key)]
            file = setting_in(entry, "root", "file", "href", "glob", "pattern", "auto")
            title = str(setting_in(entry, "part", "caption", "section", "title", "text") or "")
            if title.lower().endswith(PAGES):
                file, title = title, ""
            opens_part = (
                children and "root" not in entry and (in_parts or not file or "part" in entry)
            )
            if opens_part and ("style" not in entry and "logo" not in entry):
                self.part = title or ("?" if file else "")
            if "url" in entry:
                self.notes.add(self.file, 1, f"the contents cannot link out, to {entry['url']}")
            self._add_pages(file if isinstance(file, str) else "", title if file else "")
            self.add(children, in_parts=in_parts and not (opens_part and file))

    def _add_pages(self, name: str, title: str) -> None:
        root, name = self.project.root, name.strip().lstrip("/")
        if not name or "://" in name or name == "---":
            return
        stem = name.removesuffix(".html")
        found = [path for end in ("", *PAGES, ".Rmd") if (path := root / f"{stem}{end}").is_file()][
            :1
        ]
        if "*" in name or (root / name).is_dir():
            found = found or [
                p.source
                for p in _every_page(self.project)
                if p.source.match(name)
                or p.source.is_relative_to(root / name)
                or p.source.with_suffix("").match(name)
            ]
        if not (found := [path.resolve() for path in found if path.suffix.lower() in PAGES]):
            lines = self.file.read_text("utf-8", "replace").partition(name)
            self.notes.add(
                self.file,
                lines[0].count("\n") + 1 if lines[1] else 1,
                f"the contents name '{name}', which is no page here",
            )
        for path in found:
            if all(page.source != path for page in self.project.pages):
                self.project.pages.append(Page(path, title, self.part))
                self.part = ""


def _name_pages(project: Project) -> None:
    """Each keeps its name. Only where two have the same do their folders tell them apart."""
    first, pages = project.pages[0], project.pages
    is_front = first.source.stem.lower() in ("index", "intro") and first.source.suffix != ".ipynb"
    if is_front and project.family and len(pages) > 1:
        first.name, first.file, pages = "index", "index.md", pages[1:]
    counts = Counter(folded(page.source.stem) for page in pages)
    taken: set[str] = set()
    for number, page in enumerate(pages, 1):
        name = page.source.stem
        if counts[folded(name)] > 1 and page.source.is_relative_to(project.root):
            name = "-".join(page.source.relative_to(project.root).with_suffix("").parts)
        name = "page-" + name if re.fullmatch(r"[\d._ -]+[a-z]?", name) else name
        while folded(name) in taken:
            name += "-2"
        taken.add(folded(page_name := name))
        suffix = ".ipynb" if page.source.suffix.lower() == ".ipynb" else ".md"
        page.name, page.file = page_name, f"chapters/{number:02}-{name}{suffix}"
