"""Gradient descent on least squares, stopped early, beside ridge. The data are synthetic."""

from collections.abc import Callable
from dataclasses import dataclass

import pycore
from data import Dataset
from data.theory import valley
from lib.estimators import OLS, RIDGE, TRUTH
from lib.exports import data_export
from lib.plane import ellipse
from pycore.linalg import transpose
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Line,
    Mark,
    NewSample,
    Points,
    Sentence,
    Slider,
    View,
    count,
    number,
    sim,
    stage,
)

STEPS = Slider("steps", "Steps t", 1, 1000, 20, log=True, whole=True, play=True)
COUNTS = [int(steps) for steps in STEPS.grid()]
ROUTE = sorted({*range(30), *COUNTS})  # every early step, since long ones zigzag
ALPHAS = pycore.log_grid(300, 0.001, 45)
DESCENT = "Gradient descent"


@dataclass(frozen=True)
class Walk:
    """With two standardized features, the sum and the difference of b are learned separately."""

    data: Dataset
    correlation: float
    least_squares: list[float]
    rate: float

    @property
    def eigenvalues(self) -> tuple[float, float]:
        """Of X'X / n: along the sum, and along the difference."""
        return 1 + self.correlation, 1 - self.correlation

    @property
    def diverges(self) -> bool:
        return self.rate * self.eigenvalues[0] > 2

    def descent_share(self, eigenvalue: float, steps: int) -> float:
        """Each step closes the share `rate * eigenvalue` of the gap to least squares."""
        return 1 - (1 - self.rate * eigenvalue) ** steps

    def ridge_share(self, eigenvalue: float, steps: int) -> float:
        return eigenvalue / (eigenvalue + 1 / (self.rate * steps))

    def after(self, steps: int) -> list[float]:
        first, second = self.least_squares
        total = self.descent_share(self.eigenvalues[0], steps) * (first + second)
        gap = self.descent_share(self.eigenvalues[1], steps) * (first - second)
        return [(total + gap) / 2, (total - gap) / 2]

    def expected_error(self, share: Callable[[float, int], float], steps: int) -> float:
        """Squared bias plus variance, added over the two directions."""
        first, second = self.data.true_coef_std
        signals = (first + second) ** 2 / 2, (first - second) ** 2 / 2
        error = 0.0
        for eigenvalue, signal in zip(self.eigenvalues, signals, strict=True):
            kept = share(eigenvalue, steps)
            variance = self.data.noise_sd**2 / (self.data.n * eigenvalue)
            error += (1 - kept) ** 2 * signal + kept**2 * variance
        return error


@stage
def ridge_path(seed: int) -> tuple[Dataset, pycore.Path]:
    data = valley(seed)
    return data, pycore.fit_path(data.X, data.y, l1_ratio=0, alphas=ALPHAS)


def plane_axes(walk: Walk) -> list[Axis]:
    """Two axes of equal length that hold the origin, least squares and the truth."""
    ends = zip(walk.least_squares, walk.data.true_coef_std, strict=True)
    spans = [(min(0, fitted, true), max(0, fitted, true)) for fitted, true in ends]
    reach = max(high - low for low, high in spans) / 2 + 0.4
    return [
        Axis(label, (low + high) / 2 - reach, (low + high) / 2 + reach)
        for label, (low, high) in zip(("b₁", "b₂"), spans, strict=True)
    ]


def plane_panel(walk: Walk, steps: int, path: pycore.Path, ridge: list[float]) -> Chart:
    first, second = walk.least_squares
    true_first, true_second = walk.data.true_coef_std
    route = [walk.after(taken) for taken in (range(6) if walk.diverges else ROUTE)]
    here = walk.after(steps)
    marks: list[Mark] = []
    for rise in (0.1, 0.8, 3):
        contour = ellipse((first, second), walk.correlation, rise)
        marks.append(Line(*contour, color="grey", weight=0.6, guide=True))
    marks += [
        Line(*transpose(path.coefs_std), color=RIDGE.color, dashed=True, label=RIDGE.label),
        Line(*transpose(route), color="red", label=DESCENT),
        Points([first], [second], shape="square", size=4.5, names=[OLS.label], named=True),
        Points(
            [true_first],
            [true_second],
            color=TRUTH,
            shape="diamond",
            size=4.5,
            names=["Truth"],
            named=True,
        ),
        Points([ridge[0]], [ridge[1]], color=RIDGE.color, size=5, key=RIDGE.label),
        Points([here[0]], [here[1]], color="red", size=5, key=DESCENT),
    ]
    across, up = plane_axes(walk)
    return Chart(across, up, marks, square=True, labels="key", width="half", height=320)


