"""One classifier's probabilities, and what follows from acting above each threshold."""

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
    now, labels = pycore.confusion(data.y, chances, threshold), data.y[:SHOWN]
    cost, *costs = ((table.fp + miss * table.fn) / data.n for table in (now, *tables))
    recall, alarms, rule = now.recall or 0, now.false_positive_rate or 0, 1 / (1 + miss)
    along = Along(THRESHOLD, threshold, STOPS, RIDGE.color, width="half")
    heights = [1 + label + (i * 0.618 % 1 - 0.5) * 0.6 for i, label in enumerate(labels)]
    ranking = [
        GUESSING,
        Line(roc.fpr, roc.tpr, color=RIDGE.color),
        Points([alarms], [recall], color="accent", size=5),
    ]
    bill = landmark("from the costs", rule), along.line(costs), along.dots(cost, color="accent")
    alerts = count(now.fp, "false alarm").replace(" ", "\N{NO-BREAK SPACE}")
    rows = [
        ["High", f"{now.tp} caught", f"{now.fn} missed"],
        ["Low", alerts, f"{now.tn} left alone"],
    ]
    precision = "there are no warnings to judge"
    if now.precision is not None:
        precision = f"precision is {now.precision:.0%}"
    return View(
        [
            Chart(
                CHANCE, CLASS, [*class_points(chances, heights, labels), along.cursor], height=160
            ),
            Chart(ALARMS, RECALL, ranking, title=f"ROC curve: AUC {roc.auc:.3f}", width="half"),
            along.chart(
                Axis.around("Cost per trip", [0], costs), *bill, title="Cost of the errors"
            ),
            Table(["Surge", "Warned", "Not warned"], rows, width="half"),
            Sentence(
                f"At a threshold of {number(threshold)}, recall is {recall:.0%}, "
                f"{precision} and accuracy is {now.accuracy:.0%}. The errors cost {cost:.2f} a "
                f"trip. The costs suggest a threshold of {number(rule, 2)}.",
                width="half",
            ),
        ],
        landmarks={"threshold": {"from the costs": rule}},
        shortcuts={"Follow the costs": {"threshold": rule}, "Never warn": {"threshold": 1}},
        exports=[
            data_export(data, probability=chances),
            data_export(TRAINING, "Training data"),
            *code_exports(FIT, TRAINING),
        ],
        facts={"counts": now, "auc": roc.auc, "cost": cost, "alpha": ALPHA}
        | {"costs": dict(zip(STOPS, costs, strict=True)), "chances": chances, "labels": data.y},
    )
