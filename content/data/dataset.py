"""Rows of data, with their names and, where we made them up, the truth behind them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import pycore

T = TypeVar("T")
Row = tuple[float, ...]
Draw = Callable[[pycore.Random], tuple[Row, float]]


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Hashed by identity, so that work on a data set can be cached without reading its rows."""

    title: str
    names: tuple[str, ...]
    X: tuple[Row, ...]
    y: Row
    target: str
    unit: str = ""  # of the target
    units: tuple[str, ...] = ()  # of the features
    credit: str = ""
    # The rest is known only for synthetic data.
    true_coef: Row = ()
    true_intercept: float = 0.0
    noise_sd: float = 0.0
    decoys: tuple[str, ...] = ()  # useless features made to resemble real ones
    draw: Draw | None = None

    @classmethod
    def of(
        cls,
        names: Iterable[str],
        X: Iterable[Iterable[float]],
        y: Iterable[float],
        target: str = "y",
    ) -> "Dataset":
        """Rows with no story behind them."""
        return cls("Table", tuple(names), tuple(map(tuple, X)), tuple(y), target)

    def __repr__(self) -> str:
        kind = "synthetic" if self.synthetic else "real"
        return f"<{self.title}: {self.n} rows, {self.p} features, {kind}>"

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def p(self) -> int:
        return len(self.names)

    @property
    def synthetic(self) -> bool:
        return self.draw is not None

    @property
    def real_features(self) -> list[int]:
        """The features whose true coefficient is not zero."""
        return [j for j, coef in enumerate(self.true_coef) if coef]

    @property
    def useless(self) -> list[str]:
        """The names of the features whose true coefficient is zero."""
        return [name for name, coef in zip(self.names, self.true_coef, strict=True) if not coef]

    @property
    def true_coef_std(self) -> list[float]:
        """The true effect of one standard deviation, as measured on these rows."""
        return [coef * pycore.sd(self.column(j)) for j, coef in enumerate(self.true_coef)]

    def index(self, feature: str | int) -> int:
        if isinstance(feature, int):
            return feature
        if feature not in self.names:
            raise ValueError(f"{self.title} has no feature {feature!r}: {', '.join(self.names)}")
        return self.names.index(feature)

    def column(self, feature: str | int) -> list[float]:
        j = self.index(feature)
        return [row[j] for row in self.X]

    def labels(self, cut: float) -> list[int]:
        """1 where the target is above the cut, and 0 elsewhere."""
        return [int(value > cut) for value in self.y]

    def classes(self, cut: float) -> "Dataset":
        """The same rows, with their `labels` for a target."""
        return Dataset.of(self.names, self.X, self.labels(cut), f"high {self.target}")

    def rows(self, indices: Iterable[int]) -> "Dataset":
        chosen = list(indices)
        return replace(self, X=tuple(self.X[i] for i in chosen), y=tuple(self.y[i] for i in chosen))

    def head(self, n: int) -> "Dataset":
        return replace(self, X=self.X[:n], y=self.y[:n])

    def split(self, n: int) -> tuple["Dataset", "Dataset"]:
        """The first n rows, and the rest."""
        return self.head(n), self.rows(range(n, self.n))

    def columns(self, features: Iterable[str | int]) -> "Dataset":
        """Only these features. The target still depends on those left out."""
        chosen = [self.index(feature) for feature in features]
        draw_all = self.draw

        def draw(random: pycore.Random) -> tuple[Row, float]:
            assert draw_all
            row, value = draw_all(random)
            return _pick(row, chosen), value

        return replace(
            self,
            names=_pick(self.names, chosen),
            X=tuple(_pick(row, chosen) for row in self.X),
            units=self.units and _pick(self.units, chosen),
            true_coef=self.true_coef and _pick(self.true_coef, chosen),
            draw=draw if draw_all else None,
        )

    def fresh(self, n: int, seed: int = 0) -> "Dataset":
        """New rows from the same source, to test on. They repeat no sample, whatever its seed."""
        return self.redrawn(n, pycore.Random(seed, f"{self.title}, fresh"))

    def redrawn(self, n: int, random: pycore.Random) -> "Dataset":
        """Rows are drawn one at a time, so a larger sample begins with the smaller one."""
        if self.draw is None:
            raise ValueError(f"{self.title} is real data, so no more of it can be drawn.")
        drawn = [self.draw(random) for _ in range(n)]
        return replace(self, X=tuple(row for row, _ in drawn), y=tuple(value for _, value in drawn))


def _pick(values: Sequence[T], chosen: list[int]) -> tuple[T, ...]:
    return tuple(map(values.__getitem__, chosen))


def simulate(
    title: str,
    *,
    effects: Mapping[str, tuple[float, str]],
    features: Callable[[pycore.Random], Sequence[float]],
    intercept: float,
    noise_sd: float,
    target: tuple[str, str],
    n: int,
    seed: int,
) -> Dataset:
    """A sample of y = intercept + the features times their effects + Gaussian noise.

    `effects` maps each name to its true coefficient and its unit; `target` is a name and a unit.
    """
    coef = tuple(float(effect) for effect, _ in effects.values())

    def draw(random: pycore.Random) -> tuple[Row, float]:
        row = tuple(map(float, features(random)))
        signal = sum(c * x for c, x in zip(coef, row, strict=True) if c)
        return row, random.normal(intercept + signal, noise_sd)

    source = Dataset(
        title,
        names=tuple(effects),
        X=(),
        y=(),
        target=target[0],
        unit=target[1],
        units=tuple(unit for _, unit in effects.values()),
        true_coef=coef,
        true_intercept=intercept,
        noise_sd=noise_sd,
        draw=draw,
    )
    return source.redrawn(n, pycore.Random(seed, title))


def echo(random: pycore.Random, signal: float, correlation: float) -> float:
    """A standard normal with this correlation to the signal, itself a standard normal."""
    return random.normal(correlation * signal, math.sqrt(1 - correlation**2))
