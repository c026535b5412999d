"""Fills each draft's slots from the rest of the book: numbers, links, files and sims."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from site_builder.book.context import Build
from site_builder.book.files import BadAddress, add_embedded
from site_builder.book.sources import Source
from site_builder.chapters.citations import Citations
from site_builder.chapters.elsewhere import Elsewhere, in_words, noun_pattern
from site_builder.chapters.live_figures import LiveFigures
from site_builder.chapters.render import Draft, render_all
from site_builder.chapters.targets import Targets, left_out_link, sim_page
from site_builder.chapters.terms import Terms
from site_builder.core.site import relative_url
from site_builder.core.strings import deferred, say, say_html, say_markdown
from site_builder.markup.math.typeset import html_of, plain_text, typeset_all
from site_builder.markup.rendered import SLOT, Cell, Exercise, Heading, Slot, Term

if TYPE_CHECKING:
    from site_builder.sims.figure import BuiltSim

_NOT_IN_CONTENTS = re.compile(
    r'<sup class="footnote-ref">.*?</sup>(<span class="sidenote">.*)?|</?a\b[^>]*>', re.S
)
_FORMULA_LINK = re.compile(r'(<a (?![^>]*aria-label)[^>]*)>(<span class="katex">.*?</a>)', re.S)
_SENTENCE_MAY_START = re.compile(
    r"(?:^|[.!?][)”]?\s|\n\n|<(?:p|li|td|h\d)\b[^>]*>)\s*(?:<(?:a|em|strong)\b[^>]*>|[(*])*$"
)

_OUR_LINKS = ("ref", "cite", "left-out")
_LINK_IN_LINK = re.compile(
    rf'(<a [^>]*>(?:[^<]|<(?!/?a[ >]))*)<a class="(?:{"|".join(_OUR_LINKS)})"[^>]*>(.*?)</a>', re.S
)
_OUR_MARKUP = re.compile(rf'<a class="(?:{"|".join(_OUR_LINKS)})"[^>]*>(.*?)</a>', re.S)


@dataclass(frozen=True)
class Chapter:
    """A finished chapter, or the landing page. Its text is HTML, except for `plain_title`."""

    source: Source
    title: str
    title_anchor: str
    short_title: str  # with no links or notes, to stand inside a link
    plain_title: str
    body: str
    headings: Sequence[Heading]
    exercises: Sequence[Exercise]
    notebook: Sequence[Cell]
    sims: Sequence[str]
    terms: Sequence[Term]
    fill: Callable[[str], str]  # for the slots in its exercises' `sets`, which few commands need

    @property
    def points(self) -> float:
        return float(sum(part["points"] for each in self.exercises for part in each.sets[0]))


class Linker:
    def __init__(
        self,
        build: Build,
        drafts: Sequence[Draft],
        sims: Mapping[str, "BuiltSim"],
        elsewhere: Sequence[Source],
    ):
        self._build = build
        captions = render_all(build, [_caption_source(sim) for sim in sims.values()], "Captions")
        self._captions = dict(zip(sims, captions, strict=True))
        self._citations = Citations(build, [*drafts, *captions], self._with_math)
        listing = next((each for each in drafts if each.slots_of("bibliography")), None)
        self.drafts = list(drafts)  # with a list of references, if the book needs one
        if not listing and self._citations.all:
            [listing] = render_all(build, [_references_source(build, drafts)], "References")
            self.drafts.append(listing)
        self._listed_on = listing.source.page if listing else ""
        self._terms = Terms(drafts)
        self._is_partial = bool(elsewhere)
        # Chinese has no space before or after its noun.
        named = rf"(?P<noun>(?<![a-z\d_])(?:{noun_pattern()})(?:\s|(?<![a-z])))?{SLOT.pattern}"
        self._slot = re.compile(named, re.I) if elsewhere else SLOT
        self._figures = LiveFigures(build, [*drafts, *captions], sims)
        self.sims = self._figures.sims
        self._targets = Targets(build, self.drafts, self.sims, Elsewhere(build, elsewhere))

    def chapter(self, draft: Draft, untitled: str) -> Chapter:
        source, rendered = draft.source, draft.rendered

        def fill(html: str) -> str:
            return self._fill(html, draft, source.page)

        def unlinked(html: str) -> str:
            return _NOT_IN_CONTENTS.sub("", fill(html))

        title = rendered.title or escape(untitled)
        shown = [
            self._captions[slot.text]
            for slot in draft.slots_of("sim")
            if slot.text in self._captions and not slot.details[0]
        ]
        works = [] if source.page == self._listed_on else self._citations.cited_in([draft, *shown])
        listing = self._citations.listing(works)
        cited = _works_cited(listing) if works else ""
        notebook = [
            each._replace(source=self._fill_markdown(each.source, draft))
            for each in rendered.notebook
        ]
        if notebook and works:
            heading = say_markdown("citation.works_cited")
            notebook.append(Cell("markdown", f"## {heading}\n\n{_as_markdown_list(listing)}"))
        return Chapter(
            source=source,
            title=fill(title),
            title_anchor=rendered.title_anchor,
            short_title=unlinked(title),
            plain_title=plain_text(unlinked(title)),
            body=_FORMULA_LINK.sub(_named, fill(self._terms.with_first_mentions_linked(draft)))
            + cited,
            headings=[each._replace(html=unlinked(each.html)) for each in rendered.headings],
            exercises=[
                each._replace(title=fill(each.title), solution=fill(each.solution))
                for each in rendered.exercises
            ],
            notebook=notebook,
            sims=[slot.text for slot in draft.slots_of("sim")],
            terms=[each._replace(link=fill(each.link)) for each in rendered.terms],
            fill=fill,
        )

    def caption(self, name: str, page: str) -> str:
        """A sim's own caption, as it reads on `page`."""
        draft = self._captions[name]
        return re.sub(r"</?p>", "", self._fill(draft.rendered.body, draft, page))

    def _fill(self, html: str, draft: Draft, page: str, *, is_markdown: bool = False) -> str:
        def filled(found: re.Match[str]) -> str:
            slot = draft.rendered.slots[found[found.lastindex or 0]]
            noun = found.groupdict().get("noun") or ""
            try:
                is_reference = slot.kind in ("number", "ref", "eqref")
                if is_reference and (absent := self._targets.absent(slot.text)):
                    before = found.string[max(found.start() - 80, 0) : found.start()]
                    words = in_words(
                        absent, say_markdown if is_markdown else say, with_noun=bool(noun)
                    )
                    return self._absent(words, absent.address, slot, before, draft)
                return noun + self._content(slot, draft, page)
            except BadAddress as bad:
                self._build.problems.add(draft.source.path, slot.line, str(bad))
                return ""

        if not draft.rendered.slots:
            return html
        html, count = self._slot.sub(filled, html), 1
        while count and any(f'<a class="{kind}"' in html for kind in _OUR_LINKS):
            html, count = _LINK_IN_LINK.subn(r"\1\2", html)
        return html

    def _fill_markdown(self, text: str, draft: Draft) -> str:
        """A notebook has none of the pages that citations and references lead to."""
        return _OUR_MARKUP.sub(r"\1", self._fill(text, draft, draft.source.page, is_markdown=True))

    def _absent(
        self, words: str, address: str | None, slot: Slot, before: str, draft: Draft
    ) -> str:
        if _SENTENCE_MAY_START.search(before):
            words = words[:1].upper() + words[1:]
        if slot.kind == "number":  # in a formula or a notebook
            return words
        html = self._with_math(re.sub(r"[*`]", "", words), draft.source.path, slot.line)
        return f"<a {left_out_link(address)}>{html}</a>"

    def _with_math(self, text: str, path: Path, line: int) -> str:
        """Plain text, but for its formulas."""
        parts = re.split(r"\$([^$]+)\$|\\\((.+?)\\\)", text)
        return "".join(
            self._formula(Slot("math", line, part), path) if at % 3 else escape(part)
            for at, part in enumerate(parts)
            if part
        )

    def _formula(self, formula: Slot, path: Path) -> str:
        build, macros = self._build, dict(self._build.book.macros)
        key = [formula.kind, formula.text, formula.details, macros]
        answer = build.cache.json("formula", key, lambda: typeset_all([formula], macros)[0])
        return html_of(answer, formula, path, build.problems)

    def _content(self, slot: Slot, draft: Draft, page: str) -> str:
        build, targets = self._build, self._targets
        text, *details = (self._fill(part, draft, page) for part in (slot.text, *slot.details))
        match slot.kind:
            case "sheet":
                return text
            case "number":
                return targets.reference(text, draft, page)[0]
            case "ref" | "eqref":
                number, address = targets.reference(text, draft, page)
                shown = f"({number})" if slot.kind == "eqref" else number
                return f'<a class="ref" href="{address}">{escape(shown)}</a>'
            case "link" if text.startswith("term:"):
                name = unquote(text.removeprefix("term:"))
                # An edition need not take the glossary.
                is_left_out = self._is_partial and not self._terms.has(name)
                return left_out_link(None) if is_left_out else self._terms.link(name, page)
            case "link":
                return targets.link(text, draft, page)
            case "image" | "file":
                return escape(add_embedded(build, text, draft.source.path, page, slot.kind))
            case "sim":
                return self._figure(text, page, *details)
            case "loadable":
                return escape(build.site.add_loadable(text, json.dumps(details)))
            case "excerpt":
                return self._figures.excerpt(slot) if targets.sim(text) else ""
            case "moving":
                return self._figures.picture(text, *details)
            case "citation":
                is_listed_here = not page.startswith("sims/")
                listed_at = "" if is_listed_here else relative_url(page, self._listed_on)
                return self._citations.citation(slot, listed_at)
            case "bibliography":
                return self._citations.listing(self._citations.all)
        return self._formula(slot._replace(text=text, details=tuple(details)), draft.source.path)

    def _figure(self, name: str, page: str, caption: str, number: str, anchor: str) -> str:
        sim = self._targets.sim(name)
        if not sim:
            return ""
        caption = caption or self.caption(name, page)
        return sim.figure(caption, number=number or None, anchor=anchor or None)


