"""The text that search looks through: an entry for each section and each sim."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from html import unescape
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote, urljoin

from site_builder.book.context import Build
from site_builder.chapters.link import Chapter
from site_builder.chapters.targets import sim_page
from site_builder.core.elements import with_elements_replaced
from site_builder.core.site import twin_script
from site_builder.core.strings import say
from site_builder.markup.math.typeset import plain_text
from site_builder.markup.rendered import Term

if TYPE_CHECKING:
    from site_builder.sims.figure import BuiltSim

# Not named by its content: every page would then change whenever one of them did.
SEARCH_TEXT = "search.json"

_HEADING = re.compile(r'<h[2-6] id="([^"]*)"[^>]*>(.*?)</h[2-6]>', re.S)
_SIM_WORKINGS = re.compile(r'<(?:figure|div) class="sim[ "].*?(?=<figcaption|</figure>)', re.S)
_STRESSED = re.compile(r"<(strong|dfn|em)>(.{1,60}?)</\1>", re.S)
_CAPTION = re.compile(r"<figcaption.*?</figcaption>", re.S)
_BLOCK_END = re.compile(r"</(?:div|figcaption|li|p|summary|td|th)>|<br>")
# Machinery, pictures, repeats, and whatever would give an exercise's answer away.
_UNSEARCHED = re.compile(
    r'<(script|style|button)\b|<(div|details|p|span|sup) class="(?:view-holder|tour-end'
    r'|for-slides|sidenote|footnote-ref|exercise-(?:form|hint|solution|done|points))"'
)


def add_search_text(
    build: Build, chapters: Sequence[Chapter], sims: Mapping[str, "BuiltSim"]
) -> None:
    entries: list[dict[str, Any]] = []
    for chapter in chapters:
        source, title = chapter.source, chapter.plain_title
        place = say("name.appendix" if source.appendix else "name.chapter", number=source.number)
        sections = build.cache.json("search", [chapter.body], partial(_sections, chapter.body))
        for anchor, heading, text, stressed in sections:
            url = quote(source.page) + (anchor and f"#{quote(anchor, safe=':')}")
            where = title if anchor else source.number and place
            entries.append(
                {
                    "url": url,
                    "title": heading or title,
                    "place": where,
                    "text": text,
                    "stressed": stressed,
                }
            )
    for chapter in chapters:
        for term in chapter.terms:
            if entry := _explaining(term, chapter, chapters, entries):
                entry["defines"] = [*entry.get("defines", ()), term.names + term.other_names]
    for name, sim in sims.items():
        captions = _CAPTION.findall(build.site.read(sim_page(name)).decode())
        text = " ".join([*map(plain_text, captions), sim.drawn["description"]])
        entries.append(
            {"url": sim_page(name), "title": sim.title, "place": say("search.sim"), "text": text}
        )
    data = json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()
    build.site.add(SEARCH_TEXT, data)
    build.site.add(f"{SEARCH_TEXT}.js", twin_script(SEARCH_TEXT, data))


def _explaining(
    term: Term, glossary: Chapter, chapters: Sequence[Chapter], entries: list[dict[str, Any]]
) -> dict[str, Any] | None:
    """The section that a term's link leads to or, if it names only a chapter, that stresses it."""
    link = re.search(r'href="([^"]*)"', term.link)
    address = urljoin(quote(glossary.source.page), unescape(link[1]) if link else f"#{term.anchor}")
    page, _, anchor = address.partition("#")
    sections = [entry for entry in entries if entry["url"].partition("#")[0] == page]
    if anchor:  # it may be an equation's, or a row's, some way into its section
        body = next((each.body for each in chapters if quote(each.source.page) == page), "")
        place = body.find(f' id="{unquote(anchor)}"')
        headings = sum(found.start() < place for found in _HEADING.finditer(body))
        return sections[min(headings, len(sections) - 1)] if sections else None
    stems = [name.lower()[: max(4, len(name) - 3)] for name in term.names]
    stressing = (
        each
        for each in sections
        if any(stem in " ".join([each["title"], *each["stressed"]]).lower() for stem in stems)
    )
    return next(stressing, sections[0] if sections else None)


def _sections(body: str) -> list[tuple[str, str, str, list[str]]]:
    """Each one's anchor, heading, text and stressed phrases. The first is the opening text."""
    searched = _BLOCK_END.sub(" ", with_elements_replaced(_SIM_WORKINGS.sub("", body), _UNSEARCHED))
    parts = ["", "", *_HEADING.split(searched)]
    return [
        (
            unescape(anchor),
            plain_text(heading),
            plain_text(html),
            [plain_text(each) for _, each in _STRESSED.findall(html)],
        )
        for anchor, heading, html in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]
