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


def search(found: Found, extend: Callable[[Found, Vector], Work[Found]]) -> Work[Found]:
    """`extend` gives a new result, with more penalties at its end.

    The lowest error ends up before the end, or at no penalty, unless it falls for ever.
    """
    grid = found.path.settings
    ratio, length = grid[-1] / grid[-2], len(grid)
    for stretch in range(MOST_STRETCHES):
        curve, path, span = found.curve, found.path, (1 - 0.5**stretch, 1 - 0.5 ** (stretch + 1))
        is_last = curve.index(min(curve)) == len(curve) - 1
        if _is_perfect(path, curve):
            break
        if not is_falling(curve, length):
            if not (is_last or (yield from _has_room(path, span[0]))):
                break
            # A curve can level off and then fall again, so look at where it ends.
            probed = yield from portion(extend(found, [0.0]), span[0], span[0])
            end, margin = probed.curve[-1], _margin(curve)
            is_near = abs(end - curve[-1]) <= margin or _is_wide(path)
            if end < math.inf and probed.path[-1].converged and is_near:
                return probed if is_last or end < min(curve) else found
            if not is_last and end >= min(curve) - margin:
                break
        further = [path.settings[-1] * ratio**k for k in range(1, length // 2 + 1)]
        found = yield from portion(extend(found, further), *span)
    else:
        probed = yield from portion(extend(found, [0.0]), 1.0, 1.0)
        return probed if probed.curve[-1] < math.inf and probed.path[-1].converged else found
    return found


def is_falling(curve: Vector, length: int) -> bool:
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
