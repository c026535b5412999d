"""One classifier's probabilities, and what follows from acting above each threshold."""

from collections.abc import Sequence

import pycore
from data import SURGE_CUT, Dataset
from lib.classification.surge_classes import TEST, TRAIN, class_points, fresh_trips
from lib.estimators import RIDGE
from lib.exports import code_exports, data_export
from lib.panels import landmark
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Line,
    Menu,
    Points,
    Sentence,
    Slider,
    Table,
    View,
    count,
    number,
    sim,
    stage,
)

ALPHA = 0.0178  # as cross-validation chooses for ridge in four-classifiers
TRAINING = TRAIN.classes(SURGE_CUT)
FIT = pycore.fit(TRAINING.X, TRAINING.y, ALPHA, RIDGE.l1_ratio, "binomial")
THRESHOLD = Slider("threshold", "Threshold", 0, 1, 0.5, step=0.02, play=True)
STOPS, CHANCE = THRESHOLD.grid(), Axis("Predicted probability of a high surge", 0, 1)
CLASS, SHOWN = Axis("", 0.5, 2.5, ticks={1: "Low", 2: "High"}, discrete=True), 200
ALARMS, RECALL = Axis("False-alarm rate", -0.02, 1), Axis("Recall", 0, 1.02)
GUESSING = Line(
    [0, 1], [0, 1], color="grey", dashed=True, weight=1, label="guessing", label_at=0.6, guide=True
)


@stage
def scored(trips: str) -> tuple[Dataset, list[float], pycore.Roc, list[pycore.Confusion]]:
    data = (TEST if trips == "held" else fresh_trips()).classes(SURGE_CUT)
    chances = FIT.predict(data.X)
    tables = [pycore.confusion(data.y, chances, stop) for stop in STOPS]
    return data, chances, pycore.roc_curve(data.y, chances), tables


def cost_per_trip(counts: pycore.Confusion, miss: float) -> float:
    trips = counts.tp + counts.fp + counts.fn + counts.tn
    return (counts.fp + miss * counts.fn) / trips


def cheapest_threshold(miss: float) -> float:
    # At a probability q, a warning costs 1 − q on average and silence q × miss. They tie here.
    return 1 / (1 + miss)


def trips_chart(along: Along, chances: list[float], labels: Sequence[float]) -> Chart:
    heights = []
    for i, label in enumerate(labels):
        jitter = (i * 0.618 % 1 - 0.5) * 0.6  # steps of the golden ratio spread evenly
        heights.append(round(1 + label + jitter, 2))
    return Chart(CHANCE, CLASS, [*class_points(chances, heights, labels), along.cursor], height=160)


def roc_chart(roc: pycore.Roc, counts: pycore.Confusion) -> Chart:
    now = Points([counts.false_positive_rate or 0], [counts.recall or 0], color="accent", size=5)
    marks = [GUESSING, Line(roc.fpr, roc.tpr, color=RIDGE.color), now]
    return Chart(ALARMS, RECALL, marks, title=f"ROC curve: AUC {roc.auc:.3f}", width="half")


def cost_chart(along: Along, costs: list[float], now: float, rule: float) -> Chart:
    marks = [landmark("from the costs", rule), along.line(costs), along.dots(now, color="accent")]
    return along.chart(Axis.around("Cost per trip", [0], costs), *marks, title="Cost of the errors")


def confusion_table(counts: pycore.Confusion) -> Table:
    alarms = count(counts.fp, "false alarm").replace(" ", "\N{NO-BREAK SPACE}")
    rows = [
        ["High", f"{counts.tp} caught", f"{counts.fn} missed"],
        ["Low", alarms, f"{counts.tn} left alone"],
    ]
    return Table(["Surge", "Warned", "Not warned"], rows, width="half")


def rates(counts: pycore.Confusion) -> str:
    if counts.precision is None:
        precision = "there are no warnings to judge"
    else:
        precision = f"precision is {counts.precision:.0%}"
    return f"recall is {counts.recall or 0:.0%}, {precision} and accuracy is {counts.accuracy:.0%}"


@sim(
    "The threshold",
    caption=r"The ridge classifier, with $\alpha$ chosen by cross-validation, on synthetic trips "
    r"that it has not seen, of which the top panel shows up to 200. We warn about every trip at or "
    r"above the threshold. A false alarm costs 1, and a miss 4 until you change it.",
    controls=[
        THRESHOLD,
        Slider("miss", "Cost of a miss", 0.1, 10, 4, log=True, stops=(0.25, 0.5, 1, 2, 3, 9)),
        Menu("trips", "Trips", {"held": "50 held out", "fresh": "1,000 fresh"}),
    ],
    precompute=["trips"],
)
def view(threshold: float, miss: float, trips: str) -> View:
    data, chances, roc, tables = scored(trips)
    counts = pycore.confusion(data.y, chances, threshold)
    cost = cost_per_trip(counts, miss)
    costs = [cost_per_trip(table, miss) for table in tables]
    rule = cheapest_threshold(miss)

    along = Along(THRESHOLD, threshold, STOPS, RIDGE.color, width="half")
    sentence = Sentence(
        f"At a threshold of {number(threshold)}, {rates(counts)}. The errors cost {cost:.2f} a "
        f"trip. The costs suggest a threshold of {number(rule, 2)}.",
        width="half",
    )
    return View(
        [
            trips_chart(along, chances, data.y[:SHOWN]),
            roc_chart(roc, counts),
            cost_chart(along, costs, cost, rule),
            confusion_table(counts),
            sentence,
        ],
        landmarks={"threshold": {"from the costs": rule}},
        shortcuts={"Follow the costs": {"threshold": rule}, "Never warn": {"threshold": 1}},
        exports=[
            data_export(data, probability=chances),
            data_export(TRAINING, "Training data"),
            *code_exports(FIT, TRAINING),
        ],
        facts={
            "counts": counts,
            "auc": roc.auc,
            "cost": cost,
            "alpha": ALPHA,
            "costs": dict(zip(STOPS, costs, strict=True)),
            "chances": chances,
            "labels": data.y,
        },
    )
