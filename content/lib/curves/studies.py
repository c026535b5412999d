"""Splines and kernels on fresh samples of the wave, and pictures of their parts."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp
from typing import Any

import numpy as np

import pycore
from data.waves import true_wave, wave
from lib.curves.kernels import KernelRidge
from lib.curves.splines import basis, fit_spline
from lib.estimators import RIDGE, TRUTH
from pycore.sim import Axis, Chart, Line, Mark, Points, Segments, curve

Numbers = Sequence[float]
X = Axis("x", 0, 10)
GRID, LAMBDAS = tuple(X.spread(101)), pycore.log_grid(1e5, 1e-4, 37)


def _smoother(xs: Numbers, at: Numbers, knots: int, lambda_: float) -> Any:
    """The weights of the rows in each prediction. In NumPy, for the studies' thousands of fits."""
    B, D = np.array(basis(tuple(xs), knots)), np.diff(np.eye(knots + 2), 2, axis=0)
    return np.array(basis(tuple(at), knots)) @ np.linalg.solve(B.T @ B + lambda_ * D.T @ D, B.T)


def spline_scores(xs: Numbers, y: Numbers, knots: int) -> dict[str, list[float]]:
    """At each of LAMBDAS: the df, the leave-one-out RMSE, and the distance from the true curve."""
    scores: dict[str, list[float]] = {"df": [], "left out": [], "training": [], "truth": []}
    truth = np.array([true_wave(x) for x in GRID])
    for lambda_ in LAMBDAS:
        H = _smoother(xs, xs, knots, lambda_)
        residuals = y - H @ y
        misses = (
            residuals / (1 - H.diagonal()),
            residuals,
            truth - _smoother(xs, GRID, knots, lambda_) @ y,
        )
        scores["df"].append(float(H.trace() - 1))
        for name, each in zip(("left out", "training", "truth"), misses, strict=True):
            scores[name].append(float(np.mean(each**2) ** 0.5))
    return scores


def tuned_errors(knots: int, samples: int) -> list[tuple[float, float, float]]:
    """On each fresh sample, the distance from the truth: at the lightest penalty, at the choice of
    leave-one-out, and at the heaviest."""
    found = []
    for data in map(wave, range(101, 101 + samples)):
        scores = spline_scores(data.column(0), data.y, knots)
        errors, best = scores["truth"], int(np.argmin(scores["left out"]))
        found.append((errors[-1], errors[best], errors[0]))
    return found


def regression_spline_errors(samples: int) -> list[float]:
    """On the same samples, with no penalty, and from 2 to 10 knots as leave-one-out prefers."""
    truth = np.array([true_wave(x) for x in GRID])
    found = []
    for data in map(wave, range(101, 101 + samples)):
        xs, y = data.column(0), np.array(data.y)
        scores = {}
        for knots in range(2, 11):
            H = _smoother(xs, xs, knots, 0)
            scores[knots] = np.mean(((y - H @ y) / (1 - H.diagonal())) ** 2)
        best = min(scores, key=scores.__getitem__)
        found.append(float(np.mean((truth - _smoother(xs, GRID, best, 0) @ y) ** 2) ** 0.5))
    return found


def _rounded(values: Iterable[float]) -> list[float]:
    """Finer than a pixel, and lighter to download."""
    return [round(value, 3) for value in values]


def knots_picture(medians: Mapping[int, tuple[float, float]]) -> Chart:
    (light, tuned), knots = zip(*medians.values(), strict=True), list(medians)
    marks = [
        Line(knots, light, dashed=True, label="almost no penalty"),
        Line(knots, tuned, color=RIDGE.color, label="tuned"),
    ]
    return Chart(
        Axis("Knots", 0, 30),
        Axis("Distance from the truth", 0, 0.5),
        marks,
        labels="key",
        height=200,
    )


def scores_picture(scores: Mapping[str, Numbers]) -> Chart:
    marks = [
        Line(scores["df"], scores["training"], color=RIDGE.color, dashed=True, label="training"),
        Line(scores["df"], scores["left out"], color=RIDGE.color, label="leave-one-out"),
        Line(
            scores["df"], scores["truth"], color=TRUTH, weight=1.5, label="distance from the truth"
        ),
    ]
    return Chart(
        Axis("Degrees of freedom", 1, 16), Axis("RMSE", 0, 1.4), marks, labels="key", height=240
    )


