"""Principal directions of the digits and the diabetes data, and which method suits which signal."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import cos, hypot, radians, sin

import numpy as np

import pycore
from data import Dataset
from lib.digits import two_digits
from lib.directions.component_fits import COLORS, cloud, principal_axes
from lib.estimators import LASSO, OLS, RIDGE
from lib.panels import level
from pycore.linalg import dot
from pycore.sim import (
    Axis,
    Band,
    Bars,
    Chart,
    Color,
    Line,
    Mark,
    Points,
    Rects,
    Segments,
    Series,
)

Numbers = Sequence[float]
FEATURES, ROWS = 12, 30
SPREADS = [0.8**j for j in range(FEATURES)]
SIGNALS = ("In the first two", "Spread over all", "In the last two")


def axes_picture(degrees: float) -> Chart:
    """A cloud with its principal axes, turned clockwise."""
    data, angle = cloud((1.3, 0.9), (0, 0), 3), radians(degrees)
    ways = [(cos(angle), sin(angle)), (-sin(angle), cos(angle))]
    centre = [pycore.mean(data.column(j)) for j in (0, 1)]
    scores = [[dot(row, v) - dot(centre, v) for v in ways] for row in data.X]
    turned = Dataset.of(["across", "up"], scores, data.y)
    across, up = turned.column(0), turned.column(1)
    marks = [Points(across, up, color="grey", size=2.5), *principal_axes(turned).values()]
    correlation = f"{pycore.correlation(across, up):z.2f}".replace("-", "−")
    title = f"Correlation {correlation}; spread across {pycore.sd(across):.2f}"
    x, y = Axis("Across", -4.4, 4.4), Axis("Up", -4.4, 4.4)
    return Chart(x, y, marks, title=title, square=True, height=320)


def example_picture(X: Sequence[Numbers]) -> Chart:
    marks = [
        Segments(
            [0, 0], [0, 0], [2.83, 1.41], [2.83, -1.41], arrows=True, color="accent", guide=True
        ),
        Points(*zip(*X, strict=True), size=4.5),
    ]
    ticks: Mapping[float, str] = {-3: "−3", 0: "0", 3: "3"}
    x, y = (Axis(label, -4, 4, ticks=ticks) for label in ("x₁", "x₂"))
    return Chart(x, y, marks, square=True, height=200)


def scree_picture(values: Numbers) -> Chart:
    shares = [100 * d * d / dot(values, values) for d in values]
    y = Axis.around("Share of the variance (%)", [0], shares)
    return Chart(Axis("Component", 0, len(values) + 1), y, [_columns(shares, "grey")], height=170)


def _columns(heights: Numbers, color: Color) -> Rects:
    left, right = ([j + edge for j in range(len(heights))] for edge in (0.6, 1.4))
    return Rects(left, [0] * len(heights), right, heights, color=color, solid=True)


def _component_axis(count: int) -> Axis:
    return Axis(
        "Component", 0.4, count + 0.6, ticks={j: str(j) for j in (1, 4, 7, count)}, discrete=True
    )


def explained(data: Dataset) -> list[float]:
    """The share of the target's variance that each principal component adds."""
    rss = [fit.rss for fit in pycore.pcr_path(data.X, data.y)]
    return [(before - after) / rss[0] for before, after in pairwise(rss)]


def explained_picture(data: Dataset) -> list[Chart]:
    of_features = [value / data.p for value in pycore.spectrum(data.X).eigenvalues]
    return [
        Chart(
            _component_axis(data.p),
            Axis(label, 0, 45),
            [_columns([100 * s for s in shares], color)],
            width="half",
            height=190,
        )
        for label, shares, color in (
            ("Of the features' variance (%)", of_features, COLORS[OLS.label]),
            ("Of the target's variance (%)", explained(data), COLORS["PCR"]),
        )
    ]


def shares(data: Dataset, df: int, steps: int) -> dict[str, list[float]]:
    """What each method keeps of least squares, along each principal direction."""
    plain, path = (
        pycore.pcr(data.X, data.y, data.p),
        pycore.fit_path(data.X, data.y, l1_ratio=0, alphas=[1.0]),
    )
    coefs = {
        RIDGE.label: path.at(pycore.alpha_for_df(path, df)).coef_std,
        "PCR": pycore.pcr(data.X, data.y, df).coef_std,
        "PLS": pycore.pls(data.X, data.y, steps).coef_std,
    }
    return {
        name: [round(dot(coef, v) / dot(plain.coef_std, v), 9) for v in plain.directions]
        for name, coef in coefs.items()
    }


def shares_picture(kept: Mapping[str, Numbers]) -> list[Chart]:
    y = Axis("Share kept", 0, 1.5)
    return [
        Chart(
            _component_axis(len(each)),
            y,
            [_columns(each, COLORS[name]), level("", 1)],
            title=name,
            height=135,
            width="third",
        )
        for name, each in kept.items()
    ]


