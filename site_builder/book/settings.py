"""A book's folder and the settings in its book.toml."""

import contextlib
import hashlib
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from site_builder.core.catalogue import Catalogue, english, load_catalogue
from site_builder.core.problems import BuildFailed, Problem, Problems, suggest
from site_builder.core.resources import PACKAGED_BOOK
from site_builder.core.text import read_text, slug

ID_FILE = "book.id"
KEYS_FOLDER = "homework-keys"
TIME_LIMIT_SECONDS = 120


@dataclass(frozen=True)
class Book:
    root: Path
    title: str
    description: str = ""
    authors: tuple[str, ...] = ()
    language: str = "en"
    catalogue: Catalogue = field(default_factory=english, repr=False)  # the interface's strings
    macros: Mapping[str, str] = field(default_factory=dict)  # names keep their backslash
    accent: str | None = None
    css: tuple[str, ...] = ()  # paths from the book's folder
    url: str | None = None  # ends in a slash
    smart_quotes: bool = False
    id: str = ""  # keeps readers' progress apart from that of other books on the same host
    has_own_id: bool = False  # whether book.toml sets it
    publish: tuple[str, ...] = ()  # patterns for files that readers' code gets, needed or not
    time_limit: float = TIME_LIMIT_SECONDS
    bibliography: tuple[str, ...] = ()
    source: "Book | None" = None  # the book that this is an edition of
    chapters: tuple[str, ...] | None = None  # by name, if they are chosen
    withhold: tuple[str, ...] = ()  # the chapters that are homework
    shows_answers: bool = False  # even theirs
    also_homework: tuple[str, ...] = ()  # chapters that are being marked, withheld or not
    parts: Mapping[str, str] = field(default_factory=dict)  # title -> the chapter that opens it

    @property
    def lineage(self) -> tuple["Book", ...]:
        """This book, its source, and so on. Of files with the same path, the first wins."""
        return (self, *self.source.lineage) if self.source else (self,)

    @property
    def roots(self) -> list[Path]:
        return [book.root for book in self.lineage]

    def find(self, name: str) -> Path:
        """The file at this path from book.toml, own or borrowed. It may not exist."""
        paths = [root / name for root in self.roots]
        return next(filter(os.path.lexists, paths), paths[0])

    def owner_of(self, path: Path) -> "Book | None":
        owners = [book for book in self.lineage if path.is_relative_to(book.root)]
        return max(owners, key=lambda book: len(book.root.parts), default=None)

    def name_of(self, path: Path) -> str | None:
        """Its path from book.toml, if it is in this book or a source."""
        owner = self.owner_of(path)
        return path.relative_to(owner.root).as_posix() if owner else None

    def sim_files(self) -> dict[str, Path]:
        found = (path for root in reversed(self.roots) for path in root.glob("sims/[!_.]*.py"))
        return dict(sorted({path.stem: path for path in found}.items()))

    @property
    def settings_file(self) -> Path:
        return self.root / "book.toml"

    def line_of(self, setting: str) -> int:
        """The line of book.toml that holds a setting or a macro."""
        return _line_of(setting, self.settings_file.read_text(encoding="utf-8-sig"))


def _matches(pattern: str) -> Callable[[object], bool]:
    return lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value, re.S))


def _is_texts(value: object) -> bool:
    return all(isinstance(item, str) for item in (value if isinstance(value, list) else [value]))


def _is_table_of_text(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(tex, str) for tex in value.values())


def _is_color(value: object) -> bool:
    from PIL import ImageColor

    in_numbers = _matches(r"#([0-9a-fA-F]{3}){1,2}|(rgb|hsl|oklch)\([\d\s.,%/]+\)")
    return in_numbers(value) or str(value).lower() in ImageColor.colormap


_LOSES_BACKSLASH = re.compile(r"""[^=]*=\s*"(?:[^"\\]|\\.)*?\\[bfnrt][a-zA-Z]""")
_SETTINGS: dict[str, tuple[Callable[[object], bool], str]] = {
    "title": (_matches(r".*\S.*"), 'title = "My book"'),
    "description": (_matches(".*"), 'description = "What the book is about"'),
    "authors": (_is_texts, 'authors = ["A. Writer"]'),
    "language": (_matches(r"[a-zA-Z]{2,3}(-\w+)*"), 'language = "en-GB"'),
    "macros": (_is_table_of_text, r"a [macros] table of lines such as R = '\mathbb{R}'"),
    "accent": (_is_color, 'accent = "#0b6e99"'),
    "css": (_is_texts, 'css = ["book.css"]'),
    "url": (_matches(r"https?://[^\s/]+\S*"), 'url = "https://example.org/book/"'),
    "smart_quotes": (lambda value: isinstance(value, bool), "smart_quotes = true"),
    "id": (_matches(r"[\w-]+"), 'id = "my-book"'),
    "bibliography": (_is_texts, 'bibliography = "refs.bib"'),
    "extends": (_matches(r".*\S.*"), 'extends = "shrinkage"'),
    "chapters": (_is_texts, 'chapters = ["ridge", "homework"]'),
    "withhold": (_is_texts, 'withhold = ["homework"]'),
    "parts": (_is_table_of_text, 'a [parts] table of lines such as "First ideas" = "ridge"'),
    "publish": (_is_texts, 'publish = ["data/extra.csv", "lib/*.py"]'),
    "time_limit": (lambda value: isinstance(value, int | float) and value > 0, "time_limit = 600"),
}