def _works_cited(listing: str) -> str:
    title = say_html("citation.works_cited")
    return (
        f'\n<section class="cited" role="doc-bibliography" aria-label="{title}">'
        f'<h2 id="works-cited-here">{title}</h2>{listing}</section>'
    )


def _named(link: re.Match[str]) -> str:
    """Not every screen reader takes a link's name from a formula inside it."""
    return f'{link[1]} aria-label="{escape(plain_text(link[2]))}">{link[2]}'


def _as_markdown_list(listing: str) -> str:
    items = (plain_text(item).replace("<", r"\<") for item in listing.split("</li>")[:-1])
    return "\n".join(f"- {item}" for item in items)


def _references_source(build: Build, drafts: Sequence[Draft]) -> Source:
    taken = {draft.source.name.lower() for draft in drafts}
    name = next(
        name for name in ("references", "works-cited", "all-works-cited") if name not in taken
    )
    text = f"# {deferred('citation.references')}\n\n!!! bibliography"
    return Source(build.book.settings_file, name, f"chapters/{name}.html", text, appendix=True)


def _caption_source(sim: "BuiltSim") -> Source:
    code = sim.path.read_text(encoding="utf-8-sig")
    line = 1 + code.count("\n", 0, max(code.find(sim.caption[:20]), 0))
    return Source(sim.path, sim.name, sim_page(sim.name), sim.caption, first_line=line)
