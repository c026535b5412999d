"""Reads students' hand-in files, of which nothing is trusted."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from site_builder.course.homework.arrivals import Arrival

FORMAT, VERSION = "shrinkage-hand-in", 2
_LONGEST_ID = 200


@dataclass(frozen=True)
class Entry:
    answer: str
    asked: str  # the fingerprint of the question as it was shown
    set: int = 0
    of: int = 0  # how many sets the page had


@dataclass(frozen=True)
class HandIn:
    arrival: Arrival
    student: str = ""  # as typed
    book: str = ""
    chapter: str = ""
    version: int = VERSION
    saved: datetime | None = None  # by the student's own clock
    entries: dict[str, Entry] = field(default_factory=dict)
    fault: str = ""


def read_hand_in(arrival: Arrival) -> HandIn:
    try:
        return HandIn(arrival, fault=arrival.fault) if arrival.fault else _read(arrival)
    except (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError):
        return HandIn(arrival, fault="it is damaged, or is not a hand-in file")


def _read(arrival: Arrival) -> HandIn:
    data = json.loads(arrival.data)
    if data["format"] == "shrinkage-progress":
        fault = "it is a progress file; the hand-in is at the foot of the homework"
        return HandIn(arrival, fault=fault)
    if data["format"] != FORMAT or data["version"] < 1:
        raise ValueError
    student = " ".join(_text(data["student"]).split())[:_LONGEST_ID]
    if data["version"] > VERSION:
        return HandIn(arrival, student, fault="it is from a later version of Shrinkage")
    entries = {
        _text(name): Entry(
            _text(each["answer"]),
            _text(each["asked"]),
            int(each.get("set", 0)),
            int(each.get("of", 0)),
        )
        for name, each in data["exercises"].items()
    }
    saved = datetime.fromisoformat(data["saved"]) if "saved" in data else None
    if saved and not (saved.tzinfo and 1970 < saved.year < 9999):
        saved = None
    book, chapter = _text(data["book"]), _text(data["chapter"])
    return HandIn(arrival, student, book, chapter, data["version"], saved, entries)


def _text(value: Any) -> str:
    """JSON can hold half a character, or a NUL, which no file of text can."""
    return str(value.encode(errors="replace").decode()).replace("\0", "")
