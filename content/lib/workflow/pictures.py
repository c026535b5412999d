"""The small pictures of the study of meat spectra."""

from collections.abc import Mapping, Sequence
from math import hypot

import pycore
from lib.estimators import COLORS, LASSO, OLS, RIDGE
from lib.panels import landmark
from lib.quantiles import median
from pycore.sim import Axis, Chart, Line, Mark, Points, Rule, Segments

Numbers = Sequence[float]


def variances(eigenvalues: Numbers, alpha: float) -> Chart:
    ranks = range(1, len(eigenvalues) + 1)
    kept = sum(value / (value + alpha) for value in eigenvalues)
    marks = [
        Points(ranks, eigenvalues, color="grey", size=2),
        Rule(y=alpha, color=RIDGE.color, label="α", drags="alpha"),
    ]
    up = Axis("Variance along the direction", 1e-12, 1e3, log=True)
    title = f"Ridge has {kept:.0f} degrees of freedom"
    return Chart(Axis("Principal direction", 0, 100), up, marks, title=title, height=230)


def cv_curves(tuned: Mapping[str, pycore.CrossValidation]) -> Chart:
    marks: list[Mark] = []
    for method in (RIDGE, LASSO):
        cv = tuned[method.label]
        errors = [mse**0.5 for mse in cv.mean]
        dashed = method is LASSO
        marks.append(Line(cv.alphas, errors, color=method.color, label=method.label, dashed=dashed))
        marks.append(Points([cv.alpha_min], [min(errors)], color=method.color, guide=True))
    across = Axis("Penalty α", 1e-12, 10, log=True)
    return Chart(across, Axis("Cross-validated RMSE", 0, 14), marks, height=230, labels="key")


def short_grid(cv: pycore.CrossValidation, end: float) -> Chart:
    errors = [mse**0.5 for mse in cv.mean]
    tried = sum(alpha >= end for alpha in cv.alphas)
    best = errors.index(min(errors[:tried]))
    marks = [
        Line(cv.alphas, errors, color="grey", weight=1, dashed=True),
        Line(cv.alphas[:tried], errors[:tried], color=RIDGE.color),
        Points([cv.alphas[best]], [errors[best]], color=RIDGE.color, size=4.5),
        landmark("end of the grid", end),
    ]
    across = Axis("Penalty α", 1e-12, 10, log=True)
    title = f"The best on this grid is {errors[best]:.1f}"
    return Chart(across, Axis("Cross-validated RMSE", 0, 14), marks, title=title, height=200)


def residuals(predicted: Numbers, misses: Numbers) -> Chart:
    marks = [Rule(y=0, color="grey", guide=True), Points(predicted, misses, color=RIDGE.color)]
    up = Axis("Actual less predicted", -8, 8)
    return Chart(Axis("Predicted fat (%)", -5, 60), up, marks, height=200)


def contest(errors: Mapping[str, Numbers]) -> Chart:
    marks: list[Mark] = []
    for row, (name, values) in enumerate(errors.items(), 1):
        color, middle = COLORS.get(name, "grey"), [median(values)]
        marks.append(Points(values, [row] * len(values), color=color, opacity=0.55))
        marks.append(Segments(middle, [row - 0.3], middle, [row + 0.3], color=color, weight=2))
    return Chart(Axis("Held-out RMSE (% fat)", 0, 10), Axis.rows(list(errors)), marks, height=220)


def under_noise(fits: Mapping[str, pycore.Fit], errors: Mapping[str, float]) -> Chart:
    across = Axis("Noise added to each absorbance", 1e-6, 1e-2, log=True)
    noises = pycore.log_grid(across.low, across.high, 33)
    lines = []
    for method in (OLS, RIDGE, LASSO):
        clean, length = errors[method.label], hypot(*fits[method.label].coef)
        expected = [hypot(clean, noise * length) for noise in noises]
        # Least squares climbs into the thousands, so its line ends once it is off the chart.
        shown = [error for error in expected if error < 50]
        at, dashed = noises[: len(shown)], method is LASSO
        lines.append(Line(at, shown, color=method.color, label=method.label, dashed=dashed))
    return Chart(across, Axis("Expected RMSE", 0, 15), lines, height=200, labels="key")
