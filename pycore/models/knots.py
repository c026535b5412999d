"""Where the lasso path bends, and which feature enters or leaves there."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from pycore.errors import InputError
from pycore.inputs.values import non_negative
from pycore.linalg.vectors import Vector, sign
from pycore.models.fit import Fit
from pycore.models.paths import Path
from pycore.work import finish


@dataclass(frozen=True)
class Event:
    """What happens to a feature as alpha falls through a knot."""

    alpha: float
    feature: int
    kind: Literal["enters", "leaves"]
    sign: int  # of its coefficient, while it is in the model


@dataclass(frozen=True)
class Knots:
    """Between one knot and the next, every coefficient is a straight line in alpha."""

    alphas: Vector  # from the top of the path down to 0, or as far as was asked
    fits: list[Fit]
    events: list[Event]


def lasso_knots(path: Path[Any], down_to: float = 0.0) -> Knots:
    """The whole of a Gaussian lasso path, whatever its grid, or as far as the first knot that is
    not above `down_to`.

    The fit at 0 is the limit of the path. If least squares has many answers this is the one with
    the least absolute sum, whereas `path.at(0)` is the one with the least sum of squares.
    """
    goal = path[0].goal
    alphas = goal.solver.knots(non_negative(down_to, "down_to")) if type(path[0]) is Fit else None
    if alphas is None:
        raise InputError("Only the Gaussian lasso (l1_ratio=1) has a path of straight lines.")
    fits = [Fit(goal, finish(goal.solver.solve(alpha, None)), alpha) for alpha in alphas]
    free = set(goal.penalty.free)
    events = []
    above = [0] * goal.problem.width
    for upper, lower in pairwise(fits):
        below = [int(sign(a + b)) for a, b in zip(upper.coef, lower.coef, strict=True)]
        changed = [j for j, side in enumerate(below) if side != above[j] and j not in free]
        events += [Event(upper.alpha, j, "leaves", above[j]) for j in changed if above[j]]
        events += [Event(upper.alpha, j, "enters", below[j]) for j in changed if below[j]]
        above = below
    return Knots(alphas, fits, events)
