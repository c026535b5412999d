"""Reads a book's BibTeX files. Only the entries that are cited are looked into."""

import functools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.book.context import Build
from site_builder.book.tex_text import UnknownCommand, words_of
from site_builder.core.problems import Problems
from site_builder.core.strings import say
from site_builder.core.text import read_text

_FIELDS = """title subtitle journal booktitle publisher school institution organization howpublished
edition volume number pages note"""
_SYNONYMS = {"journaltitle": "journal", "issue": "number", "maintitle": "booktitle"}
_OWN_FIELDS = ("title", "subtitle", "crossref", "xdata", "doi", "url", "ids")
_ENTRY = re.compile(r"@\s*\w+\s*[{(]\s*([^\s,{}]+)\s*,")
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command\*?\s*\{?|def\s*)(\\[a-zA-Z]+)\}?\s*(?:\[\d\]|(?:#\d)*)\s*"
    r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
)


class Entry(NamedTuple):
    key: str
    kind: str
    fields: dict[str, str]  # as written, by their names in lower case
    file: str
    line: int


class Work(NamedTuple):
    """Its text is Unicode, with its math still as TeX."""

    key: str
    kind: str
    surnames: list[str]  # with their particles, as in "van de Geer"
    initials: list[str]
    has_others: bool
    year: str
    fields: dict[str, str]
    file: str
    line: int


class Bibliography:
    """By key, in lower case. Where two files have the same key, the later wins."""

    def __init__(self, build: Build) -> None:
        self._build, self._macros = build, dict(build.book.macros)
        self.entries: dict[str, Entry] = {}
        self._rivals: dict[str, Entry] = {}  # other works that have taken the same key
        for name in reversed(build.book.bibliography):
            # An edition's refs.bib adds to its source's, or borrowed chapters would lose theirs.
            paths = [root / name for root in build.book.roots if (root / name).is_file()]
            if not paths:
                fault = f"the bibliography '{name}' does not exist; give its path from book.toml"
                build.problems.add(
                    build.book.settings_file, build.book.line_of("bibliography"), fault
                )
            for path in paths:
                text = read_text(path, build.problems) or ""
                read = functools.partial(read_bibtex, text, name, path, build.problems)
                entries, macros = build.cache.json("bibliography", [name, text], read) or ((), {})
                self._macros |= macros
                own: dict[str, Entry] = {}
                for entry in (Entry(*row) for row in entries):
                    first = own.setdefault(entry.key.lower(), entry)
                    if (
                        _identity(first) != _identity(entry)
                        and entry.key.lower() not in self.entries
                    ):
                        self._rivals[entry.key.lower()] = entry
                self.entries = own | self.entries
        self._works: dict[str, Work] = {}

    def __getitem__(self, key: str) -> Work:
        if (key := key.lower()) not in self._works:
            self._works[key] = self._work(self.entries[key])
            if rival := self._rivals.get(key):
                self._report(rival, "the key is that of an earlier work too; rename one")
        return self._works[key]

    def _inherited(self, entry: Entry) -> dict[str, str]:
        """With what it lacks from the entries that it names. A parent's title is the book's."""
        fields = dict(entry.fields)
        for key in f"{fields.get('xdata', '')},{fields.get('crossref', '')}".lower().split(","):
            if parent := self.entries.get(key.strip()):
                given = {
                    name: text for name, text in parent.fields.items() if name not in _OWN_FIELDS
                }
                if "title" in parent.fields and "journal" not in fields:
                    given.setdefault("booktitle", parent.fields["title"])
                fields = given | fields
            elif key.strip():
                self._report(
                    entry,
                    f"it takes fields from '{key.strip()}', which is not there; add that entry",
                )
        return fields

    def _report(self, entry: Entry, fault: str) -> None:
        self._build.problems.add(
            self._build.book.find(entry.file), entry.line, f"in '{entry.key}', {fault}"
        )

    def _work(self, entry: Entry) -> Work:
        def words(tex: str) -> str:
            try:
                return words_of(tex, self._macros)
            except UnknownCommand as unknown:
                fix = f"write its words, or put {unknown} = 'its words' under [macros] in book.toml"
                self._report(entry, f"the command \\{unknown} is not known; {fix}")
                return tex

        written = self._inherited(entry)
        listed = _people(written.get("author") or written.get("editor") or "")
        people = [person for person in listed if person != (["others"], [], [])]
        fields = {name: words(written[name]) for name in _FIELDS.split() if written.get(name)}
        for name in ("doi", "url"):
            if address := re.sub(r"\\url\b|[\\{}]", "", written.get(name, "")).strip():
                fields[name] = address
        if "eprint" in written and "url" not in fields and "arxiv" in str(written).lower():
            fields["url"] = f"https://arxiv.org/abs/{written['eprint']}"
        return Work(
            key=entry.key,
            kind=entry.kind,
            surnames=[words(" ".join(family)) for family, _, _ in people],
            initials=[
                " ".join([*_initials(map(words, given)), *map(words, suffix)])
                for _, given, suffix in people
            ],
            has_others=len(people) < len(listed),
            year=words(written.get("year") or written.get("date", "")[:4])
            or say("citation.no_date"),
            fields=fields,
            file=entry.file,
            line=entry.line,
        )


def _identity(entry: Entry) -> str:
    return re.sub(r"\W", "", entry.fields.get("title", "").lower() + entry.fields.get("year", ""))


def read_bibtex(
    text: str, name: str, path: Path, problems: Problems
) -> tuple[list[Entry], dict[str, str]] | None:
    """The entries, and the preamble's commands. Of a repeated field, the first counts."""
    from pybtex.database.input.bibtex import LowLevelParser, month_names

    # BibTeX itself takes an @ in a comment line for an entry, which nobody means.
    text = re.sub(r"(?m)^[ \t]*%.*", "", text)
    lines, line, position = dict[str, list[int]](), 1, 0
    for found in _ENTRY.finditer(text):
        line, position = line + text.count("\n", position, found.start()), found.start()
        lines.setdefault(found[1], []).append(line)
    errors: list[Any] = []
    entries, preamble = [], ""
    parser = LowLevelParser(text, handle_error=errors.append, macros=_Strings(month_names))
    for command, body in parser:
        if command.lower() == "preamble":
            preamble += "".join(body[0])
        elif command.lower() != "string" and body[0]:
            fields = {
                _SYNONYMS.get(key.lower(), key.lower()): " ".join("".join(value).split())
                for key, value in reversed(body[1])
            }
            entries.append(
                Entry(body[0], command.lower(), fields, name, (lines.get(body[0]) or [1]).pop(0))
            )
    for error in errors:
        words = re.sub(r" in line \d+", "", str(error))
        fault = f"this is not valid BibTeX: {words}; check its braces, commas and key"
        problems.add(path, getattr(error, "lineno", None) or 1, fault)
    return None if errors else (entries, dict(_DEFINITION.findall(preamble)))


class _Strings(dict[str, str]):
    """What @string has defined. Any other bare word, such as June, stands for itself."""

    def __getitem__(self, name: str) -> str:
        return self.get(name.lower(), name)

    def __setitem__(self, name: str, value: str) -> None:
        super().__setitem__(name.lower(), value)


def _people(written: str) -> list[tuple[list[str], list[str], list[str]]]:
    """Each one's family names, given names, and a suffix such as Jr."""
    import pybtex.errors
    from pybtex.bibtex.utils import split_name_list, split_tex_string
    from pybtex.database import Person

    people = []
    for name in filter(None, split_name_list(written)):
        pairs = (part.partition("=") for part in split_tex_string(name, ","))
        parts: Mapping[str, str] = {key.strip(): value.strip() for key, _, value in pairs if value}
        if "family" in parts:  # as biblatex can spell a name
            family = [parts[key] for key in ("prefix", "family") if key in parts]
            given = parts.get("given", "").strip("{}").split()
            people.append((family, given, parts.get("suffix", "").split()))
            continue
        with pybtex.errors.capture():  # Too many commas still leave a name.
            person = Person(name)
        given = person.first_names + person.middle_names
        people.append((person.prelast_names + person.last_names, given, person.lineage_names))
    return people


def _initials(names: Iterator[str]) -> Iterator[str]:
    for name in names:
        halves = name.split("-")
        yield "-".join(
            " ".join(f"{part[0]}." for part in half.split(".") if part) for half in halves
        )
