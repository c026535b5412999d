"""Finds the version of a question that a student answered."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.keys import Question
from site_builder.course.homework.hand_ins import Entry, HandIn


class Match(Enum):
    """Each value is what to tell the lecturer."""

    SAME = ""
    UNSURE = "may have been shown with other numbers"
    EARLIER = "has changed since it was answered"
    REWRITTEN = "has changed since it was answered, and has a new answer"
    CORRECTED = "has changed since it was answered, and the earlier key may have been wrong"
    UNKNOWN = "has changed since it was answered, and there is no key to that version"
    ABSENT = "was not on the sheet that this student had"


@dataclass(frozen=True)
class Seen:
    entry: Entry
    versions: list[Asked]  # the likeliest first
    match: Match
    draws: Collection[tuple[str, int]] = ()  # each exercise name and count of sets it has been in


class Versions:
    def __init__(self, kept: Iterable[tuple[str, list[Asked]]], sheet: list[Question]) -> None:
        self._kept: dict[str, list[Asked]] = {}
        self._draws: dict[str, set[tuple[str, int]]] = {}
        for name, sets in kept:
            for asked in sets:
                self._kept.setdefault(_meaning(asked.fingerprint, asked.kind), []).append(asked)
                draw = name.partition("/")[0], len(sets)
                self._draws.setdefault(_asks(asked.fingerprint), set()).add(draw)
        self._on_sheet = {_asks(one.fingerprint) for each in sheet for one in each.sets}

    def seen_by(self, hand_in: HandIn, question: Question) -> Seen:
        entry, sets = self._entry_for(hand_in, question), question.sets
        if not entry:
            return Seen(Entry("", ""), sets[:1], Match.ABSENT)
        own = sets[entry.set if 0 <= entry.set < len(sets) else 0]
        if hand_in.version == 1 and entry.asked != own.source_fingerprint:
            return Seen(entry, [own], Match.UNKNOWN)
        if hand_in.version == 1:
            is_sure = not own.is_computed or own.kind in ("code", "open")
            return Seen(entry, [own], Match.SAME if is_sure else Match.UNSURE)
        if not entry.asked:  # work that the browser had kept from before there were fingerprints
            return Seen(entry, [own], Match.UNSURE)
        meaning = _meaning(entry.asked, question.kind)
        alike = [one for one in [own, *sets] if _asks(one.fingerprint) == _asks(entry.asked)][:1]
        earlier = self._kept.get(meaning, [])
        for one in alike:
            is_unchanged = any(old.what_is_right() == one.what_is_right() for old in earlier)
            if is_unchanged or _meaning(one.fingerprint, one.kind) == meaning:
                return Seen(entry, [one], Match.SAME, self._draws.get(_asks(entry.asked), ()))
        if earlier := [old for old in earlier if old.kind == question.kind]:
            upheld = [old for old in earlier if _standing_of(old, sets) is Match.EARLIER]
            if upheld:
                return Seen(entry, [*upheld, *alike], Match.EARLIER)
            return Seen(entry, earlier, _standing_of(earlier[0], sets))
        return Seen(entry, alike or [own], Match.UNSURE if alike else Match.UNKNOWN)

    def _entry_for(self, hand_in: HandIn, question: Question) -> Entry | None:
        """An exercise may have been renamed, or a part moved to another letter."""
        asks = {_asks(one.fingerprint) for one in question.sets}
        named = hand_in.entries.get(question.name)
        for entry in filter(None, [named, *hand_in.entries.values()]):
            if _asks(entry.asked) in asks:
                return entry
        return None if named and _asks(named.asked) in self._on_sheet else named


def _standing_of(old: Asked, sets: list[Asked]) -> Match:
    """The edit that changed a question may also have mended its answer."""
    if alike := [one for one in sets if _numbers_in(one) == _numbers_in(old)]:
        is_upheld = any(one.what_is_right() == old.what_is_right() for one in alike)
        return Match.EARLIER if is_upheld else Match.CORRECTED
    return Match.EARLIER if old.rule == sets[0].rule else Match.REWRITTEN


def _numbers_in(asked: Asked) -> list[str]:
    options = sorted(words for words, _, _ in asked.options)
    starter = asked.program.starter if asked.program else ""
    of_sheet = asked.fingerprint.partition(".")[2] if asked.answer else ""
    return [
        *re.findall(r"\d+", " ".join([asked.stem, asked.question, starter, *options])),
        of_sheet,
    ]


def _asks(fingerprint: str) -> str:
    return fingerprint.partition(".")[0]


def _meaning(fingerprint: str, kind: str) -> str:
    """The order of the options is no part of it."""
    return _asks(fingerprint) if kind == "choice" else fingerprint
