"""The fused lasso for a sequence (Tibshirani et al. 2005): a fit that is made of flat pieces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NoReturn

from pycore.errors import Inapplicable, InputError
from pycore.inputs.values import Rows, Values, as_vector, non_negative, whole_number
from pycore.linalg.vectors import EPSILON, Vector, add_scaled, norm, sign
from pycore.models.coefficients import CoefficientTable
from pycore.models.fit import ACCEPTED_VIOLATION, Fit
from pycore.models.grid import as_alphas, log_grid
from pycore.models.method import Method
from pycore.problem.problem import Solution
from pycore.solvers.fused import closing_penalties, exact_levels, fuse
from pycore.tuning.holdout import Folds
from pycore.tuning.result import CrossValidation
from pycore.tuning.validation import Candidate, validate
from pycore.work import Steps, finish


class Fused(list[float], Fit):
    """The fitted values, as a list. They are its coefficients, one for each position."""

    family, shown, names, classes = "gaussian", ("lam", "df"), None, None

    def __init__(self, values: Vector, y: Vector, lam: float) -> None:
        super().__init__(values)
        self.y, self.lam = y, lam
        vars(self).update(solution=Solution(values), _slopes=[values], _intercepts=[0.0], notes=[])

    @property
    def goal(self) -> NoReturn:
        raise Inapplicable(
            "The fused lasso smooths a sequence and has no features, so this does not apply."
        )

    @property
    def n(self) -> int:
        return len(self)

    observations = n
    _repr_text_ = list.__repr__

    def predict(self, X: Rows, offset: Values | None = None) -> Vector:
        """At these positions, counting from 0. Between two it is on the line that joins them."""
        places = [min(max(place, 0.0), len(self) - 1.0) for place in as_vector(X, "positions")]
        ends = ((self[math.floor(at)], self[math.ceil(at)], at % 1) for at in places)
        return [before + along * (after - before) for before, after, along in ends]

    def table(self) -> CoefficientTable:
        """The level of each piece."""
        pieces = list(pairwise([0, *self.jumps, len(self)]))
        names, levels = [f"{a} to {b - 1}" for a, b in pieces], [self[a] for a, _ in pieces]
        return CoefficientTable(names, [levels], [1.0] * len(names), [], None, [])

    @property
    def jumps(self) -> list[int]:
        """The positions at which a new piece starts. Within a piece the values are equal."""
        return [i for i, (a, b) in enumerate(pairwise(self), 1) if a != b]

    @property
    def df(self) -> int:
        """The number of pieces."""
        return len(self.jumps) + 1

    @property
    def rss(self) -> float:
        distance = math.dist(self, self.y)
        return distance * distance

    @property
    def loss(self) -> float:
        return self.rss / (2 * len(self))

    @property
    def penalty(self) -> float:
        return self.lam * math.fsum(abs(b - a) for a, b in pairwise(self))

    @property
    def objective(self) -> float:
        """A sum over the values, and not a mean."""
        return self.rss / 2 + self.penalty

    @property
    def violation(self) -> float:
        """The worst breach of the optimality conditions, over the sum of |y - its mean|.

        The running total of b - y stays within +-lam, is lam before a step up and -lam before a
        step down, and ends at zero.
        """
        *totals, end = accumulate(add_scaled(self, -1.0, self.y))
        breaches = (
            abs(total - self.lam * sign(b - a)) if a != b else abs(total) - self.lam
            for total, (a, b) in zip(totals, pairwise(self), strict=True)
        )
        return max([abs(end), *breaches]) / self._spread

    @property
    def converged(self) -> bool:
        rounding = 8 * EPSILON * sum(map(abs, self.y)) / self._spread
        return self.violation <= ACCEPTED_VIOLATION + rounding

    @property
    def _spread(self) -> float:
        return sum(map(abs, _centred(self.y))) or 1.0


def fused_lasso(y: Values, lam: float) -> Fused:
    """The b that minimizes sum((y - b)^2) / 2 + lam * sum(|b[i+1] - b[i]|), in linear time."""
    return _solve(as_vector(y, "y"), non_negative(lam, "lam"))


@dataclass(frozen=True, eq=False, repr=False)
class FusedPath:
    y: Vector
    closes: Vector  # closes[i] is the lam from which b[i] and b[i + 1] are equal

    def __repr__(self) -> str:
        return f"FusedPath({len(self.knots)} knots, lam_max={self.lam_max:.6g})"

    @cached_property
    def knots(self) -> Vector:
        """The penalties at which pieces merge, descending. Between them the fit is linear."""
        return sorted(set(self.closes) - {0.0}, reverse=True)

    @property
    def lam_max(self) -> float:
        """The smallest lam at which the fit is one flat line."""
        return max(self.closes, default=0.0)

    def at(self, lam: float) -> Fused:
        return fused_lasso(self.y, lam)


def fused_path(y: Values) -> FusedPath:
    """Every lam at once, exactly, in time n log n."""
    values = as_vector(y, "y")
    return FusedPath(values, closing_penalties(_centred(values)))


class Fusing(Method[Fused]):
    setting = "lam"

    def __init__(self, y: Vector) -> None:
        self.y = y

    def grid(self) -> Vector:
        top = max(map(abs, accumulate(_centred(self.y)))) or 1.0
        return log_grid(top, 1e-4 * top)

    def fit(self, setting: float, start: Solution | None) -> Steps[Fused]:
        yield
        return _solve(self.y, setting)


class Interleaved(Folds):
    """Each fold holds out every so many values, to be predicted by the fit on either side."""

    def __init__(self, y: Vector, count: int) -> None:
        ids = [i % count for i in range(len(y))]
        super().__init__(ids, [ids.count(fold) for fold in range(count)])
        self.y, self.centred, self.count = y, _centred(y), count

    def whole(self) -> Steps[Vector]:
        yield
        return self.y

    def training(self, fold: int) -> Steps[Vector]:
        yield
        return [value for value, own in zip(self.centred, self.ids, strict=True) if own != fold]

    def errors(self, fold: int, fits: Sequence[Fused]) -> Steps[Vector]:
        held = self.centred[fold :: self.count]
        places = [fold + k * (self.count - 1) - 0.5 for k in range(len(held))]
        yield
        return [math.dist(held, fit.predict(places)) ** 2 / len(held) for fit in fits]


def cross_validate_fused(
    y: Values, lams: Values | None = None, folds: int = 5
) -> CrossValidation[Fused]:
    """Each fold holds out every `folds`th value. That is fair only if the noise in neighbouring
    values is independent."""
    values, count = as_vector(y, "y"), whole_number(folds, "folds", least=2)
    if count > len(values):
        raise InputError(f"There are more folds ({count}) than values ({len(values)}).")
    if (size := norm(_centred(values))) and not 1e-150 < size < 1e150:
        raise InputError("A float cannot hold the squared errors of y: use other units.")
    candidate = Candidate(Fusing, as_alphas(lams, "lams"))
    return finish(validate(Interleaved(values, count), [candidate]))[0]


def _centred(y: Vector) -> Vector:
    """Twice, since beside a large offset the mean's own rounding is not small."""
    for _ in range(2):
        mean = math.fsum(y) / len(y)
        y = [value - mean for value in y]
    return y


def _solve(y: Vector, lam: float) -> Fused:
    if not lam or min(y) == max(y):
        return Fused(y, y, lam)
    centred = _centred(y)
    if lam >= max(map(abs, accumulate(centred))):  # So large a lam would swamp y in the sums.
        return Fused([math.fsum(y) / len(y)] * len(y), y, lam)
    return Fused(exact_levels(y, fuse(centred, lam), lam), y, lam)
