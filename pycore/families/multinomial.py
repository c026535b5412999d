"""Several classes, each with its own score. Their probabilities are in proportion to exp(score)."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add
from typing import Any

from pycore.errors import InputError
from pycore.families.binomial import Binomial
from pycore.families.likelihood import Likelihood
from pycore.inputs.labels import as_categories
from pycore.inputs.values import Values
from pycore.linalg.entrywise import Array, Grid, cross, exp, grid_of, joined, log1p, maximum, sqrt
from pycore.linalg.forms import listed
from pycore.linalg.kernels import abreast, stacked
from pycore.linalg.vectors import transpose

MOST_CLASSES = 100


def _by_class(scores: Array, count: int) -> list[Array]:
    n = len(scores) // count
    return [scores[k * n : (k + 1) * n] for k in range(count)]


def _probabilities(scores: Array, count: int) -> list[Array]:
    each = _by_class(scores, count)
    highest = reduce(maximum, each)
    odds = [exp(own - highest) for own in each]
    total = reduce(add, odds)
    return [own / total for own in odds]


class Multinomial(Likelihood):
    """Near certainty, 1 - p is the sum of the other probabilities, which has its digits."""

    error_name = Binomial.error_name
    separation = Binomial.separation

    def __init__(self, y: list[Any], weights: Array, classes: list[Any] | None) -> None:
        super().__init__(y, weights, classes)
        self.scores_per_row = len(classes or [])
        self.indicators = [(abs(self.y - k) < 0.5) * 1.0 for k in range(self.scores_per_row)]
        self.is_own = joined(*self.indicators)
        self.rival_shares = joined(*(self.shares - self.shares * own for own in self.indicators))

    @staticmethod
    def read(y: Values) -> tuple[list[Any], list[Any]]:
        items, classes = as_categories(y, "y")
        if len(classes) == 1:
            raise InputError(f"y must hold several classes, but holds only {classes[0]!r}.")
        if len(classes) > MOST_CLASSES:
            raise InputError(
                f"y holds {len(classes):,} classes, and the limit is {MOST_CLASSES}. If they are "
                "measurements or counts, use the gaussian or poisson family."
            )
        places = {label: float(k) for k, label in enumerate(classes)}
        return [places[item] for item in items], classes

    @staticmethod
    def strata(y: list[Any]) -> Sequence[Any]:
        return y

    @staticmethod
    def mean(scores: Array, classes: list[Any] | None) -> list[Any]:
        return transpose(map(listed, _probabilities(scores, len(classes or []))))

    def null_scores(self) -> list[float]:
        shares = [self.shares @ own for own in self.indicators]
        for label, share in zip(self.classes or [], shares, strict=True):
            if not share:
                raise InputError(f"No row of class {label!r} has a positive weight. Leave it out.")
        return list(map(math.log, shares))

    def loss(self, scores: Array) -> float:
        behind = self._split(self._lead(scores) * -1.0)
        worst = reduce(maximum, behind)
        pairs = zip(behind, self.indicators, strict=True)
        rivals = reduce(add, (exp(gap - worst) * (own < 0.5) for gap, own in pairs))
        return self.shares @ (worst + log1p(rivals + (exp(worst * -1.0) - 1.0)))

    def residuals(self, scores: Array) -> Array:
        wrong = joined(*_probabilities(scores, self.scores_per_row)) * self.rival_shares
        return self.is_own * self._totals(wrong) - wrong

    def curvatures(self, scores: Array) -> Array:
        chances = _probabilities(scores, self.scores_per_row)
        return joined(*(self.shares * (p - p * p) for p in chances))

    def margins(self, moves: Array) -> Array:
        rivals: Array = self._lead(moves)[(self.is_own < 0.5).nonzero()[0]]
        return rivals

    def hessian(self, blocks: list[Grid], scores: Array) -> Grid:
        """Between classes k and l each row counts -p_k p_l, and within one p_k (1 - p_k)."""
        chances = _probabilities(scores, self.scores_per_row)
        used = [k for k, block in enumerate(blocks) if len(block)]
        parts = {}
        for k in used:
            others = reduce(add, chances[:k] + chances[k + 1 :])
            own = self.shares * chances[k]
            parts[k, k] = cross(blocks[k] * (own * others + 1e-200), blocks[k])
            for other in used[: used.index(k)]:
                parts[k, other] = cross(blocks[k] * (own * chances[other] * -1.0), blocks[other])
                parts[other, k] = parts[k, other].T
        return grid_of(abreast(*(stacked(*(parts[k, other] for other in used)) for k in used)))

    def hessian_roots(self, blocks: list[Grid], scores: Array) -> Iterator[Grid]:
        """The Hessian is the covariance of the gradient, over the classes that a row might have."""
        chances = _probabilities(scores, self.scores_per_row)
        for drawn, chance in enumerate(chances):
            root = sqrt(self.shares * chance + 1e-200)
            others = reduce(add, chances[:drawn] + chances[drawn + 1 :])
            misses = [others if k == drawn else p * -1.0 for k, p in enumerate(chances)]
            pairs = zip(blocks, misses, strict=True)
            yield grid_of(abreast(*(block * (root * miss) for block, miss in pairs if len(block))))

    def _split(self, scores: Array) -> list[Array]:
        return _by_class(scores, self.scores_per_row)

    def _totals(self, values: Array) -> Array:
        """Each row's sum over the classes, once for each class."""
        return joined(*[reduce(add, self._split(values))] * self.scores_per_row)

    def _lead(self, scores: Array) -> Array:
        """How far each row's own class is ahead of each class."""
        return self._totals(self.is_own * scores) - scores

    @classmethod
    def in_sklearn(cls, alpha: float, n: float, l1_ratio: float) -> tuple[str, dict[str, float]]:
        return Binomial.in_sklearn(alpha, n, l1_ratio)
