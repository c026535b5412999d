"""What is to be predicted, and by which family."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pycore.analysis import names
from pycore.analysis.choices import Choices
from pycore.analysis.survey import FEW_CATEGORIES, MANY_CATEGORIES, Survey, is_whole
from pycore.analysis.wording import label
from pycore.errors import InputError
from pycore.families import Family
from pycore.table.cells import yes_or_no
from pycore.table.dates import is_monotone
from pycore.table.model import Column

FEWEST_OF_A_CLASS = 3  # one to hold out, and two for cross-validation
MOST_STATUSES = 4
_HAPPENED = ("dead", "died", "death", "deceased", "event", "failed", "failure", "relapsed")
_PENDING = ("alive", "living", "censored", "active", "ongoing")

Event = tuple[str, Any]


@dataclass(frozen=True, eq=False)
class Outcome:
    column: Column
    kind: str
    status: Column | None = None  # for survival: a column, and its value for an event
    event: Any = None

    @property
    def name(self) -> str:
        return f"log({self.column.name})" if self.kind == "log" else self.column.name

    @cached_property
    def classes(self) -> list[Any]:
        """Those with enough rows, in order. Of two, the second is the one whose chance is given."""
        if self.kind != "classes":
            return []
        counts = Counter(self.column.present)
        kept = [value for value, count in counts.items() if count >= FEWEST_OF_A_CLASS]
        return sorted(kept, key=None if self.column.kind == "number" else str.casefold)

    @property
    def family(self) -> Family:
        if self.kind == "classes":
            return "binomial" if len(self.classes) == 2 else "multinomial"
        return "poisson" if self.kind == "counts" else "cox" if self.status else "gaussian"

    @cached_property
    def values(self) -> list[Any]:
        """Each row's response, as its family takes it, or None if it has none."""
        values = self.column.values
        if self.kind == "classes":
            return list(map({c: float(k) for k, c in enumerate(self.classes)}.get, values))
        if self.kind == "log":
            return [None if value is None else math.log(value) for value in values]
        if not self.status:
            return values
        pairs = zip(values, self.status.values, strict=True)
        return [None if None in pair else (pair[0], float(pair[1] == self.event)) for pair in pairs]

    @cached_property
    def level(self) -> list[float | None]:
        """One number for each row, by which the checks compare columns with the target."""
        if self.status:
            return [value and value[0] for value in self.values]
        if len(self.classes) < 3:
            return self.values
        commonest = Counter(filter(lambda v: v is not None, self.values)).most_common(1)[0][0]
        return [None if value is None else float(value == commonest) for value in self.values]

    def strata(self, rows: Sequence[int]) -> list[float] | None:
        """The kinds of row of which each part of a split should get its share."""
        if self.status:
            return [self.values[row][1] for row in rows]
        return [self.values[row] for row in rows] if self.classes else None

    def describe(self) -> str:
        if self.status:
            return f"{self.name} until {self.status.name} = {label(self.event)}"
        return f"{self.name} = {label(self.classes[1])}" if len(self.classes) == 2 else self.name


def targets_in(survey: Survey) -> list[str]:
    """The columns that could be predicted."""
    return [
        name
        for name, profile in survey.profiles.items()
        if profile.offered
        and (profile.column.kind == "number" or _could_be_classes(profile.column))
    ]


def _could_be_classes(column: Column) -> bool:
    present = len(column.values) - column.missing
    return column.kind != "date" and column.distinct <= min(MANY_CATEGORIES, max(2, present / 3))


def kinds_for(column: Column, survey: Survey) -> list[str]:
    if column.kind != "number":
        return ["classes"]
    low = min(column.present)
    allowed = {
        "numbers": True,
        "log": low > 0,
        "counts": low >= 0 and is_whole(column),
        "classes": _could_be_classes(column),
        "survival": low >= 0 and column.distinct > 2 and bool(events_for(column, survey)),
    }
    return [kind for kind, is_allowed in allowed.items() if is_allowed]


def events_for(time: Column, survey: Survey) -> list[Event]:
    """Each way to say which rows had the event, the likeliest first."""
    columns = [p.column for p in survey.profiles.values() if p.offered and p.column is not time]
    statuses = [c for c in columns if c.distinct == 2 or _is_named_as_status(c)]
    # As dtime goes with death, and rtime with relapse.
    initial = time.name[0].lower()
    statuses.sort(
        key=lambda c: (not _is_named_as_status(c), c.name[0].lower() != initial, c.distinct)
    )
    return [(column.name, value) for column in statuses[:100] for value in _event_first(column)]


