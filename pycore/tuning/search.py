"""Go on past the end of a default grid for as long as that may find a lower error."""

import math
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from pycore.linalg.vectors import Vector
from pycore.models.fit import Fit
from pycore.models.paths import Path
from pycore.work import Work, paced, portion

MOST_STRETCHES = 6  # each half as long as the grid
MATERIAL = 1e-3  # as a share of the lowest error


class Tuned(Protocol):
    @property
    def path(self) -> Path[Any]: ...

    @property
    def curve(self) -> Vector: ...


Found = TypeVar("Found", bound=Tuned)


def search(
    found: Found, extend: Callable[[Found, Vector], Work[Found]], *, tries_zero: bool = True
) -> Work[Found]:
    """`extend` gives a new result, with more penalties at its end.

    If it `tries_zero`, the lowest error ends up before the end, or at no penalty, unless there is
    no finite fit there.
    """
    grid = found.path.settings
    ratio, length = grid[-1] / grid[-2], len(grid)
    floor = (yield from _floor(found.path)) if tries_zero else math.inf
    for stretch in range(MOST_STRETCHES + 1):
        curve, path, done = found.curve, found.path, 1 - 0.5**stretch
        margin, is_final = _margin(path, curve), stretch == MOST_STRETCHES
        if _is_perfect(path, curve):
            break
        # A curve can level off or rise, and yet fall again, while the fit has room to move.
        has_room = floor < math.inf and _training_error(path[-1]) > floor + 1e-12 * curve[0]
        has_room = has_room or _is_far_from_full(path)
        if is_final or not (has_room or _is_falling(curve, length, margin)):
            if not tries_zero or curve.index(min(curve)) < len(curve) - 1:
                break
            probed = yield from portion(extend(found, [0.0]), done, done)
            if probed.curve[-1] < math.inf and probed.path[-1].converged:
                return probed
            if stretch >= 2:
                break
        further = [path.settings[-1] * ratio**k for k in range(1, length // 2 + 1)]
        found = yield from portion(extend(found, further), done, (1 + done) / 2)
    return found


def _is_falling(curve: Vector, length: int, margin: float) -> bool:
    """Whether its end falls fast enough to matter, and to pass the lowest within a stretch."""
    fall = curve[-1 - max(length // 10, 1)] - curve[-1]
    return math.inf > fall > margin and curve[-1] - 5 * fall < min(curve)


def _is_far_from_full(path: Path[Any]) -> bool:
    """A wide fit can match every row, but on columns that are alike a grid ends long before."""
    last = path[-1]
    if path.method.setting != "alpha" or last.family != "gaussian":
        return False
    return bool(last.problem.legend.is_wide and last.df < (last.n - 1) / 2)


def _is_perfect(path: Path[Any], curve: Vector) -> bool:
    """Classes that are told apart with hardly an error would only draw the search on for ever."""
    return bool(path[0].classes) and curve[-1] < MATERIAL * curve[0]


def _margin(path: Path[Any], curve: Vector) -> float:
    """A squared error matters however small it is, but a log-loss only beside that of guessing."""
    return MATERIAL * abs(curve[0] if path[0].classes else min(curve)) + 1e-12 * abs(curve[0])


def _floor(path: Path[Any]) -> Work[float]:
    """A training error just above that with no penalty. It is infinite where that fit can match
    every row whatever y is, and so says nothing of what is left to learn."""
    if path.method.setting != "alpha" or path[-1].separated:
        return math.inf
    goal, problem = path[0].goal, path[0].problem
    if problem.legend.is_wide or problem.n <= problem.width + 1:
        return math.inf
    plain = Fit(goal, (yield from paced(goal.solve(0.0), 0.0, 0.0)))
    return math.inf if plain.separated else _training_error(plain) * (1 + 10 * MATERIAL)


def _training_error(fit: Fit) -> float:
    return float(fit.problem.likelihood.error(fit.problem.scores(fit.solution)))
