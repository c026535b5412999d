"""The marks that a person has given. They are kept in a file, and outlast marking again."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from site_builder.core.problems import CannotProceed

FORMAT, VERSION = "shrinkage-marks-by-eye", 1


@dataclass(frozen=True)
class Given:
    """assets/src/course/by-eye.ts writes these."""

    points: float | None
    worth: float  # of the question, at the time
    at: float
    comment: str = ""
    ticks: list[int] = field(default_factory=list)  # in the rubric


ByEye = dict[str, Given]
"""By student, question and answer, so that a mark never passes to another attempt's answer."""


def is_by_eye(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return FORMAT.encode() in stream.read(100)


def read_by_eye(files: Iterable[Path]) -> ByEye:
    """Where several markers' files have a mark for one answer, the newest counts."""
    marks: ByEye = {}
    for file in files:
        try:
            data = json.loads(file.read_bytes())
            if data["version"] > VERSION:
                raise CannotProceed(f"{file} is from a later version of Shrinkage.")
            for key, each in data["marks"].items():
                if (given := _checked(each)).at >= marks.get(key, given).at:
                    marks[key] = given
        except (AttributeError, KeyError, TypeError, ValueError):
            raise CannotProceed(
                f"{file} is damaged; save it again from the marking page."
            ) from None
    return marks


def as_json(marks: ByEye) -> dict[str, Any]:
    entries = {key: asdict(given) for key, given in sorted(marks.items())}
    return {"format": FORMAT, "version": VERSION, "marks": entries}


def _checked(data: dict[str, Any]) -> Given:
    given = Given(**data)
    numbers = [given.points or 0, given.worth, given.at, *given.ticks]
    if not isinstance(given.comment, str) or not all(0 <= each < math.inf for each in numbers):
        raise ValueError
    return given
