"""Reads students' hand-in files, of which nothing is trusted."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from site_builder.build import Built
from site_builder.core.tree import files_under

FORMAT, VERSION = "shrinkage-hand-in", 1
MOST_BYTES = 2_000_000


@dataclass(frozen=True)
class HandIn:
    file: Path
    student: str = ""
    chapter: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    fingerprints: dict[str, str] = field(default_factory=dict)  # of each question as it was asked
    fault: str = ""


def read_hand_ins(paths: Iterable[Path], built: Built) -> Iterator[HandIn]:
    """A folder stands for every file in it."""
    files = (file for path in paths for file in (files_under(path) if path.is_dir() else [path]))
    for file in dict.fromkeys(files):
        try:
            yield _read(file, built)
        except OSError as error:
            yield HandIn(file, fault=f"it cannot be read: {error.strerror}")
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            yield HandIn(file, fault="it is damaged, or is not a hand-in file")


def _read(file: Path, built: Built) -> HandIn:
    if file.stat().st_size > MOST_BYTES or not file.is_file():
        return HandIn(file, fault=f"a hand-in is a file of at most {MOST_BYTES // 10**6} MB")
    data = json.loads(file.read_bytes())
    if data["format"] == "shrinkage-progress":
        return HandIn(
            file, fault="it is a progress file; the hand-in is at the foot of the homework"
        )
    if data["format"] != FORMAT or data["version"] < 1:
        raise ValueError
    student = " ".join(_text(data["student"]).split())[:200]
    if data["version"] > VERSION:
        return HandIn(file, student, fault="it is from a later version of Shrinkage")
    exercises = data["exercises"].items()
    answers = {name: _text(each["answer"]) for name, each in exercises}
    fingerprints = {name: _text(each["asked"]) for name, each in exercises}
    if data["book"] != built.build.book.id and not _was_renamed(built, fingerprints):
        return HandIn(file, student, fault="it is from another book")
    return HandIn(file, student, _text(data["chapter"]), answers, fingerprints)


def _was_renamed(built: Built, asked: dict[str, str]) -> bool:
    """With no id of its own a book is named after its title, so its questions must vouch for it."""
    here = {(one.name, one.fingerprint) for chapter in built.chapters for one in chapter.exercises}
    return not built.build.book.has_own_id and not here.isdisjoint(asked.items())


def _text(value: Any) -> str:
    """JSON can hold half a character, or a NUL, which no file of text can."""
    return str(value.encode(errors="replace").decode()).replace("\0", "")
