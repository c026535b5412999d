"""Which files are a book's chapters, own or borrowed, and in which order."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from site_builder.book.settings import KEYS_FOLDER, Book
from site_builder.book.sources import NOTEBOOK, Source, read_source
from site_builder.core.problems import Problems, suggest
from site_builder.core.text import folded
from site_builder.core.tree import files_under

_NUMBER = re.compile(r"^\d+[a-z]?(\.\d+)*[-_. ]+(?=.)")
_ALL_NUMBER = re.compile(r"\d+[a-z]?([-_. ]\d{1,3}[a-z]?)*")
_MARKDOWN = (".md", ".markdown")
_OTHER_PROSE = (".adoc", ".docx", ".mdx", ".org", ".qmd", ".rmd", ".rst", ".tex", ".txt")


@dataclass
class Contents:
    chapters: list[Source] = field(default_factory=list)  # not yet numbered
    elsewhere: list[Source] = field(default_factory=list)  # not chosen, or replaced
    left_out: dict[Path, str] = field(default_factory=dict)  # of the book's own files, with why


def load_contents(book: Book, problems: Problems) -> Contents:
    contents = Contents()
    chosen, others = _choose(book, problems, contents.left_out)
    if not chosen and book.chapters is None:
        fix = "add a file such as chapters/01-start.md"
        fix += "".join(
            f"; {path.name} is left out: {why}" for path, why in contents.left_out.items()
        )
        problems.add(book.settings_file, 1, f"the book has no chapters; {fix}")
    known = {folded(chapter_name(path)) for path in [*chosen.values(), *others]}
    withheld = {_meant(book, "withhold", name, known, problems) for name in book.withhold}
    parts = {
        _meant(book, "parts", name, chosen, problems): title for title, name in book.parts.items()
    }
    for key, path in chosen.items():
        source = _read(path, problems)
        # Students' own numbers must stay on the page after the answers are released.
        has_keys = (book.root / KEYS_FOLDER / source.name).is_dir()
        was_set = source.due or has_keys
        is_still_open = source.due and source.due.timestamp() > time.time()
        if is_still_open and not (key in withheld or has_keys or book.shows_answers):
            fix = f'add "{source.name}" to withhold in book.toml, or remove its due date'
            problems.add(path, 1, f"this is not yet due, but its answers would be published; {fix}")
        contents.chapters.append(
            replace(
                source,
                part=parts.get(key, ""),
                is_homework=bool(key in withheld or was_set or source.name in book.also_homework),
                withheld=key in withheld and not book.shows_answers,
            )
        )
    contents.elsewhere = [_read(path, Problems()) for path in others]
    return contents


def chapter_name(path: Path) -> str:
    return path.stem if _ALL_NUMBER.fullmatch(path.stem) else _NUMBER.sub("", path.stem)


def _read(path: Path, problems: Problems) -> Source:
    return read_source(path, name := chapter_name(path), f"chapters/{name}.html", problems)


def _choose(
    book: Book, problems: Problems, left_out: dict[Path, str]
) -> tuple[dict[str, Path], list[Path]]:
    """The chapters' files by folded name, and the files of those that are not in the book."""
    borrowed, others = _choose(book.source, problems, {}) if book.source else ({}, [])
    own = _own_files(book.root / "chapters", problems, left_out)
    on_offer = {folded(chapter_name(path)): path for path in reversed(others)} | borrowed | own
    if book.chapters is not None:
        keys = [_meant(book, "chapters", name, on_offer, problems) for name in book.chapters]
        for key in {key for key in keys if key and keys.count(key) > 1}:
            problems.add(
                book.settings_file, book.line_of("chapters"), f"'{key}' is listed twice; keep one"
            )
        if not keys:
            problems.add(
                book.settings_file, book.line_of("chapters"), "this lists no chapter; name one"
            )
    elif book.source and book.source.chapters is not None:
        keys = [*borrowed, *own]
    else:  # a file that replaces another takes its place too
        keys = sorted(borrowed | own, key=lambda key: _natural_order((own | borrowed)[key]))
    chosen = {key: on_offer[key] for key in keys if key}
    left_out |= {
        path: "'chapters' in book.toml does not list it"
        for key, path in own.items()
        if key not in chosen
    }
    taken = set(chosen.values())
    return chosen, [
        path for path in [*own.values(), *borrowed.values(), *others] if path not in taken
    ]


def _meant(
    book: Book, setting: str, name: str, known: Mapping[str, object] | set[str], problems: Problems
) -> str:
    """A chapter may be named by its file too. Nothing, if there is no such chapter."""
    file = Path(name if name.lower().endswith((*_MARKDOWN, NOTEBOOK)) else f"{name}.md")
    for key in (folded(name), folded(chapter_name(file))):
        if key in known:
            return key
    line = book.line_of(setting)
    lines = book.settings_file.read_text(encoding="utf-8-sig").split("\n")[line - 1 :]
    line += next((at for at, text in enumerate(lines) if f'"{name}"' in text), 0)
    problems.add(book.settings_file, line, f"unknown chapter '{name}'; {suggest(name, known)}")
    return ""


def _own_files(folder: Path, problems: Problems, left_out: dict[Path, str]) -> dict[str, Path]:
    files = sorted(files_under(folder), key=_natural_order)
    left_out |= {path: why for path in files if (why := _why_no_chapter(path.relative_to(folder)))}
    candidates = [path for path in files if path not in left_out]
    in_markdown = {
        folded(chapter_name(path)) for path in candidates if path.suffix.lower() != NOTEBOOK
    }
    found: dict[str, Path] = {}
    for path in candidates:
        name, is_notebook = chapter_name(path), path.suffix.lower() == NOTEBOOK
        if is_notebook and (folded(name) in in_markdown or path.parent != folder):
            left_out[path] = "it is in a subfolder, or a Markdown chapter has its name"
        elif path.parent != folder:
            fix = "move it up into chapters/, or start its name with _ to leave it out"
            problems.add(path, 1, f"a chapter cannot be in a subfolder; {fix}")
        elif (earlier := found.setdefault(folded(name), path)) != path:
            clash = f"this and {earlier.name} would both be chapters/{chapter_name(earlier)}.html"
            problems.add(path, 1, f"{clash}; rename one")
    return found


def _why_no_chapter(name: Path) -> str | None:
    """Why this path from chapters/ is left out, if it is."""
    suffixes = [suffix.lower() for suffix in name.suffixes] or [""]
    if name.name.startswith(("~$", "#")) or name.name.endswith("~"):
        return "it is an editor's lock or backup"
    if any(part.startswith("_") for part in name.parts):
        return "its name starts with _"
    if name.name.partition(".")[0].lower() == "readme":
        return "a README is no chapter; put a number before its name to make it one"
    if suffixes[-1] in (*_MARKDOWN, NOTEBOOK):
        return None
    if suffixes[-1] in _OTHER_PROSE or not set(suffixes).isdisjoint(_MARKDOWN):
        return "a chapter is Markdown or a notebook, and its name ends in .md or .ipynb"
    return "no page uses it"


def _natural_order(path: Path) -> tuple[str, str]:
    """File-name order, with 9 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.lower()), path.name
