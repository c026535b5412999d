"""Reads a chapter's file, and its front matter."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from site_builder.book.due import read_due
from site_builder.book.notebooks.reading import read_notebook
from site_builder.book.settings import Book
from site_builder.core.problems import Problems, suggest
from site_builder.core.text import read_text

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w-]+:.*\n(?:.*\n)*?)?)---[ \t]*(?:\n|$)")
_RESERVED = "[\x00\x02\x03\ufdd0-\ufdd3]"  # the renderer keeps these for its own marks
NOTEBOOK = ".ipynb"
_SETTINGS = ("appendix", "description", "due", "folder", "run", "title")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    page: str  # its site path
    text: str
    first_line: int = 1
    number: str = ""  # "3", or "B" for an appendix; empty if it has none
    title: str = ""
    description: str = ""
    appendix: bool = False
    part: str = ""  # the title of the part that it opens
    due: datetime | None = None
    is_homework: bool = False  # now, or before its answers were released
    withheld: bool = False  # whether its answers are
    folder: str = ""  # where its code runs, from book.toml
    download: str = field(default="", compare=False)  # a notebook, as readers may have it


def load_landing(book: Book, problems: Problems) -> Source:
    path = book.root / "index.md"
    if path.is_file():
        return read_source(path, "index", "index.html", problems)
    return Source(path, "index", "index.html", "")


def read_source(path: Path, name: str, page: str, problems: Problems) -> Source:
    text = re.sub(_RESERVED, "", read_text(path, problems) or "")
    download = ""
    if path.suffix.lower() == NOTEBOOK:
        converted = read_notebook(text, path, problems)
        text, download = re.sub(_RESERVED, "", converted.text), converted.download
        problems.relocate(path, converted.places)
    matter = _FRONT_MATTER.match(text)
    if not matter:
        return Source(path, name, page, text, download=download)
    settings = _read_settings(matter[1], path, problems)
    return Source(
        path,
        name,
        page,
        text[matter.end() :],
        first_line=1 + matter[0].count("\n"),
        title=settings.get("title", ""),
        description=settings.get("description", ""),
        due=read_due(settings["due"]) if "due" in settings else None,
        appendix=_TRUTH.get(settings.get("appendix", "").lower(), False),
        folder=settings.get("folder", ""),
        download=download,
    )


def _read_settings(matter: str, path: Path, problems: Problems) -> dict[str, str]:
    settings = {}
    for entry in re.finditer(r"^([^\s#].*?)(?::|$)(.*(?:\n[ \t]+.*)*)", matter, re.M):
        line = 2 + matter.count("\n", 0, entry.start())
        name, value = entry[1].lower(), " ".join(entry[2].split())
        value = re.sub(r"""^[>|]-? |^(["'])(.*)\1$""", r"\2", value)
        if name not in _SETTINGS:
            problems.add(path, line, f"unknown setting '{entry[1]}'; {suggest(name, _SETTINGS)}")
        elif name in ("appendix", "run") and value.lower() not in _TRUTH:
            problems.add(path, line, f"'{name}' cannot be '{value}'; write {name}: true")
        elif name == "run" and path.suffix.lower() != NOTEBOOK:
            problems.add(path, line, "'run' is for a notebook; write ```python run on each cell")
        elif name == "due" and not read_due(value):
            fix = "write due: 2027-02-14 17:00, and if you like a zone such as Europe/Berlin"
            problems.add(path, line, f"'{value}' is not one certain date; {fix}")
        else:
            settings[name] = value
    return settings
