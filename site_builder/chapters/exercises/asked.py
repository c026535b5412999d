"""One part of an exercise with one set of numbers, as data: for pages, keys and quizzes."""

import re
from dataclasses import dataclass, field
from typing import Any

FORMULA = re.compile(r'<span class="tex( display)?">(.*?)</span>', re.S)
"""In stored text, a formula: whether it is displayed, and its TeX, escaped as HTML."""


@dataclass
class Program:
    """What a code part gives the reader, and tries the reader's code with."""

    starter: str
    examples: str
    tests: str
    solution: str
    # Names such as `sum` that the solution defines, and the tests take from the program.
    own_builtins: list[str] = field(default_factory=list)

    def tests_shown(self, is_withheld: bool) -> str:
        return "\n".join(filter(None, [self.examples, "" if is_withheld else self.tests]))


@dataclass
class Asked:
    """Its text is HTML."""

    letter: str = ""
    kind: str = "open"  # the name of a class in kinds/
    points: float = 1
    stem: str = ""  # what the exercise's parts share
    question: str = ""
    fingerprint: str = ""  # see fingerprints.py
    source_fingerprint: str = ""  # what a hand-in of version 1 has instead
    rule: str = ""  # a digest of what is right as the author wrote it, before any numbers went in
    is_computed: bool = False  # whether values from outside the exercise went into it
    answer: tuple[float, float] | None = None  # the value, and the tolerance
    precision: str = ""
    wrong: list[tuple[float, float, str]] = field(default_factory=list)  # with the feedback
    options: list[tuple[str, bool, str]] = field(default_factory=list)  # words, rightness, reason
    program: Program | None = None
    hints: list[str] = field(default_factory=list)
    reveal: str = ""
    solution: str = ""
    criteria: list[tuple[float, str]] = field(default_factory=list)  # the rubric, with its points
    guidance: str = ""  # the rest of the rubric

    @property
    def has_levels(self) -> bool:
        """Whether a marker chooses one line of the rubric, and does not add them up."""
        return sum(points for points, _ in self.criteria) > self.points + 1e-9

    def what_is_right(self) -> object:
        """Two versions of a question with the same are marked alike."""
        right = sorted(words for words, is_right, _ in self.options if is_right)
        return [self.answer and list(self.answer), right, self.program and self.program.tests]

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Asked":
        program: Any = data["program"] and Program(**data["program"])
        return Asked(**data | {"program": program})

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"program": self.program and vars(self.program)}


def part_name(exercise: str, letter: str) -> str:
    """What keys a reader's work on it, in the browser and in a hand-in."""
    return f"{exercise}/{letter}" if letter else exercise