def shares_panel(walk: Walk, steps: int, shares: list[float]) -> Chart:
    across = Axis("Eigenvalue", 0.01, 2, log=True)
    eigenvalues = across.spread(40)
    ridge = [walk.ridge_share(eigenvalue, steps) for eigenvalue in eigenvalues]
    descent = [walk.descent_share(eigenvalue, steps) for eigenvalue in eigenvalues]
    marks: list[Mark] = [
        Line(eigenvalues, ridge, color=RIDGE.color, dashed=True, key=RIDGE.label),
        Line(eigenvalues, descent, color="red", key=DESCENT),
        Points(walk.eigenvalues, shares, color="red", names=["sum", "difference"], named=True),
    ]
    up = Axis("Share kept", 0, 1.2)
    return Chart(across, up, marks, title="By direction", width="half", height=320)


def error_panel(steps: int, descent: list[float], ridge: list[float], now: float) -> Chart:
    along = Along(STEPS, steps, color="red")
    return along.chart(
        Axis("Expected error", 0, 6),
        along.line(ridge, color=RIDGE.color, dashed=True, key=RIDGE.label),
        along.line(descent, key=DESCENT),
        now=[now],
        width="half",
        height=170,
    )


@sim(
    "Stopping early",
    caption=r"Twenty synthetic rows and two correlated, standardized features. Ridge is at "
    r"$\alpha = 1/(\eta t)$, on the mean-loss scale. The error is the squared distance from the "
    r"true coefficients, averaged exactly over the noise.",
    controls=[
        STEPS,
        Slider("rate", "Step size η", 0.01, 1.2, 0.1, step=0.01),
        NewSample(default=9),
    ],
    presets={"Run to the end": {"steps": 1000}, "Too long a step": {"rate": 1.2, "steps": 5}},
)
def view(steps: int, rate: float, seed: int) -> View:
    data, path = ridge_path(seed)
    correlation = pycore.correlation(data.column(0), data.column(1))
    walk = Walk(data, correlation, path.at(0).coef_std, rate)
    ridge = path.at(1 / (rate * steps))
    shares = [walk.descent_share(eigenvalue, steps) for eigenvalue in walk.eigenvalues]
    ridge_shares = [walk.ridge_share(eigenvalue, steps) for eigenvalue in walk.eigenvalues]
    descent_errors = [walk.expected_error(walk.descent_share, taken) for taken in COUNTS]
    ridge_errors = [walk.expected_error(walk.ridge_share, taken) for taken in COUNTS]
    error = walk.expected_error(walk.descent_share, steps)

    if walk.diverges:
        longest = 2 / walk.eigenvalues[0]
        words = f"Any step size above {longest:.2f} overshoots by more each time, and diverges."
    else:
        words = (
            f"After {count(steps, 'step')} gradient descent has {shares[0]:.0%} of the "
            f"least-squares sum, and {shares[1]:.0%} of the difference. Ridge at "
            f"α = {number(ridge.alpha)} keeps {ridge_shares[0]:.0%} and {ridge_shares[1]:.0%}."
        )
    return View(
        [
            plane_panel(walk, steps, path, ridge.coef_std),
            shares_panel(walk, steps, shares),
            error_panel(steps, descent_errors, ridge_errors, error),
            Sentence(words, {DESCENT: "red", RIDGE.label: RIDGE.color}, width="half"),
        ],
        exports=[data_export(data)],
        facts={
            "descent": walk.after(steps),
            "ridge": ridge.coef_std,
            "ols": walk.least_squares,
            "shares": shares,
            "error": error,
            "errors": [descent_errors, ridge_errors],
            "diverges": walk.diverges,
            "data": data,
        },
    )
