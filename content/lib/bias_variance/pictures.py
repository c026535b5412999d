"""Bias and variance, and how rows that are set aside can weigh them."""

from data import six_features
from lib.bias_variance.studies import FITTED, ROWS, errors_on
from lib.small_pictures import Numbers, box, diagram
from pycore.sim import (
    Along,
    Axis,
    Brace,
    Chart,
    Color,
    Histogram,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Sentence,
    Slider,
    Text,
    curve,
)

REMOVED = Slider("cut", "Share removed (%)", 0, 100, 10, stops=(1, 2, *range(5, 100, 5)))


def estimates(plain: Numbers, truth: float, kept: float) -> list[Chart]:
    """The slopes of least squares, and those of a ridge that keeps this share of each."""

    def pile(title: str, slopes: Numbers, color: Color, *more: Mark) -> Chart:
        # The line stops short of the brace, so that it does not run through the brace's word.
        true = Line([truth] * 2, [0, 100], color="purple", dashed=True, weight=1.25, guide=True)
        marks = [Histogram(slopes, 0.25, color=color), true, *more]
        x, y = Axis("Estimated slope", -2, 4), Axis("Samples", 0, 150)
        return Chart(x, y, marks, title=title, width="half", height=180)

    braces = []
    if kept < 1:
        braces.append(Brace(kept * truth, 104, truth, 104, "bias", color="blue"))
    ridge = pile("Ridge", [kept * b for b in plain], "blue", *braces)
    return [pile("Least squares", plain, "grey", Text(truth, 114, "truth", color="purple")), ridge]


def first_bit(variance: float, beta: float, percent: float) -> list[Panel]:
    """What is saved and what is paid, when this much of the slope is removed."""

    def saved(cut: float) -> float:
        return variance * (1 - (1 - cut / 100) ** 2)

    def paid(cut: float) -> float:
        return (beta * cut / 100) ** 2

    along = Along(REMOVED, percent, REMOVED.axis.spread(51), "blue")
    marks: list[Mark] = [
        curve(saved, along.x, "variance saved", color="blue"),
        curve(paid, along.x, "bias² paid", dashed=True),
        along.dots(paid(percent), color="ink"),
    ]
    y = Axis("Squared error", 0, 1)
    chart = along.chart(y, *marks, now=[saved(percent)], height=200, labels="key")
    return [chart, Sentence(f"Save {saved(percent):.4f}, pay {paid(percent):.4f}.")]


def gains(rows: int, noise: float) -> Chart:
    """Ridge's expected error as a share of that of least squares, for three true slopes."""
    penalty = Axis("Penalty λ", 0.1, 100, log=True)
    lams = penalty.spread(70)

    def ratio(beta: float) -> Line:
        errors = [((beta * lam) ** 2 + noise**2 * rows) / (rows + lam) ** 2 for lam in lams]
        best, shares = (noise / beta) ** 2, [error * rows / noise**2 for error in errors]
        return Line(lams, shares, color="blue", label=f"β = {beta:g}", label_at=max(best, 3.5))

    marks = [Rule(y=1, dashed=True, label="least squares"), *map(ratio, (0.5, 1, 3))]
    return Chart(
        penalty,
        Axis("Expected error, as a multiple of that of least squares", 0, 1.6),
        marks,
        height=240,
    )


def set_aside() -> Chart:
    marks = box((0, 0.1, FITTED - 0.15, 1), f"fit on {FITTED}")
    marks += box((FITTED + 0.15, 0.1, ROWS, 1), f"score on {ROWS - FITTED}", "blue")
    marks.append(Brace(0, 1.15, ROWS, 1.15, f"then refit on all {ROWS}"))
    return diagram(ROWS + 0.1, 2.3, marks, 85)


def three_errors(seed: int) -> Chart:
    train, penalty = six_features(0.9, seed, ROWS), Axis("Penalty λ", 0.03, 100, log=True)
    fitted, validation = train.split(FITTED)
    lams = penalty.spread(30)[::-1]
    curves: list[tuple[str, Numbers, Color]] = [
        ("training", errors_on(fitted, fitted, lams), "grey"),
        ("validation", errors_on(validation, fitted, lams), "blue"),
        ("fresh rows", errors_on(train.fresh(500), fitted, lams), "purple"),
    ]
    marks: list[Mark] = []
    for label, errors, color in curves:
        lowest = Points([lams[errors.index(min(errors))]], [min(errors)], color=color, key=label)
        marks += [Line(lams, errors, color=color, label=label, dashed=color == "purple"), lowest]
    return Chart(penalty, Axis("Mean squared error", 0, 20), marks, height=270, labels="key")