def _is_named_as_status(column: Column) -> bool:
    if column.distinct > MOST_STATUSES:
        return False
    words = {value.lower() for value in column.present} if column.kind == "text" else set()
    if not words.isdisjoint(_HAPPENED + _PENDING):
        return True
    is_named = any(column.name in each for each in (names.EVENTS, names.STATUSES, names.CENSORINGS))
    return is_named and None not in map(yes_or_no, words)  # Good and bad are no events.


def _event_first(column: Column) -> list[Any]:
    def likelihood(value: Any) -> tuple[int, Any]:
        word = label(value).lower()
        return (word in _HAPPENED) - (word in _PENDING) + bool(
            yes_or_no(word) and word != "1"
        ), value

    values = sorted(set(column.present), key=likelihood, reverse=True)
    is_worded = any(label(value).lower() in _HAPPENED + _PENDING for value in values)
    if len(values) > 2 and not is_worded:  # Most rows are censored, and one cause is the main one.
        censored, *causes = (value for value, _ in Counter(column.present).most_common())
        return [*causes, censored]
    return values[::-1] if column.name in names.CENSORINGS and not is_worded else values


def survival_pair(survey: Survey, time: str | None = None) -> tuple[str, Event] | None:
    """A duration and a status, if two columns are named like those."""
    columns = [survey[time]] if time else [p.column for p in survey.profiles.values()]
    named = [c for c in reversed(columns) if c.kind == "number" and c.name in names.DURATIONS]
    # Beside the follow-up there may be a test such as `protime`, which has far fewer values.
    most = max((column.distinct for column in named), default=0)
    named.sort(key=lambda c: (names.words(c.name) != "time", 2 * c.distinct < most))
    for column in named:
        if column.distinct > 5:
            events = events_for(column, survey) if min(column.present) >= 0 else []
            if events and _is_named_as_status(survey[events[0][0]]):
                return column.name, events[0]
    return None


def likely_target(survey: Survey) -> tuple[str, str]:
    """A guess, and what it goes by."""
    targets = targets_in(survey)
    if not targets or len(survey.profiles) < 2:
        raise InputError(
            "A model needs a target, which is a column of numbers or of a few classes, and at "
            "least one more column."
        )
    if pair := survival_pair(survey):
        return pair[0], "its name"
    plain = [name for name in targets if survey.profiles[name].use in ("number", "category")]
    if {"x", "y", "z"} <= set(plain):  # Then y is a coordinate.
        plain.remove("y")
    named = (name for each in names.TARGETS for name in reversed(plain) if name in each)
    if guess := next(named, None):
        return guess, "its name"
    first, last = survey.table.names[0], survey.table.names[-1]
    if first in plain and last not in targets:  # Then the table ends with labels, not a result.
        return plain[0], "its place at the start"
    return (plain or targets)[-1], "its place at the end"


def outcome_of(survey: Survey, choices: Choices, target: str) -> Outcome:
    column = survey[target]
    if target not in targets_in(survey):
        reason = survey.profiles[target].reason or f"{column.distinct:,} different words"
        raise InputError(f"{target} cannot be the target: {reason}.")
    kinds = kinds_for(column, survey)
    kind = choices.kind or ("survival" if choices.event else _likely_kind(column, survey))
    if kind not in kinds:
        raise InputError(f"The kind of {target} can be {' or '.join(kinds)}, but not {kind}.")
    if kind != "survival":
        return Outcome(column, kind)
    status, value = choices.event or events_for(column, survey)[0]
    if value not in survey[status].present:
        raise InputError(f"{status} is never {value!r}, so there would be no events.")
    return Outcome(column, kind, survey[status], value)


def _likely_kind(column: Column, survey: Survey) -> str:
    if column.kind != "number" or column.distinct == 2:
        return "classes"
    if survival_pair(survey, column.name):
        return "survival"
    if not is_whole(column):
        return "numbers"
    is_sorted = column.distinct <= FEW_CATEGORIES and is_monotone(column.present)
    if (is_sorted or column.name in names.CLASSES) and _could_be_classes(column):
        return "classes"
    values = sorted(column.present)
    # Small whole numbers that pile up at zero and tail off. Sums of money are not small.
    is_small = values[0] == values[len(values) // 20] == 0 and values[len(values) // 2] <= 20
    return "counts" if is_small and column.distinct > 3 and skewness(values) > 0.5 else "numbers"


def skewness(values: Sequence[float]) -> float:
    mean = math.fsum(values) / len(values)
    spread = math.dist(values, [mean] * len(values)) / math.sqrt(len(values))
    return math.fsum(((value - mean) / spread) ** 3 for value in values) / len(values)
