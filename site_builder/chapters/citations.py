"""Citations as author and year, and the lists of the works cited."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from site_builder.book.bibliography import Bibliography, Work
from site_builder.book.context import Build
from site_builder.book.files import BadAddress
from site_builder.book.tex_text import LINK
from site_builder.chapters.render import Draft
from site_builder.core.problems import suggest
from site_builder.core.strings import listed, phrases, say, say_html
from site_builder.markup.rendered import Slot
from site_builder.markup.syntax.citations import Cited

Typeset = Callable[[str, Path, int], str]  # text with formulas, and where it was written

_STAND_ALONE = ("book", "booklet", "manual", "phdthesis", "mastersthesis", "thesis", "proceedings")


class Citations:
    def __init__(self, build: Build, drafts: Sequence[Draft], typeset: Typeset) -> None:
        self._has_bibliography = bool(build.book.bibliography)
        before = len(build.problems)
        self._works = Bibliography(build)
        self._is_damaged = len(build.problems) > before
        self._typeset, self._find = typeset, build.book.find
        self.all = self.cited_in(drafts)
        self._years = dict(_distinct_years(self.all))

    def cited_in(self, drafts: Iterable[Draft]) -> list[Work]:
        """In the order of a list of references."""
        slots = (slot for draft in drafts for slot in draft.slots_of("citation"))
        keys = {each.key.lower() for slot in slots for each in _read(slot)[0]}
        known = self._works.entries.keys()
        return sorted(
            (self._works[key] for key in (known if "*" in keys else keys & known)), key=_order
        )

    def citation(self, slot: Slot, listed_at: str) -> str:
        """`listed_at` is the address of the page that lists the work."""
        cited, form = _read(slot)
        unknown = [each.key for each in cited if each.key.lower() not in self._works.entries]
        if form == "unseen" and set(unknown) <= {"*"}:
            return ""
        # A bare @name with no year in it is someone's handle, or a decorator.
        if unknown and (
            self._is_damaged or not re.search(r"^[\[\\]|^-?@(?:\{|\S*\d\d)", slot.text)
        ):
            return escape(slot.text)
        if unknown and not self._has_bibliography:
            fix = 'put bibliography = "refs.bib" in book.toml, or write \\@ for a plain @'
            raise BadAddress(f"this cites '{unknown[0]}', but the book has no bibliography; {fix}")
        if unknown:
            fix = suggest(
                unknown[0], (each.key for each in self._works.entries.values()), "add it there"
            )
            raise BadAddress(f"the bibliography has no '{unknown[0]}'; {fix}")
        links = "; ".join(self._link(each, form, listed_at) for each in cited)
        return f'<span class="citation">{f"({links})" if form == "brackets" else links}</span>'

    def listing(self, works: Sequence[Work]) -> str:
        items = (f'<li id="{_anchor(work)}">{self._entry(work)}</li>' for work in works)
        return f'<ul class="works">{"".join(items)}</ul>'

    def _link(self, cited: Cited, form: str, listed_at: str) -> str:
        work = self._works[cited.key]
        who, year, after = escape(_who(work)), escape(self._years[work.key]), escape(cited.after)
        words = year if cited.year_only or form == "year" else f"{who}, {year}"
        if form in ("sentence", "author"):
            words, after = (f"{who} ({year}{after})", "") if form == "sentence" else (who, after)
        link = (
            f'<a class="cite" role="doc-biblioref" href="{listed_at}#{_anchor(work)}">{words}</a>'
        )
        return f"{escape(cited.before)} {link}{after}".lstrip()

    def _html(self, text: str, work: Work) -> str:
        def typeset(words: str) -> str:
            return self._typeset(words, self._find(work.file), work.line)

        first, *rest = LINK.split(text)
        pieces = [typeset(first)]
        for address, words, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            pieces += [
                _linked(address, escape(words) if words == address else typeset(words)),
                typeset(after),
            ]
        return "".join(pieces)

    def _entry(self, work: Work) -> str:
        fields = {
            name: self._html(text, work)
            for name, text in work.fields.items()
            if name not in ("doi", "url")
        }
        names = [
            ", ".join(filter(None, name)) for name in zip(work.surnames, work.initials, strict=True)
        ]
        who = listed(names)
        if work.has_others:
            who = say("citation.and_others", names=say("format.comma").join(names))
        title = ": ".join(fields[name] for name in ("title", "subtitle") if name in fields)
        holder = fields.get("journal") or fields.get("booktitle")
        issue = fields.get("volume", "") + (f"({fields['number']})" if "number" in fields else "")
        place = [" ".join(filter(None, [holder and f"<i>{holder}</i>", issue]))]
        place.append(re.sub(r"(?<=\d) ?- ?(?=\d)", "–", fields.get("pages", "")))
        sentences = [
            f"{escape(who)} ({escape(self._years[work.key])})".lstrip(),
            f"<i>{title}</i>" if work.kind in _STAND_ALONE and title else title,
            _edition(fields.get("edition", "")),
            ", ".join(filter(None, place)),
            *(
                fields.get(name, "")
                for name in (
                    "publisher",
                    "school",
                    "institution",
                    "organization",
                    "howpublished",
                    "note",
                )
            ),
        ]
        ended = (each + "." * (not re.search(r"[.?!](</i>)?$", each)) for each in sentences if each)
        return " ".join([*ended, _address(work)]).strip()


def _read(slot: Slot) -> tuple[list[Cited], str]:
    rows, form = json.loads(slot.details[0])
    return [Cited(*row) for row in rows], form


def _who(work: Work) -> str:
    if len(work.surnames) > 2 or work.has_others:
        return say("citation.first_author", name=work.surnames[0])
    return listed(work.surnames) or LINK.sub(r"\2", work.fields.get("title", work.key))


def _edition(html: str) -> str:
    """The field may have the word already, as in "Second edition" or "2. Auflage"."""
    has_word = re.search(phrases("reading.edition"), html, re.I)
    return html if has_word or not html else say_html("citation.edition", edition=html)


def _order(work: Work) -> tuple[str, ...]:
    def plain(text: str) -> str:
        return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).casefold()

    return plain(_who(work)), work.year, plain(work.fields.get("title", "")), work.key


def _distinct_years(works: Sequence[Work]) -> Iterator[tuple[str, str]]:
    """Works that would be cited alike get 2010a and 2010b."""
    for _, group in groupby(works, key=lambda work: (_who(work), work.year)):
        alike = list(group)
        for at, work in enumerate(alike):
            yield work.key, work.year + (_letters(at) if len(alike) > 1 else "")


def _letters(at: int) -> str:
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("a") + at % 26)


def _anchor(work: Work) -> str:
    return "ref-" + re.sub(r"[^\w:.-]", "-", work.key, flags=re.ASCII)


def _address(work: Work) -> str:
    if doi := re.sub(r"(?i)^(https?://(dx\.)?doi\.org/|doi:\s*)", "", work.fields.get("doi", "")):
        return f'<a href="https://doi.org/{quote(doi, safe="/():;")}">doi:{escape(doi)}</a>'
    url = work.fields.get("url", "")
    return _linked(url, escape(url))


def _linked(address: str, html: str) -> str:
    is_outward = re.match("(?:https?|ftp)://|mailto:", address)
    return f'<a href="{escape(address)}">{html}</a>' if is_outward else html
