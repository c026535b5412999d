"""Win back the digits that least squares loses on nearly dependent columns, such as high powers.

Merely centring such columns rounds them enough to move the answer. But a float is a whole number
over a power of two, and Python's whole numbers are exact. So find the correlations exactly, on the
data as given, let the QR factor turn them into a correction, and repeat.
"""

from operator import mul

from pycore.linalg.forms import listed
from pycore.linalg.qr import QR
from pycore.linalg.vectors import (
    Vector,
    norm,
    scatter,
)
from pycore.problem.problem import Solution
from pycore.problem.squares import LeastSquares
from pycore.work import Steps

DELICATE = 1e-2  # polish if the other columns leave less than this share of one unexplained
MAX_ROUNDS = 12


class Exact:
    """A column without rounding: value = (centered + total) / denominator."""

    def __init__(self, values: Vector) -> None:
        ratios = [value.as_integer_ratio() for value in values]
        common = max(below for _, below in ratios)
        whole = [above * (common // below) for above, below in ratios]
        self.total = sum(whole)
        self.centered = [len(whole) * value - self.total for value in whole]
        self.denominator = len(whole) * common


def polish(problem: LeastSquares, qr: QR, solution: Solution) -> Steps[Solution]:
    """The least-squares solution to the last digit, if it is unique and was in any doubt."""
    sizes, factors = problem.scaling.sizes, problem.scaling.factors
    shares = [abs(d) / sizes[j] for d, j in zip(qr.triangle.diagonal, qr.pivots, strict=True)]
    unique = qr.rank == sum(map(bool, sizes)) and problem.target_sd > 0
    if (
        not (problem.rows and unique and problem.has_intercept)
        or min(shares, default=1.0) > DELICATE
    ):
        return solution

    given, target = problem.rows
    columns, y = [Exact(listed(given[j])) for j in qr.pivots], Exact(target)
    rows = list(zip(*(column.centered for column in columns), strict=True))
    # A coefficient is held as a whole number too: coef = count * column.denominator / unit.
    bits = 200 + max(abs(value) for row in rows for value in row).bit_length()
    unit = y.denominator << bits
    counts = [0] * qr.rank
    step, last_error = [float(solution.weights[j]) for j in qr.pivots], float("inf")
    for _ in range(MAX_ROUNDS):
        yield
        trial = []
        for count, move, j, column in zip(counts, step, qr.pivots, columns, strict=True):
            above, below = (move * factors[j]).as_integer_ratio()
            trial.append(count + above * unit // (below * column.denominator))
        residuals = [
            (value << bits) - sum(map(mul, row, trial))
            for value, row in zip(y.centered, rows, strict=True)
        ]
        correlations = [
            sum(map(mul, c.centered, residuals)) / (problem.n * c.denominator * unit) * factors[j]
            for c, j in zip(columns, qr.pivots, strict=True)
        ]
        half_step = qr.triangle.forward(
            correlations
        )  # its length is the error in the fitted values
        if norm(half_step) >= last_error:
            break
        counts, step, last_error = trial, qr.triangle.backward(half_step), norm(half_step)

    weights = [
        count * column.denominator / unit / factors[j]
        for count, column, j in zip(counts, columns, qr.pivots, strict=True)
    ]
    intercept = ((y.total << bits) - sum(map(mul, counts, (c.total for c in columns)))) / unit
    return solution._replace(weights=scatter(weights, qr.pivots, len(sizes)), intercept=intercept)
