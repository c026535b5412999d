"""What is known of the whole import, and of the page that is being converted."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from site_builder.core.catalogue import Catalogue, load_catalogue
from site_builder.core.problems import Problems
from site_builder.core.text import slug
from site_builder.importing.attributes import Attributes
from site_builder.importing.source.project import Page, Project
from site_builder.importing.source.settings import setting_in

MATERIALS = "materials"


@dataclass(frozen=True)
class Target:
    page: Page
    label: str  # as the book has it
    noun: str  # such as "Figure"; nothing if it has no number to show
    words: str  # for a link to it


@dataclass
class Import:
    """It fills up as the pages are converted. Only the final pass makes notes."""

    project: Project
    notes: Problems
    runs: bool
    knows_headings: bool = False
    is_final: bool = False
    targets: dict[str, list[Target]] = field(default_factory=dict)  # by the source's label
    owners: dict[str, Page] = field(default_factory=dict)  # the first to want each of our labels
    anchors: dict[Page, set[str]] = field(default_factory=dict)
    definitions: dict[Page, set[str]] = field(default_factory=dict)  # of footnotes and links
    top_headings: dict[Page, list[str]] = field(default_factory=dict)
    self_numbered: set[Page] = field(default_factory=set)  # with numbers typed in their headings
    bibliographies: list[Path] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)  # of the works that can be cited
    macros: dict[str, str] = field(default_factory=dict)
    copied: set[Path] = field(default_factory=set)  # the files that pages show or link to
    folders: set[str] = field(default_factory=set)  # of the book, in which cells run

    @cached_property
    def catalogue(self) -> Catalogue:
        return load_catalogue(self.project.language or "en", (), Problems())

    def say(self, key: str, number: str = "") -> str:
        """Words that the source's tool would have supplied, in the source's language."""
        words = str(self.catalogue.entries[key]).replace(" ", "\xa0")
        return words.replace("{number}", number).strip()

    def title_of(self, page: Page) -> str:
        return next(iter(self.top_headings.get(page, [])), "")

    def place_of(self, path: Path) -> str:
        """Where a file of the source goes in the book."""
        inside = Path(os.path.relpath(path, self.project.root)).parts
        return Path(MATERIALS, *("outside" if part == ".." else part for part in inside)).as_posix()


@dataclass
class Context:
    whole: Import
    page: Page
    matter: dict[str, Any]
    is_quarto: bool
    convert: Callable[["Context", str, int], str]
    file: Path  # the page's, or one that it includes
    line_in_file: Callable[[int], int] = int
    macros: dict[str, str] = field(default_factory=dict)
    footnotes: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    runs_only_python: bool = False  # in the source, as Jupyter does and knitr does not
    has_cells: bool = False
    has_title: bool = False
    has_section: bool = False
    is_numbered: bool = True
    in_figure: bool = False
    depth: int = 0  # how deep in blocks that hold others
    includes: int = 0  # how deep in files that include others

    def inside(self, text: str, line: int) -> str:
        """The body of a block, converted."""
        self.depth += 1
        converted = self.convert(self, text, line)
        self.depth -= 1
        return converted.strip("\n")

    def note(self, line: int, message: str) -> None:
        if self.whole.is_final:
            self.whole.notes.add(self.file, self.line_in_file(line), message)

    def setting(self, *paths: str) -> Any:
        own = setting_in(self.matter, *paths)
        return self.whole.project.setting(*paths) if own is None else own

    def hides(self, given: Attributes) -> bool:
        """Whether Quarto leaves what has these attributes out of a web page."""
        if "hidden" in given.classes or "notes" in given.classes:
            return True
        holds = all(
            self._is_so(key.partition("-")[2], value) == key.startswith("when")
            for key, value in given.values.items()
            if key.startswith(("when-", "unless-"))
        )
        return ("content-hidden" if holds else "content-visible") in given.classes

    def _is_so(self, kind: str, value: str) -> bool:
        if kind == "profile":
            return value in self.whole.project.profiles
        if kind == "meta":
            return bool(self.setting(value))
        return kind == "format" and value.startswith("html")

    def define(self, name: str, noun: str, words: str, prefix: str = "", spelt: str = "") -> str:
        """Gives the label that the book has for it, which no other page's can clash with."""
        others = self.whole.targets.setdefault(name.strip().lower(), [])
        label = f"{prefix}:{spelt}" if spelt else re.sub(r"[^\w:.-]", "-", name.strip())
        if prefix and not re.match(f"{prefix}[-:]", label):
            label = f"{prefix}:{label}"
        owner = self.whole.owners.setdefault(label, self.page)
        if owner is not self.page or (others and others[0].page is not self.page):
            label += f"-{slug(self.page.name)}"
        while label in self.labels:
            label += "-2"
        self.labels.add(label)
        if not self.whole.is_final:
            target, known = Target(self.page, label, noun, words), [each.label for each in others]
            if label in known:  # from an earlier pass
                others[known.index(label)] = target
            else:
                others.append(target)
        return label

    def target(self, name: str, *, is_equation: bool = False) -> Target | None:
        """Sphinx keeps the labels of equations apart, so one may be a section's too."""

        def fit(each: Target) -> tuple[bool, bool]:
            return (each.noun == "Equation") == is_equation, each.page is self.page

        return max(self.whole.targets.get(name.strip().lower(), []), key=fit, default=None)

    def path_of(self, address: str) -> Path:
        """The source's file at that address, or else where it should have been."""
        name = unquote(re.split(r"[?#]", address)[0]).strip()
        root = self.whole.project.root
        starts = (
            [root] if name.startswith("/") else [self.page.source.parent, self.file.parent, root]
        )
        paths = [Path(os.path.normpath(start / name.lstrip("/"))) for start in starts]
        return next(filter(os.path.exists, paths), paths[0])
