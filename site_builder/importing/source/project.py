"""A project and its pages, whichever tool it was made for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from site_builder.importing.source.settings import setting_in

PAGES = (".qmd", ".rmd", ".md", ".ipynb")
_MADE_BY_TOOLS = "_book _site _build _freeze _extensions site_libs __pycache__ node_modules"
_ABOUT_THE_REPOSITORY = re.compile("(?i)readme|licen[cs]e|contributing|code.of.conduct|changelog")


@dataclass(eq=False)
class Page:
    source: Path
    title: str = ""  # as the contents give it
    part: str | None = None  # the title of the part that it opens; if empty, the page's own
    appendix: bool = False
    name: str = ""
    file: str = ""  # in the book


@dataclass
class Project:
    root: Path
    family: str = ""  # quarto or myst, or nothing for loose files
    settings: dict[str, Any] = field(default_factory=dict)
    pages: list[Page] = field(default_factory=list)
    profiles: list[str] = field(default_factory=list)  # those of Quarto's that are in force

    def setting(self, *paths: str) -> Any:
        return setting_in(self.settings, *paths)

    @property
    def language(self) -> str:
        written = self.setting("format.html.lang", "lang", "sphinx.config.language")
        return str(written or "").replace("_", "-")

    def files(self) -> Iterator[Path]:
        """All but those that are hidden, or that some tool made."""
        made = (*_MADE_BY_TOOLS.split(), self.setting("project.output-dir"))
        folders = [self.root]
        for folder in folders:  # grows as folders are met
            for path in sorted(folder.iterdir()):
                if path.name.startswith(".") or path.name in made or (path / "pyvenv.cfg").exists():
                    continue
                if path.is_dir() and not path.is_symlink():
                    folders.append(path)
                elif path.is_file():
                    yield path

    def possible_pages(self) -> list[Path]:
        """Of a notebook and the text that is paired with it, the notebook has the outputs."""
        files = [
            path
            for path in self.files()
            if is_page(path)
            and not any(part.startswith("_") for part in path.relative_to(self.root).parts)
            and not _ABOUT_THE_REPOSITORY.fullmatch(path.stem)
        ]
        unpaired = (
            path
            for path in files
            if path.suffix == ".ipynb" or path.with_suffix(".ipynb") not in files
        )
        return sorted(unpaired, key=_with_numbers_in_order)


def is_page(path: Path) -> bool:
    return path.suffix.lower() in PAGES


def _with_numbers_in_order(path: Path) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), str(path).lower())
