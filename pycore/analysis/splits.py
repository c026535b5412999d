"""Which rows are held out, and which make each fold. Rows that belong together stay together."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pycore.errors import InputError
from pycore.rng import Random
from pycore.tuning.folds import assign_folds

FOLDS = 5

Strata = Callable[[Sequence[int]], list[float] | None]


@dataclass(frozen=True)
class Rows:
    """The usable rows. A `unit` is the first of some rows that belong together."""

    rows: list[int]
    units: dict[int, int]  # for each row that is not its own
    moments: Sequence[Any] | None  # each row's time, if a column gives it
    strata: Strata
    seed: int

    def unit(self, row: int) -> int:
        return self.units.get(row, row)

    def when(self, row: int) -> float:
        return float(self.moments[row] if self.moments else self.unit(row))

    def drawn(self, rows: list[int], share: float, purpose: str) -> list[int]:
        """Whole units at random, with each class getting its share."""
        order = Random(self.seed, purpose).shuffled(list(dict.fromkeys(map(self.unit, rows))))
        size = max(1, round(len(order) * share))
        if kinds := self.strata(order):
            order = [unit for _, unit in sorted(zip(kinds, order, strict=True), key=lambda p: p[0])]
            order = [order[(2 * k + 1) * len(order) // (2 * size)] for k in range(size)]
        chosen = set(order[:size])
        return [row for row in rows if self.unit(row) in chosen]

    def spells(self, rows: list[int], shares: Sequence[float]) -> list[list[int]]:
        """The rows in order of time, cut at these shares. A cut moves a little to spare a tie."""
        order = sorted(rows, key=self.when)
        times, cuts = list(map(self.when, order)), [0]
        for share in shares:
            cut = min(max(round(share * len(order)), 1), len(order) - 1)
            ends = bisect_left(times, times[cut]), bisect_right(times, times[cut])
            nearest = min(ends, key=lambda end: abs(end - cut) if 0 < end < len(order) else 1e18)
            is_near = abs(nearest - cut) <= 0.08 * len(order) and 0 < nearest < len(order)
            cuts.append(max(nearest if is_near else cut, cuts[-1]))
        return [order[a:b] for a, b in zip(cuts, [*cuts[1:], len(order)], strict=True)]

    def held_out(self, split: str, share: float) -> list[int]:
        if split == "random":
            return self.drawn(self.rows, share, "held out")
        early, late = self.spells(self.rows, [share if split == "first" else 1 - share])
        return early if split == "first" else late

    def dealt(self, rows: list[int], count: int) -> list[int]:
        """One of so many parts for each row, at random."""
        units = list(dict.fromkeys(map(self.unit, rows)))
        if len(units) < 2:
            return [0] * len(rows)
        parts = assign_folds(len(units), min(count, len(units)), self.seed, self.strata(units))
        homes = dict(zip(units, parts, strict=True))
        return [homes[self.unit(row)] for row in rows]

    def in_turn(self, rows: list[int], count: int) -> list[int]:
        """One of so many spells of time for each row."""
        spells = self.spells(rows, [k / count for k in range(1, count)])
        homes = {row: k for k, spell in enumerate(spells) for row in spell}
        return [homes[row] for row in rows]


@dataclass(frozen=True)
class Folds:
    """Each training row's part. Going `forward`, a fold learns only from the parts before it."""

    parts: list[int]
    tested: list[int]
    forward: bool

    @classmethod
    def of(cls, parts: list[int], y: Sequence[Any], *, forward: bool) -> "Folds":
        """A fold is left out if its training rows are all alike, and so could teach nothing."""
        folds = cls(parts, sorted(set(parts)), forward)
        teaches = [len({y[i] for i in train}) > 1 for train, _ in folds.pairs()]
        tested = [part for part, is_sound in zip(folds.tested, teaches, strict=True) if is_sound]
        if len(tested) < 2:
            raise InputError(
                "The training rows cannot be cut into folds that each have something to learn "
                "from. Hold rows out in another way, or bring more."
            )
        return cls(parts, tested, forward)

    def pairs(self) -> list[tuple[list[int], list[int]]]:
        """Positions among the training rows, to learn from and to test on."""
        rows = list(enumerate(self.parts))
        return [
            (
                [i for i, part in rows if (part < fold if self.forward else part != fold)],
                [i for i, part in rows if part == fold],
            )
            for fold in self.tested
        ]

    @property
    def for_validation(self) -> Any:
        """Where the parts say it all, least squares can read each row just once."""
        return self.pairs() if self.forward or set(self.parts) != set(self.tested) else self.parts
