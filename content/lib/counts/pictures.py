"""Small pictures of counts, their losses and their spread, and of the softmax."""

from collections.abc import Mapping
from math import exp, factorial

import pycore
from lib.counts.people import People
from lib.estimators import LASSO
from lib.small_pictures import Numbers, columns, named
from pycore.sim import Axis, Bars, Chart, Line, Mark, Points, Series, curve


def poisson_chances(mean: float) -> Chart:
    counts = range(16)
    chances = [exp(-mean) * mean**k / factorial(k) for k in counts]
    bars = columns(counts, chances, 0.8, "accent")
    return Chart(Axis("Count", -0.6, 15.6), Axis("Probability", 0, 0.65), [bars], height=170)


def two_losses(seen: float) -> Chart:
    """The price of each forecast, when this count is then seen."""
    axis = Axis("Forecast μ", 0, 16)
    means = [0.02, 0.05, 0.1, *(k / 5 for k in range(1, 81))]

    def deviance(mean: float) -> float:
        return round(pycore.poisson_deviance([seen], [mean]), 3)

    marks: list[Mark] = [
        curve(lambda mean: (seen - mean) ** 2, means, "squared error", color="grey", dashed=True),
        curve(deviance, means, "deviance", color="accent"),
        Points([seen], [0], color="accent", size=4.5),
    ]
    return Chart(axis, Axis("Cost", 0, 10), marks, height=190, labels="key")


def two_rates(visits: Numbers, years: Numbers, moved: float) -> Bars:
    """Two groups' rates after `moved` visits have passed from the first to the second."""
    seen = [total / time for total, time in zip(visits, years, strict=True)]
    moved = min(moved, visits[0] - years[0] * sum(visits) / sum(years))
    fitted = [(visits[0] - moved) / years[0], (visits[1] + moved) / years[1]]
    return Bars(
        ["Free care", "Paying"],
        [Series("Fitted", fitted, LASSO.color)],
        Axis("Visits a year", 0, 5),
        reference=Series("Seen", seen, "ink"),
    )


def totals_and_rates(people: People) -> list[Chart]:
    """Those who stayed three years beside those who stayed five."""
    pairs = list(zip(people.data.y, people.years, strict=True))
    totals = [pycore.mean([y for y, years in pairs if years == stay]) for stay in (3, 5)]
    rates = [totals[0] / 3, totals[1] / 5]
    stays = named(["3 years", "5 years"])
    return [
        Chart(stays, axis, [columns([1, 2], heights, 0.6, "grey")], width="half", height=160)
        for axis, heights in (
            (Axis("Visits in all", 0, 16), totals),
            (Axis("Visits a year", 0, 4), rates),
        )
    ]


def spread(visits: Numbers, means: Numbers, dispersion: float) -> Chart:
    """The mean squared residual in each tenth of the rows, sorted by their fitted means."""
    rows, size = sorted(zip(means, visits, strict=True)), len(visits) // 10
    tenths = [rows[start : start + size] for start in range(0, 10 * size, size)]
    centres = [pycore.mean([mean for mean, _ in tenth]) for tenth in tenths]
    squares = [pycore.mean([(y - mean) ** 2 for mean, y in tenth]) for tenth in tenths]
    marks: list[Mark] = [
        Line([0, 22], [0, 22], color="ink", label="Poisson"),
        Line([0, 22], [0, 22 * dispersion], color="grey", dashed=True, label="φ × mean"),
        Points(centres, squares, color="accent", size=4),
    ]
    return Chart(Axis("Fitted visits", 0, 22), Axis("Variance", 0, 400), marks, height=210)


def softmax(first: float) -> Bars:
    odds = [exp(score) for score in (first, 1, 0)]
    chances = Series("Probability", [one / sum(odds) for one in odds], "accent")
    return Bars([f"Score {first:g}", "Score 1", "Score 0"], [chances], Axis("Probability", 0, 1))


def misread(shares: Mapping[str, float]) -> Bars:
    names = [name.capitalize() for name in shares]
    errors = Series("Misread", [100 * share for share in shares.values()], "grey")
    return Bars(names, [errors], Axis("Held-out images misread (%)", 0, 15), decimals=1)
