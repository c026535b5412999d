"""The fits of one method, along a run of its settings."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Generic, Unpack

from pycore.errors import Inapplicable
from pycore.inputs.values import Rows, Values, non_negative
from pycore.linalg.vectors import Matrix, Vector
from pycore.models.fit import Fit
from pycore.models.grid import as_alphas
from pycore.models.method import F, Maker, Method, net_maker
from pycore.models.warning import warn_of
from pycore.problem.problem import Solution
from pycore.problem.sample import Options, Sample
from pycore.work import Work, finish, finished, paced, portion


class Path(list[F], Generic[F]):
    """A list of fits, from the simplest to the most flexible."""

    __hash__ = object.__hash__  # type: ignore[assignment]  # so that a sim's stage can take one

    def __init__(self, method: Method[F], settings: Vector, fits: Iterable[F]) -> None:
        super().__init__(fits)
        self.method, self.settings = method, settings
        self.is_default = False  # whether a search may go on past its end

    def __repr__(self) -> str:
        first, last = self.settings[0], self.settings[-1]
        return f"Path({len(self)} fits, {self.method.setting} from {first:.6g} to {last:.6g})"

    def named(self, setting: str) -> Vector:
        """The setting of each fit, if that is what it is called."""
        if setting != self.method.setting:
            raise Inapplicable(f"This path runs over {self.method.setting}s, and not {setting}s.")
        each = len(self) // len(self.settings)
        return self.settings if each == 1 else [s for s in self.settings for _ in range(each)]

    @cached_property
    def alphas(self) -> Vector:
        return self.named("alpha")

    @property
    def alpha_max(self) -> float:
        """The smallest alpha at which every penalized coefficient is zero: infinite for ridge."""
        self.named("alpha")
        return self[0].goal.alpha_max

    @property
    def fits(self) -> list[F]:
        return self

    @cached_property
    def coefs(self) -> Matrix:
        """One list of coefficients for each fit."""
        return [fit.coef for fit in self]

    @cached_property
    def coefs_std(self) -> Matrix:
        return [fit.coef_std for fit in self]

    @cached_property
    def intercepts(self) -> Vector:
        return [fit.intercept for fit in self]

    @cached_property
    def dfs(self) -> Vector:
        return [fit.df for fit in self]

    @property
    def converged(self) -> bool:
        return all(fit.converged for fit in self)

    def at(self, alpha: float) -> F:
        """The exact fit at any penalty: on the grid, between its points or beyond its ends."""
        return finish(self.at_steps(alpha))

    def at_steps(self, alpha: float) -> Work[F]:
        """`at`, yielding as it goes."""
        if self.method.setting == "size":
            raise Inapplicable("This path runs over sizes, so index it: path[3] has size 3.")
        alpha, points = non_negative(alpha, "alpha"), self.named(self.method.setting)
        above = bisect_right(points, -alpha, key=lambda point: -point)
        if above and points[above - 1] == alpha:
            return self[above - 1]
        start = self[above - 1].solution if above else None
        fit = yield from paced(self.method.afresh(alpha, start), 0.0, 1.0)
        warn_of(doubtful([fit]))
        return fit

    def extended(self, more: "Path[F]") -> "Path[F]":
        return Path(self.method, self.settings + more.settings, [*self, *more])

    def plot(self, ax: Any = None) -> Any:
        """Each coefficient against the setting: in a cell of a book, or else with Matplotlib."""
        from pycore.models.plots import draw, path_chart

        return draw(path_chart(self.method.setting, self.named(self.method.setting), self), ax)


def doubtful(fits: Iterable[F]) -> list[F]:
    """Those that have not converged. A solver that vouches for its answer saves checking it."""
    return [fit for fit in fits if not (fit.solution.settled or fit.converged)]


def follow(
    method: Method[F], settings: Vector | None, start: Solution | None = None
) -> Work[Path[F]]:
    """Fit at each setting in turn, setting out from the solution before it."""
    path = Path(method, settings or method.grid(), [])
    path.is_default, count = not settings, len(path.settings)
    for index, setting in enumerate(path.settings):
        fit = yield from paced(method.fit(setting, start), index / count, (index + 1) / count)
        path.extend(method.variants(fit))
        start = fit.solution
        if index % 10 == 0 or index + 1 == count:  # A solve that is slow pauses by itself.
            yield (index + 1) / count
    return path


def traced_steps(
    X: Rows, y: Values, maker: Maker[F], alphas: Values | None = None, **options: Unpack[Options]
) -> Work[Path[F]]:
    """From the caller's data to a path, with a warning if some fit on it cannot be trusted."""
    grid, sample = as_alphas(alphas), (yield from paced(Sample.read(X, y, **options), 0.0, 0.0))
    make, reading = maker(sample), reading_share(sample, paths=1)
    problem = yield from paced(sample.problem(), 0.0, reading, len(sample.columns))
    path = yield from portion(follow(make(problem), grid), reading, 1.0)
    warn_of(doubtful(path), len(path))
    return path


traced = finished(traced_steps)


def reading_share(sample: Sample, paths: int) -> float:
    """Roughly how much of the time of so many paths goes on reading the rows."""
    n = len(sample.y)
    return n / (n + 20 * paths * len(sample.columns)) if sample.family == "gaussian" else 0.0


def fit_path_steps(
    X: Rows,
    y: Values,
    *,
    l1_ratio: float = 1.0,
    alphas: Values | None = None,
    penalty_factors: Values | None = None,
    **options: Unpack[Options],
) -> Work[Path[Fit]]:
    """`fit` at every alpha, in descending order: by default 100, evenly spaced in the logarithm.

    The options are `fit`'s: family, standardize, weights, offset and intercept.
    """
    return traced_steps(X, y, net_maker(l1_ratio, penalty_factors), alphas, **options)


fit_path = finished(fit_path_steps)
Models = Path
PenaltyPath = Path
