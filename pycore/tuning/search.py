"""Go on past the end of a default grid for as long as that may find a lower error."""

import math
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from pycore.linalg.vectors import Vector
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
    for stretch in range(MOST_STRETCHES + 1):
        curve, path, done = found.curve, found.path, 1 - 0.5**stretch
        lowest, margin, is_final = min(curve), _margin(curve), stretch == MOST_STRETCHES
        is_last = curve.index(lowest) == len(curve) - 1
        if _is_perfect(path, curve):
            break
        if is_final or not _is_falling(curve, length):
            if not (tries_zero and (is_last or (yield from _has_room(path, done)))):
                break
            # A curve can level off and then fall again, so look at where it ends.
            probed = yield from portion(extend(found, [0.0]), done, done)
            end = probed.curve[-1] if probed.path[-1].converged else math.inf
            has_arrived = abs(end - curve[-1]) <= margin or is_final or _is_wide(path)
            if end < math.inf and has_arrived and (is_last or end < lowest):
                return probed
            if is_final or not (is_last or end < lowest - margin):
                break
        further = [path.settings[-1] * ratio**k for k in range(1, length // 2 + 1)]
        found = yield from portion(extend(found, further), done, (1 + done) / 2)
    return found


def _is_falling(curve: Vector, length: int) -> bool:
    """Whether its end falls fast enough to matter, and to pass the lowest within a stretch."""
    fall = curve[-1 - max(length // 10, 1)] - curve[-1]
    return math.inf > fall > _margin(curve) and curve[-1] - 5 * fall < min(curve)


def _is_perfect(path: Path[Any], curve: Vector) -> bool:
    """Classes that are told apart with hardly an error would only draw the search on for ever."""
    return bool(path[0].classes) and curve[-1] < MATERIAL * curve[0]


def _margin(curve: Vector) -> float:
    return MATERIAL * abs(min(curve)) + 1e-12 * abs(curve[0])


def _is_wide(path: Path[Any]) -> bool:
    """The fit with no penalty is then no limit of the path, and says nothing of where it leads."""
    return path.method.setting != "alpha" or bool(path[0].problem.legend.is_wide)


def _has_room(path: Path[Any], done: float) -> Work[bool]:
    """Whether the last penalty still holds the fit back from the training rows."""
    if _is_wide(path) or path[-1].separated:
        return False
    last, problem = path[-1], path[-1].problem
    plain = yield from paced(last.goal.solve(0.0), done, done)
    errors = [problem.likelihood.error(problem.scores(s)) for s in (last.solution, plain)]
    return not plain.separation and bool(errors[0] - errors[1] > 10 * MATERIAL * abs(errors[0]))
