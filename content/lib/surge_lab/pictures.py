"""The surge study, in its parts."""

from collections.abc import Mapping, Sequence

import pycore
from data import Dataset
from lib.estimators import ESTIMATORS, LASSO, NET, say
from lib.small_pictures import ZERO, Numbers, box, diagram
from lib.trips import PER_SD, alpha_grid
from pycore.sim import (
    Along,
    Annotation,
    Axis,
    Bars,
    Brace,
    Chart,
    Histogram,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Sentence,
    Series,
    Slider,
    curve,
    number,
)

FEE = Slider("alpha", "Penalty α", 0, 25, 2, step=1)
PRICE = Slider("alpha", "Penalty α", 0.01, 30, 6.31, log=True, stops=alpha_grid(0.01, 30, 25))
MIX = Slider("mix", "Mix ρ", 0, 1, 0.5, stops=[*(k / 10 for k in range(1, 10)), 0.95, 0.97, 0.99])


def fee_and_divisor(size: float, alpha: float) -> list[Panel]:
    def lasso(fee: float) -> float:
        return max(size - fee, 0)

    def ridge(strength: float) -> float:
        return size / (1 + strength)

    along = Along(FEE, alpha, FEE.axis.spread(101), "orange")
    marks: list[Mark] = [
        curve(lasso, along.x, "lasso", color="orange"),
        curve(ridge, along.x, "ridge", color="blue", dashed=True),
        along.dots(ridge(alpha), color="blue"),
        along.dots(lasso(alpha), zeros=True),
    ]
    y = Axis.around("Size of coefficient (₹)", [0, size])
    left = say(f"Lasso {lasso(alpha):.1f}, ridge {ridge(alpha):.1f}.")
    return [along.chart(y, *marks, height=190, labels="key"), left]


def error_bars(names: Sequence[str], fit: pycore.Fit, truth: Numbers) -> Bars:
    errors = pycore.standard_errors(fit).coef_std
    series = Series("Least squares", fit.coef_std, "grey", errors)
    ends = [b + side * e for b, e in zip(fit.coef_std, errors, strict=True) for side in (-1, 1)]
    axis = Axis.around("Rupees per standard deviation", ends)
    return Bars(names, [series], axis, reference=Series("Truth", truth, "purple"), decimals=1)


def stand_in(path: pycore.Path, weather: int, rain: int, alpha: float) -> list[Panel]:
    """The paths of bad weather and rain, with each turn of the first one named."""
    turns = [event.alpha for event in pycore.lasso_knots(path).events if event.feature == weather]
    alphas = sorted([*PRICE.axis.spread(120), *turns], reverse=True)
    coefs = [path.at(each).coef_std for each in alphas]
    routes = {j: [coef[j] for coef in coefs] for j in (weather, rain)}
    words = [("1. enters", 11, -4), ("2. is pushed out", 1.6, -8.5), ("3. returns", 0.25, -4)]
    marks: list[Mark] = [
        ZERO,
        Line(alphas, routes[rain], color="grey", label="rain"),
        Line(alphas, routes[weather], color="orange", label="bad weather"),
        *(Annotation(a, 0, text, at=(u, v)) for a, (text, u, v) in zip(turns, words, strict=True)),
    ]
    y = Axis.around("Rupees per standard deviation", *routes.values())
    along, now = Along(PRICE, alpha, alphas, "orange"), path.at(alpha).coef_std
    dots = along.dots(now[rain], color="grey", zeros=True), along.dots(now[weather], zeros=True)
    stands_in, real = (number(round(now[j], 1)) for j in (weather, rain))
    both = f"Bad weather gets {stands_in}, and rain {real}."
    return [along.chart(y, *marks, *dots, height=260, labels="key"), Sentence(both)]


def mixed(train: Dataset, alpha: float, mix: float) -> Bars:
    """The elastic net's coefficients, with ticks for those of the lasso at the same α."""
    net, lasso = (pycore.fit(train.X, train.y, alpha, each).coef_std for each in (mix, 1))
    axis = Axis(PER_SD, -15, 15)
    return Bars(train.names, [NET.series(net)], axis, reference=LASSO.series(lasso), decimals=1)


def shares(counts: Mapping[str, int], samples: int) -> Bars:
    axis = Axis(f"Samples, of {samples}", 0, samples)
    return Bars(list(counts), [Series("", list(counts.values()), "orange")], axis, decimals=0)


def split(training: int, held: int) -> Chart:
    marks = box((0, 0.1, training - 1, 1), f"{training} for training")
    marks += box((training + 2, 0.1, training + held, 1), f"{held} held out", "accent")
    marks.append(Brace(0, 1.15, training - 1, 1.15, "scale, tune and refit"))
    marks.append(Brace(training + 2, 1.15, training + held, 1.15, "score once", color="accent"))
    return diagram(training + held + 1, 2.3, marks, 85)


def paired(gains: Numbers) -> Chart:
    mean = Rule(x=pycore.mean(gains), color="orange", label="mean")
    pile = Histogram(gains, 25, color="grey")
    x, y = Axis.around("Squared error saved (₹²)", gains), Axis.around("Trips", [0], pile.counts)
    return Chart(x, y, [pile, mean], height=170)


def reruns(errors: Mapping[int, Sequence[Numbers]], noise: float) -> list[Chart]:
    """Every sample's error, in a row for each estimator."""
    rows = Axis.rows([method.label for method in ESTIMATORS.values()])
    x = Axis.around("RMSE on fresh trips (₹)", [noise], *(e for n in errors for e in errors[n]))

    def chart(trips: int) -> Chart:
        marks: list[Mark] = [Rule(x=noise, color="grey", dashed=True, label="noise")]
        for row, (method, each) in enumerate(zip(ESTIMATORS.values(), errors[trips], strict=True)):
            spread = [row + 0.7 + 0.6 * k / len(each) for k in range(len(each))]
            marks.append(Points(each, spread, color=method.color, size=2, opacity=0.4))
            marks.append(
                Points(
                    [pycore.mean(each)], [row + 1], color=method.color, size=4.5, shape="diamond"
                )
            )
        return Chart(x, rows, marks, title=f"{trips} trips", width="half", height=220)

    return [chart(trips) for trips in errors]
