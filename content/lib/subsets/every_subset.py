"""Every subset of the features, and what it costs to have looked at them all."""

import pycore
from data import Dataset
from data.pupils import expected, pupils
from pycore.linalg import Matrix, Vector, dot, transpose
from pycore.sim import precomputed

REDRAWS = 400


def every_rss(data: Dataset) -> list[Vector]:
    """For each size, the RSS of all its subsets."""
    centre, found = pycore.mean(data.y), [list[float]() for _ in range(data.p + 1)]
    columns = [*transpose(pycore.standardize(data.X)), [y - centre for y in data.y]]

    def extend(left: Matrix, size: int) -> None:
        """`left` is the dot products of what the subset leaves of the later columns and of y."""
        found[size].append(left[-1][-1])
        for j, own in enumerate(left[:-1], 1):
            shares = [value / own[j - 1] for value in own[j:]]
            rest = [
                [v - row[j - 1] * s for v, s in zip(row[j:], shares, strict=True)]
                for row in left[j:]
            ]
            extend(rest, size + 1)

    extend([[dot(a, b) for b in columns] for a in columns], 0)
    return found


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
        pulls = [dot(column, noise) - centre * sum(column) for column in columns]
        for side in (1, -1):
            y = [mean + side * e for mean, e in zip(means, noise, strict=True)]
            for size, coef in enumerate(pycore.best_subsets(data.X, y).coefs):
                totals[size] += side * dot(pulls, coef)
    return [round(data.p * total / totals[-1], 2) for total in totals]
