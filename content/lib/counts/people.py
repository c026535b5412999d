"""The people of the RAND experiment, split into those we learn from and those we forecast."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import pycore
from data import Dataset
from data.visits import doctor_visits, years_observed

TRAINING = 200
FLOOR = 0.25  # visits a year


@dataclass(frozen=True)
class People:
    data: Dataset
    years: list[float]

    @property
    def log_years(self) -> list[float]:
        return [log(years) for years in self.years]

    @property
    def rates(self) -> list[float]:
        """Each person's visits a year."""
        return [visits / years for visits, years in zip(self.data.y, self.years, strict=True)]

    @property
    def overall_rate(self) -> float:
        return sum(self.data.y) / sum(self.years)

    def visits_at(self, rates: Sequence[float]) -> list[float]:
        """What these yearly rates come to over each person's own years."""
        return [rate * years for rate, years in zip(rates, self.years, strict=True)]

    def deviance(self, rates: Sequence[float]) -> float:
        """A forecast below zero has no deviance, so every rate is first raised to the floor."""
        raised = [max(rate, FLOOR) for rate in rates]
        return pycore.poisson_deviance(self.data.y, self.visits_at(raised))


def split(seed: int = 0, training: int = TRAINING) -> tuple[People, People]:
    """Seed 0 keeps the order of the file, which is already random."""
    everyone, years = doctor_visits(), years_observed()
    order = list(range(everyone.n))
    if seed:
        order = pycore.Random(seed, "people").shuffled(order)

    def people(rows: list[int]) -> People:
        return People(everyone.rows(rows), [years[row] for row in rows])

    return people(order[:training]), people(order[training:])
