"""A numeric part's right answer, and its usual wrong ones."""

import math
import numbers
import re
from dataclasses import dataclass

from site_builder.chapters.exercises.parts import Part
from site_builder.core.strings import say, with_decimal_sign
from site_builder.markup.document import Document
from site_builder.markup.syntax.lines import Line, join

_DEFAULT_SHARE = 0.01
_ROUNDING = 1e-9
_AS_IN_PROSE = re.compile(r"-?[\d.]+(?:(?:,\d+)+\.?\d*|\s*%|\s*(?:±|\+/-).*|\s+[^\W\d][\w/²³]*)")
_WITHIN = re.compile(r"(.*?)(?:\s+within\s+(\d*\.?\d+(?:e-?\d+)?)\s*(%?))?\s*", re.S)


@dataclass(frozen=True)
class Target:
    value: float
    tolerance: float

    def overlaps(self, other: "Target") -> bool:
        return abs(self.value - other.value) <= self.tolerance + other.tolerance


@dataclass(frozen=True)
class Targets:
    right: Target
    wrong: list[tuple[Target, list[Line]]]  # each with its feedback

    @property
    def confusable(self) -> list[Line]:
        """The first line of each wrong answer that cannot be told from the right one."""
        return [lines[0] for target, lines in self.wrong if target.overlaps(self.right)]


def targets_of(doc: Document, part: Part) -> Targets | None:
    """With the names as they stand. None for a part of another kind."""
    if not part.one("answer"):
        return None
    expression, line = _read_answer(part)[0], part.one("answer")[0].number
    right, wrong = _target(doc, part, expression, line) or Target(0, 0), []
    with doc.script.scope(answer=right.value):
        for first, *rest in part.all("wrong"):
            expression, arrow, message = first.text.partition("->")
            if not arrow:
                doc.report(first.number, "this 'Wrong:' has no feedback; add -> and a sentence")
            elif target := _target(doc, part, expression, first.number):
                wrong.append((target, [Line(first.number, message.strip()), *rest]))
    return Targets(right, wrong)


def tolerance_in_words(part: Part, answer: Target) -> str:
    _, amount, percent = _read_answer(part)
    if amount:
        return say(
            "exercise.within_percent" if percent else "exercise.within",
            tolerance=with_decimal_sign(amount),
        )
    is_exact = isinstance(answer.value, int) or not answer.value
    return "" if is_exact else say("exercise.within_percent", tolerance=100 * _DEFAULT_SHARE)


def _read_answer(part: Part) -> tuple[str, str | None, str | None]:
    found = _WITHIN.fullmatch(join(part.one("answer")))
    assert found, "the pattern matches any text"
    return found[1], found[2], found[3]


def _target(doc: Document, part: Part, expression: str, line: int) -> Target | None:
    if "^" in expression:
        doc.report(line, "in Python ^ is not a power; write ** instead")
        return None
    if _AS_IN_PROSE.fullmatch(expression.strip()):
        fix = "write it with no unit, % or comma, as in 40320, 0.422 or 42 within 0.1"
        doc.report(line, f"'{expression.strip()}' is no Python number; {fix}")
        return None
    if expression.strip() in ("True", "False"):
        doc.report(line, "'Answer:' takes a number; for a choice, list - [x] True and - [ ] False")
        return None
    code = expression.strip().strip("`")
    value = doc.script.ask(["number", code], lambda: doc.script.value(code, line, _as_number))
    if value is None:
        return None
    _, amount, percent = _read_answer(part)
    if amount:
        tolerance = float(amount) * (abs(value) / 100 if percent else 1)
    else:
        tolerance = 0 if isinstance(value, int) else _DEFAULT_SHARE * abs(value)
    # The margin lets an answer at the very edge pass, and 0 match a computed zero.
    return Target(value, tolerance * (1 + _ROUNDING) + (_ROUNDING if abs(value) < 1e-12 else 0))


def _as_number(value: object) -> float:
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise ValueError(f"it must be a finite number, but is {value!r}")
    return int(value) if isinstance(value, numbers.Integral) else float(value)
