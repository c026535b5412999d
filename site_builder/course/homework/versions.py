"""Finds the version of a question that a student answered."""

from collections.abc import Iterable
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
    UNKNOWN = "has changed since it was answered, and there is no key to that version"
    ABSENT = "was not on the sheet that this student had"


@dataclass(frozen=True)
class Seen:
    entry: Entry
    versions: list[Asked]  # the likeliest first
    match: Match


class Versions:
    def __init__(self, kept: Iterable[Asked]) -> None:
        self._kept: dict[str, list[Asked]] = {}
        for asked in kept:
            self._kept.setdefault(_meaning(asked.fingerprint, asked.kind), []).append(asked)

    def seen_by(self, hand_in: HandIn, question: Question) -> Seen:
        entry, sets = _entry_for(hand_in, question), question.sets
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
                return Seen(entry, [one], Match.SAME)
        if earlier := [old for old in earlier if old.kind == question.kind]:
            return Seen(entry, [*earlier, *alike], Match.EARLIER)
        return Seen(entry, alike or [own], Match.UNSURE if alike else Match.UNKNOWN)


def _entry_for(hand_in: HandIn, question: Question) -> Entry | None:
    """An exercise may have been renamed, or a part moved to another letter."""
    asks = {_asks(one.fingerprint) for one in question.sets}
    named = hand_in.entries.get(question.name)
    entries = filter(None, [named, *hand_in.entries.values()])
    return next((each for each in entries if _asks(each.asked) in asks), named)


def _asks(fingerprint: str) -> str:
    return fingerprint.partition(".")[0]


def _meaning(fingerprint: str, kind: str) -> str:
    """The order of the options is no part of it."""
    return _asks(fingerprint) if kind == "choice" else fingerprint