def validation_picture(curves: Mapping[str, tuple[Numbers, Numbers]]) -> Chart:
    marks: list[Mark] = []
    for name, (means, errors) in curves.items():
        sizes, color = list(range(len(means))), COLORS[name]
        low, high = ([m + sign * e for m, e in zip(means, errors, strict=True)] for sign in (-1, 1))
        marks += [
            Band(sizes, low, high, color=color),
            Line(sizes, means, color=color, label=name, dashed=name == "PCR"),
        ]
    return Chart(
        Axis("Components", 0, 10), Axis("Cross-validated MSE", 2500, 6500), marks, height=230
    )


def digit_contest(seed: int) -> dict[str, float]:
    """Held-out RMSEs on one split of the 3s and 8s, each method tuned on the training images."""
    train, test = two_digits(3, 8, seed)
    X, y, unseen = np.array(train.X), train.y, np.array(test.X)
    penalties = pycore.log_grid(1, 0.001, 10)
    fits: dict[str, pycore.Fit] = {
        OLS.label: pycore.fit(X, y, 0, standardize=False),
        "PCR": pycore.cross_validate_pcr(X, y, max_components=30, standardize=False).fit_min,
        "PLS": pycore.cross_validate_pls(X, y, max_components=10, standardize=False).fit_min,
    }
    for method in (RIDGE, LASSO):
        cv = pycore.cross_validate(
            X, y, l1_ratio=method.l1_ratio, alphas=penalties, standardize=False
        )
        fits[method.label] = cv.fit_min
    errors = {name: pycore.rmse(test.y, fit.predict(unseen)) for name, fit in fits.items()}
    busy = (X > 0).mean(axis=0) >= 0.25
    errors["Busy pixels"] = pycore.rmse(
        test.y, pycore.fit(X[:, busy], y, 0).predict(unseen[:, busy])
    )
    return errors


def variance_rule(train: Dataset, test: Dataset, standardize: bool) -> tuple[int, float]:
    """The fewest components that hold 90% of the features' variance, and PCR's held-out RMSE."""
    squares = np.square(pycore.spectrum(train.X, standardize=standardize).singular_values)
    k = int(np.argmax(squares.cumsum() >= 0.9 * squares.sum())) + 1
    fit = pycore.pcr(train.X, train.y, k, standardize=standardize)
    return k, pycore.rmse(test.y, fit.predict(test.X))


def contest(samples: int) -> dict[str, list[float]]:
    """For each of SIGNALS, each method's mean excess error at its best fixed setting, as a share
    of that of least squares. The features are independent, which loses nothing: none of these
    methods is changed by turning the axes."""
    alphas = pycore.log_grid(3, 1e-4, 15)
    found: dict[str, list[float]] = {name: [] for name in COLORS if name != OLS.label}
    for signal in SIGNALS:
        errors: dict[str, list[list[float]]] = {name: [] for name in found}
        for seed in range(samples):
            random = pycore.Random(seed, "contest")
            X = [[random.normal(sd=spread) for spread in SPREADS] for _ in range(ROWS)]
            noise, truth = random.normals(ROWS), _truth(signal, random)
            y = [dot(row, truth) + e for row, e in zip(X, noise, strict=True)]
            paths = {
                RIDGE.label: pycore.fit_path(
                    X, y, l1_ratio=0, alphas=alphas, standardize=False
                ).coefs,
                "PCR": pycore.pcr_path(X, y, standardize=False).coefs,
                "PLS": pycore.pls_path(X, y, standardize=False).coefs,
            }
            for name, coefs in paths.items():
                errors[name].append(
                    [_size([b - t for b, t in zip(c, truth, strict=True)]) ** 2 for c in coefs]
                )
        means = {
            name: list(map(pycore.mean, zip(*each, strict=True))) for name, each in errors.items()
        }
        for name, curve in means.items():
            found[name].append(min(curve) / means["PCR"][-1])
    return found


def _truth(signal: str, random: pycore.Random) -> list[float]:
    """Coefficients whose signal has a standard deviation twice that of the noise."""
    ends = [1.0, 1.0] + [0.0] * (FEATURES - 2)
    shape = (ends, random.normals(FEATURES), ends[::-1])[SIGNALS.index(signal)]
    return [2 * b / _size(shape) for b in shape]


def _size(coef: Numbers) -> float:
    """The standard deviation of the predictions that these coefficients make."""
    return hypot(*(b * spread for b, spread in zip(coef, SPREADS, strict=True)))


def contest_picture(found: Mapping[str, Numbers]) -> Bars:
    series = [Series(name, values, COLORS[name]) for name, values in found.items()]
    return Bars(SIGNALS, series, Axis("Error, relative to least squares", 0, 1.1))
