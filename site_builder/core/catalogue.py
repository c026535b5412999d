"""Reads the catalogue of a book's language, with the book's own strings on top, and checks them."""

import contextlib
import functools
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from pycore.languages import FOLDER, PLACEHOLDER
from site_builder.core.problems import Problems, suggest
from site_builder.core.text import read_text

OWN_FOLDER = "languages"
ENGLISH_FILE = FOLDER / "en.toml"

Entry = str | dict[str, str]
"""A string, or its plural forms. Among those, "rules" names the language that chooses one."""


@dataclass(frozen=True)
class Catalogue:
    locale: str  # for numbers and dates, as both Babel and browsers know it
    entries: Mapping[str, Entry]  # by "section.name"
    untranslated: Sequence[str] = ()  # the keys that had to be taken from English
    own_files: Sequence[Path] = field(default=(), compare=False)


@functools.cache
def english() -> Catalogue:
    return Catalogue("en", _with_rules(_shipped("en"), "en"))


def load_catalogue(language: str, roots: Sequence[Path], problems: Problems) -> Catalogue:
    """`roots` are the folders of the book and its sources. The nearest book's string wins."""
    files: list[Path] = []

    def entries_in(tag: str) -> dict[str, Entry]:
        own = [path for root in roots for each in _fallbacks(tag) for path in _own(root, each)]
        files.extend(own)
        layers = [_checked(path, tag, problems) for path in own]
        layers += map(_shipped, _fallbacks(tag))
        return {key: entry for layer in reversed(layers) for key, entry in layer.items()}

    translated = entries_in(language)
    locale = _locale_of(language) if translated else "en"
    untranslated = [key for key in english().entries if key not in translated]
    borrowed = _with_rules(entries_in("en"), "en") if untranslated else {}
    return Catalogue(locale, borrowed | _with_rules(translated, locale), untranslated, files)


def shipped_languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def forms_of(entry: Entry) -> Mapping[str, str]:
    return {"other": entry} if isinstance(entry, str) else entry


def _fallbacks(tag: str) -> list[str]:
    """Such as zh-hans-cn, zh-hans and zh."""
    parts = re.split("[-_]", tag.lower())
    return ["-".join(parts[:count]) for count in range(len(parts), 0, -1)]


def _own(root: Path, tag: str) -> list[Path]:
    paths = sorted((root / OWN_FOLDER).glob("*.toml"))
    return [path for path in paths if _fallbacks(path.stem)[0] == tag]


@functools.cache
def _shipped(tag: str) -> dict[str, Entry]:
    path = FOLDER / f"{tag}.toml"
    return dict(_flattened(tomllib.loads(path.read_text("utf-8")))) if path.is_file() else {}


def _flattened(sections: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for section, table in sections.items():
        if isinstance(table, dict):
            yield from ((f"{section}.{name}", entry) for name, entry in table.items())
        else:
            yield section, table


def _with_rules(entries: Mapping[str, Entry], locale: str) -> dict[str, Entry]:
    return {
        key: entry if isinstance(entry, str) else entry | {"rules": locale}
        for key, entry in entries.items()
    }


def _locale_of(language: str) -> str:
    """The nearest that Unicode has rules for."""
    if language in shipped_languages():  # most builds then need not load Babel
        return language
    from babel import Locale, UnknownLocaleError

    for tag in _fallbacks(language):
        with contextlib.suppress(UnknownLocaleError, ValueError):
            found = Locale.parse(tag, sep="-")
            return "-".join(filter(None, [found.language, found.script, found.territory]))
    return "en"


def _checked(path: Path, language: str, problems: Problems) -> dict[str, Entry]:
    """The sound entries of a book's own file. The others are reported."""
    text = read_text(path, problems) or ""
    try:
        written = dict(_flattened(tomllib.loads(text)))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = int(place[1]) if place else len(text.splitlines())
        problems.add(path, line, f"this is not valid TOML: {error}; put each string in quotes")
        return {}
    faults = {key: _fault_of(key, entry, language) for key, entry in written.items()}
    for key, fault in faults.items():
        if fault:
            problems.add(path, _line_of(key, text), fault)
    return {key: entry for key, entry in written.items() if not faults[key]}


def _fault_of(key: str, entry: Any, language: str) -> str | None:
    known = _shipped("en")
    if key not in known:
        elsewhere = [each for each in known if each.partition(".")[2] == key.rpartition(".")[2]]
        otherwise = f"the strings are listed in {ENGLISH_FILE}"
        fix = f"did you mean '{elsewhere[0]}'?" if len(elsewhere) == 1 else otherwise
        return f"unknown string '{key}'; {suggest(key, known, fix)}"
    forms = entry if isinstance(entry, dict) else {"other": entry}
    if not all(isinstance(form, str) for form in forms.values()):
        return f"'{key}' cannot be {entry!r}; write its text in quotes"
    wanted = set(PLACEHOLDER.findall(forms_of(known[key])["other"]))
    if isinstance(entry, dict) and (fault := _fault_of_forms(entry, wanted, language)):
        return f"'{key}' {fault}"
    for category, form in forms.items():
        # "One result" need not show its number.
        optional = set() if category == "other" else {"count"}
        if fault := _fault_of_placeholders(form, wanted, optional):
            return f"'{key}' {fault}"
    return _fault_of_date(entry) if key == "format.date" else None


def _fault_of_forms(forms: Mapping[str, str], wanted: set[str], language: str) -> str | None:
    from babel import Locale

    if "count" not in wanted:
        return "depends on no count, so it has no plural forms; write one string"
    categories = {"other", *Locale.parse(_locale_of(language), sep="-").plural_form.tags}
    if unknown := sorted(forms.keys() - categories):
        return (
            f"has a form '{unknown[0]}' that this language lacks; {suggest(unknown[0], categories)}"
        )
    return None if "other" in forms else "lacks the form 'other', which every language has; add it"


def _fault_of_placeholders(text: str, wanted: set[str], optional: set[str]) -> str | None:
    given = set(PLACEHOLDER.findall(text))
    if unknown := sorted(given - wanted):
        braced = [f"{{{name}}}" for name in wanted]
        fix = suggest(f"{{{unknown[0]}}}", braced) if wanted else "it takes none, so remove it"
        return f"has no placeholder {{{unknown[0]}}}; {fix}"
    if lacking := sorted(wanted - given - optional):
        return f"lacks the placeholder {{{lacking[0]}}}; put it in, spelt as in English"
    return None


def _fault_of_date(pattern: str) -> str | None:
    from babel.dates import format_datetime

    try:
        format_datetime(datetime(2027, 2, 14), pattern, locale="en")
    except (KeyError, ValueError):
        return "'format.date' is no date pattern; write \"d MMMM y, HH:mm\", with any words in ' '"
    return None


def _line_of(key: str, text: str) -> int:
    section = ""
    for number, line in enumerate(text.split("\n"), 1):
        found = re.match(r"(\[?)([^=\]#]+)[=\]]", re.sub(r"""[\s"']""", "", line))
        if not found:
            continue
        name = found[2] if found[1] or not section else f"{section}.{found[2]}"
        section = name if found[1] else section
        if f"{name}.".startswith(f"{key}."):
            return number
    return 1