def load_book(root: Path, problems: Problems | None = None) -> Book:
    """Read book.toml. Faulty settings are left out and added to `problems`, or else raised."""
    root = root.resolve()
    path = root / "book.toml"
    if not path.is_file():
        fix = 'create it with the line title = "My book", or run `shrinkage new DIR`'
        raise BuildFailed([Problem(path, 1, f"there is no book.toml here; {fix}")])
    found = Problems() if problems is None else problems
    book = _load(root, found, ())
    book = replace(book, catalogue=load_catalogue(book.language, book.roots, found))
    if problems is None:
        found.raise_if_any()
    return book


def source_folder(name: str, start: Path) -> Path:
    """Of the book that `extends` names."""
    folder = PACKAGED_BOOK if name.lower() == "shrinkage" else start / Path(name).expanduser()
    return (folder.parent if folder.name == "book.toml" else folder).resolve()


def _load(root: Path, problems: Problems, editions: tuple[Path, ...]) -> Book:
    settings = _read_settings(root / "book.toml", problems)
    title = settings.get("title", root.name)
    authors = _as_tuple(settings.get("authors", []))
    fingerprint = hashlib.sha256(repr((title, authors)).encode()).hexdigest()[:6]
    source = _source(Book(root, title), settings.get("extends"), problems, editions)
    inherited = source or Book(root, title)
    macros = {"\\" + name.lstrip("\\"): tex for name, tex in settings.get("macros", {}).items()}

    def joined(name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*getattr(inherited, name), *_as_tuple(settings.get(name, []))]))

    return Book(
        root=root,
        title=title,
        description=settings.get("description", ""),
        authors=authors,
        language=settings.get("language", inherited.language),
        macros={**inherited.macros, **macros},
        accent=settings.get("accent", inherited.accent),
        css=joined("css"),
        url=settings["url"].rstrip("/") + "/" if "url" in settings else None,
        smart_quotes=settings.get("smart_quotes", inherited.smart_quotes),
        id=settings.get("id") or _kept_id(root, problems) or f"{slug(title)}-{fingerprint}",
        has_own_id="id" in settings,
        publish=joined("publish"),
        time_limit=settings.get("time_limit", inherited.time_limit),
        bibliography=joined("bibliography"),
        source=source,
        chapters=_as_tuple(settings["chapters"]) if "chapters" in settings else None,
        withhold=joined("withhold"),
        parts=settings.get("parts", {}),
    )


def _source(
    book: Book, name: str | None, problems: Problems, editions: tuple[Path, ...]
) -> Book | None:
    if name is None:
        return None
    folder = source_folder(name, book.root)
    if folder in (book.root, *editions):
        fault = f"'{name}' leads back to this book, and books cannot extend each other; remove one"
    elif not (folder / "book.toml").is_file():
        fix = 'write "shrinkage", or the path of a folder with book.toml'
        fault = f"there is no book at '{name}'; {fix}"
    else:
        return _load(folder, problems, (book.root, *editions))
    # Without its source an edition would only give mistakes that follow from this one.
    raise BuildFailed([*problems, Problem(book.settings_file, book.line_of("extends"), fault)])


def keep_id(book: Book) -> None:
    """An id made from the title and authors must outlast a correction to them."""
    if not book.has_own_id and not (book.root / ID_FILE).exists():
        note = "# Readers' progress is stored under this name. Commit this file unchanged."
        # Sources that cannot be written to cannot be corrected either.
        with contextlib.suppress(OSError):
            (book.root / ID_FILE).write_text(f"{note}\n{book.id}\n", encoding="utf-8")


def _kept_id(root: Path, problems: Problems) -> str | None:
    if not (root / ID_FILE).exists():
        return None
    found = re.search(r"^[\w-]+$", read_text(root / ID_FILE, problems) or "", re.M)
    if not found:
        fix = 'restore it, or put id = "NAME" in book.toml'
        problems.add(root / ID_FILE, 1, f"this has lost the id that keys readers' progress; {fix}")
    return found[0] if found else None


def _read_settings(path: Path, problems: Problems) -> dict[str, Any]:
    text = read_text(path, problems)
    if text is None:
        return {}
    try:
        written = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        fix = "put text in quotes, and TeX in single quotes"
        line = int(place[1]) if place else len(text.splitlines())
        problems.add(path, line, f"this is not valid TOML: {error}; {fix}")
        return {}
    if "title" not in written:
        problems.add(path, 1, 'the book has no title; add the line title = "My book"')
    if isinstance(written.get("macros"), dict):
        _drop_faulty_macros(written["macros"], text, path, problems)
    settings = {}
    for name, value in written.items():
        line = _line_of(name, text)
        if name not in _SETTINGS:
            problems.add(path, line, f"unknown setting '{name}'; {suggest(name, _SETTINGS)}")
        elif not _SETTINGS[name][0](value):
            problems.add(path, line, f"'{name}' cannot be {value!r}; write {_SETTINGS[name][1]}")
        else:
            settings[name] = value
    return settings


def _drop_faulty_macros(macros: dict[str, Any], text: str, path: Path, problems: Problems) -> None:
    """Two slips that are valid TOML: a setting added at the end, and \\t read as a tab."""
    for name, tex in list(macros.items()):
        line = _line_of(name, text)
        if name in _SETTINGS and _SETTINGS[name][0](tex) and not re.search(r"[\\^_{]", str(tex)):
            problems.add(path, line, f"'{name}' is a setting, not a macro; move it above [macros]")
            del macros[name]
        elif _LOSES_BACKSLASH.match(text.split("\n")[line - 1]):
            problems.add(path, line, f"the macro '{name}' loses a backslash; use single quotes")


def _line_of(setting: str, text: str) -> int:
    name = re.escape(setting.lstrip("\\"))
    match = re.search(rf"""^[ \t]*\[*["']?\\*{name}["']?[ \t]*[=\].]""", text, re.M)
    return text.count("\n", 0, match.start()) + 1 if match else 1


def _as_tuple(value: str | list[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)
