"""What an edition leaves out, so that references to it still read as sentences.

Those chapters are never rendered: their labels are read from their source, and no code is run.
"""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from site_builder.book.context import Build
from site_builder.book.sources import Source
from site_builder.core.strings import phrases
from site_builder.core.text import folded
from site_builder.markup.syntax.kinds import STATEMENTS

_PREFIXES = {"sim": "fig", "tour": "fig", "figure": "fig", "table": "tbl", "exercise": "ex"}


NOUNS = (
    *("appendix", "chapter", "equation", "exercise", "figure", "picture", "section", "table"),
    *STATEMENTS,
)


class Absent(NamedTuple):
    noun: str
    title: str  # as Markdown; empty if it has none
    chapter: str  # the title of its chapter
    address: str | None


class Elsewhere:
    def __init__(self, build: Build, sources: Sequence[Source]) -> None:
        self._build = build
        self.files = {source.path for source in sources}
        self._sources = {folded(source.name): source for source in reversed(sources)}

    def __bool__(self) -> bool:
        return bool(self._sources)

    def has_chapter(self, name: str) -> bool:
        return folded(name) in self._sources

    def chapter_address(self, name: str, anchor: str = "") -> str | None:
        source = self._sources[folded(name)]
        owner = self._build.book.owner_of(source.path)
        if not owner or owner is self._build.book or not owner.url:
            return None
        return owner.url + quote(source.page) + (anchor and f"#{quote(anchor, safe=':')}")

    def label(self, name: str) -> Absent | None:
        return self._labels.get(name)

    @functools.cached_property
    def _labels(self) -> dict[str, Absent]:
        labels: dict[str, Absent] = {}
        for source in reversed(self._sources.values()):
            key = [source.name, source.title, source.text]
            title, rows = self._build.cache.json("labels", key, functools.partial(_outline, source))
            noun = "appendix" if source.appendix else "chapter"
            labels.setdefault(
                f"ch:{source.name}", Absent(noun, title, title, self.chapter_address(source.name))
            )
            for name, noun, words in rows:
                address = self.chapter_address(source.name, "-".join(name.split()))
                labels.setdefault(name, Absent(noun, words, title, address))
        return labels


def _outline(source: Source) -> tuple[str, list[tuple[str, str, str]]]:
    """The chapter's title; and each label, with what it labels and that thing's title."""
    from site_builder.markup.callouts import read_opener
    from site_builder.markup.headings import ATTRIBUTES, attributes_of
    from site_builder.markup.syntax.blocks import Block, parse, walk
    from site_builder.markup.syntax.lines import number_lines

    def labels_of(block: Block) -> Iterator[tuple[str, str, str]]:
        named = [each[1:] for each in attributes_of(block) if each.startswith("#")]
        if block.kind == "heading":
            yield from ((name, "section", ATTRIBUTES.sub("", block.text)) for name in named)
        elif block.kind == "callout":
            kind, words, title = read_opener(block)
            yield from ((name, kind, title or "") for name in named)
            if kind in _PREFIXES:
                name = f"{_PREFIXES[kind]}:{words.removeprefix(f'{_PREFIXES[kind]}:')}"
                yield (
                    name,
                    "figure" if _PREFIXES[kind] == "fig" else kind,
                    (title or "") if kind == "exercise" else "",
                )
        for name in re.findall(r"\\label\{([^{}]+)\}", block.text):
            yield name.strip(), "equation", ""
        for name, prefix in re.findall(
            r"(?:\{\s*#|#\| *label: *)((fig|tbl)[:-][\w:.-]+)", block.text
        ):
            yield name, "figure" if prefix == "fig" else "table", ""

    blocks = parse(number_lines(source.text))
    first = next(
        (block.text for block in blocks if (block.kind, block.info) == ("heading", "#")), ""
    )
    title = ATTRIBUTES.sub("", source.title or first) or source.name
    return title, [row for block in walk(blocks) for row in labels_of(block)]


def in_words(absent: Absent, say: Callable[..., str], *, with_noun: bool) -> str:
    """As Markdown, to stand where its number would, or its noun and its number."""
    noun = say(f"noun.{absent.noun}" if absent.noun in NOUNS else "noun.other")
    if not absent.title:
        key = "left_out.untitled_vowel" if noun.startswith(tuple("aeiou")) else "left_out.untitled"
        return say(key, noun=noun, chapter=absent.chapter)
    if with_noun:
        return say("left_out.noun_and_title", noun=noun, title=absent.title)
    return say("left_out.title", title=absent.title)


def noun_pattern() -> str:
    """For the word that an author may have put before a reference."""
    return "|".join(phrases(f"noun.{noun}") for noun in NOUNS)