def basis_picture(knots: int) -> Chart:
    marks: list[Mark] = [
        Line(
            GRID,
            _rounded(column),
            color="accent" if j == 3 else "grey",
            weight=2.5 if j == 3 else 1.25,
        )
        for j, column in enumerate(zip(*basis(GRID, knots), strict=True))
    ]
    marks.append(Points(X.spread(knots), [0] * knots, shape="triangle", size=4.5, label="knots"))
    return Chart(X, Axis("Value of the feature", 0, 0.8), marks, height=170)


def bend_picture(middle: float) -> Chart:
    places, heights = [0, 1, 2], [1, middle, 2]
    marks = [
        Line([0, 2], [1, 2], color="grey", dashed=True, weight=1, guide=True),
        Line(places, heights, color=RIDGE.color, weight=1.5),
        Points(places, heights, color=RIDGE.color, size=4.5, names=["c₁", "c₂", "c₃"], named=True),
        Segments([1], [1.5], [1], [middle], color="accent", weight=2.5, guide=True),
    ]
    title = f"Second difference {3 - 2 * middle:g}".replace("-", "−")
    return Chart(Axis.hidden(-0.4, 2.5), Axis.hidden(-0.5, 3.5), marks, title=title, height=150)


def kernel_picture(width: float) -> Chart:
    x = Axis("Gap between two rows, x − x′", -6, 6)
    line = curve(lambda t: round(exp(-((t / width) ** 2) / 2), 3), x.spread(121), color=RIDGE.color)
    return Chart(x, Axis("Likeness k", 0, 1), [line], height=150)


def _kernel(xs: Any, width: float) -> Any:
    return np.exp(-((np.subtract.outer(xs, xs) / width) ** 2) / 2)


def _prior_draws(xs: Numbers, width: float, count: int) -> Any:
    root = np.linalg.cholesky(_kernel(xs, width) + 1e-9 * np.eye(len(xs)))
    return np.random.default_rng(1).normal(size=(count, len(xs))) @ root.T


def prior_picture(width: float) -> Chart:
    draws = enumerate(_prior_draws(GRID, width, 3).round(2).tolist())
    lines = [Line(GRID, y, color=RIDGE.color, weight=1.5, opacity=1 - 0.25 * k) for k, y in draws]
    return Chart(X, Axis("y", -3.5, 3.5), lines, height=220)


def prior_coverage(xs: Numbers, width: float, lambda_: float, samples: int) -> float:
    """How often the band holds a curve that really was drawn from the prior."""
    places, random, held = X.spread(11), np.random.default_rng(2), []
    for values in _prior_draws([*xs, *places], width, samples):
        y = values[: len(xs)] + random.normal(0, lambda_**0.5, len(xs))
        model = KernelRidge(xs, y.tolist(), width, lambda_)
        truths = zip(places, values[len(xs) :], strict=True)
        held += [abs(model.predict(x) - truth) < 2 * model.sd(x) for x, truth in truths]
    return float(np.mean(held))


def beyond_picture(xs: Numbers, y: Numbers, width: float) -> Chart:
    x = Axis("x", 0, 18)
    spline, kernel, far = fit_spline(xs, y, 20, 1), KernelRidge(xs, y, width, 0.12), x.spread(91)
    near, end = spline.predict([9.999, 10])
    onward = [*_rounded(spline.predict(GRID[::2])), end + 8 * (end - near) / 0.001]
    marks = [
        Line(
            far, _rounded(map(true_wave, far)), label="truth", color=TRUTH, dashed=True, weight=1.25
        ),
        Points(xs, y, size=2.5),
        Line([*GRID[::2], 18], onward, label="spline, continued straight"),
        Line(far, _rounded(map(kernel.predict, far)), label="kernel ridge", color=RIDGE.color),
    ]
    return Chart(x, Axis("y", -2, 4), marks, labels="key", height=240)
