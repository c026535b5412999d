"""What a chapter asked of its Python, in order, with each answer.

The same questions in the same order have the same answers, wherever on the page they stand. So
after an edit of words alone the record is played back, and no code runs.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from site_builder.core.cache import digest

T = TypeVar("T")


class Departed(BaseException):
    """The chapter's code is no longer that of the record. It is not the author's mistake."""


@dataclass
class Record:
    steps: list[tuple[str, Any]] = field(default_factory=list)  # a question's digest, its answer
    inputs: dict[str, str] = field(default_factory=dict)  # what the code looked at -> fingerprint
    has_failure: bool = False  # then it cannot be played back, since a report has a line

    def answer(self, question: object, compute: Callable[[], T]) -> T:
        self.steps.append((digest([question]), answer := compute()))
        return answer

    def finish(self) -> None:
        """Called once the whole chapter has been rendered."""


@dataclass
class Playback(Record):
    _played: int = 0

    def answer(self, question: object, compute: Callable[[], T]) -> T:
        if self._played == len(self.steps) or self.steps[self._played][0] != digest([question]):
            raise Departed
        answer: T = self.steps[self._played][1]
        self._played += 1
        return answer

    def finish(self) -> None:
        if self._played < len(self.steps):
            raise Departed
