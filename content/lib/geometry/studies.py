"""How often a budget puts the lasso on a corner."""

from collections.abc import Sequence

import pycore

Rows = Sequence[Sequence[float]]


def rss(X: Rows, y: Sequence[float], coef: Sequence[float]) -> float:
    pairs = zip(X, y, strict=True)
    return sum((target - x1 * coef[0] - x2 * coef[1]) ** 2 for (x1, x2), target in pairs)


def scattered(count: int) -> list[tuple[float, float]]:
    """Least-squares points, spread evenly over the figure."""
    random = pycore.Random(0, "corners")
    return [(random.uniform(-3, 3), random.uniform(-3, 3)) for _ in range(count)]


def on_a_corner(X: Rows, point: tuple[float, float], budget: float) -> bool:
    """Whether the lasso keeps one feature, when least squares is at this point."""
    y = [point[0] * x1 + point[1] * x2 for x1, x2 in X]
    path = pycore.fit_path(X, y, alphas=[0], standardize=False)
    return len(path.at(pycore.alpha_for_budget(path, budget)).active) == 1


def corner_share(X: Rows, points: Sequence[tuple[float, float]], spending: float) -> float:
    """How often the fit is on a corner, with a budget that is this share of least squares' size.

    Each case is held to the chapter's rule for the wedges.
    """
    hits = []
    for a, b in points:
        budget = spending * (abs(a) + abs(b))
        hits.append(on_a_corner(X, (a, b), budget))
        assert hits[-1] == (abs(abs(a) - abs(b)) >= budget), "the rule for the wedges is wrong"
    return pycore.mean(hits)
