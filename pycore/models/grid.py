"""Which penalties to try."""

import math

from pycore.errors import InputError
from pycore.inputs.values import Values, as_list, non_negative, positive, whole_number
from pycore.linalg.vectors import Vector

POINTS = 100


def log_grid(start: float, stop: float, count: int = POINTS) -> Vector:
    """Numbers from start to stop, both exactly, each a fixed multiple of the last."""
    start, stop = positive(start, "start"), positive(stop, "stop")
    gaps = whole_number(count, "count", least=2) - 1
    first, step = math.log(start), (math.log(stop) - math.log(start)) / gaps
    return [start, *(math.exp(first + i * step) for i in range(1, gaps)), stop]


def as_alphas(alphas: Values | None, name: str = "alphas") -> Vector | None:
    """The caller's penalties, in descending order."""
    if alphas is None:
        return None
    given = as_list(alphas, name)
    if not given:
        raise InputError(f"{name} is empty. Leave it out to get the default grid.")
    return sorted((non_negative(a, f"{name}[{i}]") for i, a in enumerate(given)), reverse=True)
