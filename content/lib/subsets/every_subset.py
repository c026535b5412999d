"""Every subset of the features, and what it costs to have looked at them all."""

import pycore
from data import Dataset
from data.pupils import expected, pupils
from pycore.linalg import Matrix, Vector, dot, transpose
from pycore.sim import precomputed

REDRAWS = 400


def every_rss(data: Dataset) -> list[Vector]:
    """For each size, the RSS of all its subsets."""
    found: list[Vector] = [[] for _ in range(data.p + 1)]
    centre = pycore.mean(data.y)
    columns = [*transpose(pycore.standardize(data.X)), [y - centre for y in data.y]]

    def visit(products: Matrix, size: int) -> None:
        """`products` is among what this subset leaves unexplained of the later columns and y."""
        found[size].append(products[-1][-1])  # what is left of y, times itself
        for j in range(len(products) - 1):
            visit(_after_adding(j, products), size + 1)

    visit([[dot(first, second) for second in columns] for first in columns], 0)
    return found


def _after_adding(j: int, products: Matrix) -> Matrix:
    """Regress column j out of the later ones. This is one step of Gaussian elimination."""
    slopes = [value / products[j][j] for value in products[j][j + 1 :]]
    return [
        [value - row[j] * slope for value, slope in zip(row[j + 1 :], slopes, strict=True)]
        for row in products[j + 1 :]
    ]


@precomputed
def searched_df() -> Vector:
    """At each size, how far the best subset's fitted values follow the noise, over its variance.

    Two exact facts steady the average: each noise is paired with its negative, which cancels the
    signal's part, and the full model is known to follow it by p.
    """
    data, random = pupils(), pycore.Random(0, "redraws")
    means, columns = expected(data), transpose(data.X)
    totals = [0.0] * (data.p + 1)
    for _ in range(REDRAWS // 2):
        noise = random.normals(data.n, sd=data.noise_sd)
        centre = pycore.mean(noise)
        # The fitted values' dot product with the noise is the coefficients' with these.
        products = [dot(column, noise) - centre * sum(column) for column in columns]
        for side in (1, -1):
            y = [mean + side * e for mean, e in zip(means, noise, strict=True)]
            for size, coef in enumerate(pycore.best_subsets(data.X, y).coefs):
                totals[size] += side * dot(products, coef)
    return [round(data.p * total / totals[-1], 2) for total in totals]
