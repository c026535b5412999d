"""The files of the source that the book needs beside its pages."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from site_builder.importing.context import Import
from site_builder.importing.source.project import Page, Project, is_page

_TEXT_OR_MODULE = re.compile(r"""(?m)["']([^"'\n]{1,200})["']|^\s*(?:from|import) +(\w+)""")


def copy_materials(whole: Import, texts: dict[Page, str], book: Path) -> None:
    for folder in whole.folders:
        (book / folder).mkdir(parents=True, exist_ok=True)
    for path in {*whole.copied, *whole.bibliographies, *_used_by_code(whole.project, texts)}:
        copy = book / whole.place_of(path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _used_by_code(project: Project, texts: dict[Page, str]) -> list[Path]:
    """A path may be computed, so a project brings all its files. None is published for that."""
    running = [page for page, text in texts.items() if "python show\n" in text]
    if running and project.family:
        return [path for path in project.files() if not is_page(path)]
    return [path for page in running for path in _named_in(texts[page], page, project.root)]


def _named_in(text: str, page: Page, root: Path) -> Iterator[Path]:
    for quoted, module in _TEXT_OR_MODULE.findall(text):
        path = page.source.parent / (quoted or f"{module}.py")
        is_a_name = module or quoted.strip("./\\")
        if not is_a_name or not Path(os.path.normpath(path)).is_relative_to(root):
            continue
        if path.is_dir():
            yield from Project(path).files()
        elif path.is_file():
            yield path
