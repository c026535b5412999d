"""Cross-validation on pure noise, with the features shortlisted before the folds or inside them."""

from collections.abc import Sequence

import pycore
from data import Dataset
from lib.estimators import RIDGE
from lib.exports import data_export
from lib.panels import level
from pycore.linalg import dot
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Color,
    Menu,
    NewSample,
    Points,
    Sentence,
    Slider,
    View,
    Work,
    number,
    sim,
    stage,
)

N, KEPT, FOLDS = 40, 10, 5
ALPHA = 0.3
COUNTS = (10, 20, 50, 100, 200, 500, 1000)
COUNT = Slider("p", "Features screened", KEPT, 1000, 1000, log=True, whole=True, stops=COUNTS)
WHERE = {"outside": "On all the rows", "inside": "Inside each fold"}
COLORS: dict[str, Color] = {"outside": "red", "inside": RIDGE.color}
SCORE = Axis("Cross-validated R²", -1.2, 1)
ACTUAL, PREDICTED = Axis("Actual target", -3, 3), Axis("Predicted, out of fold", -3, 3)


def training_rows(fold: int) -> list[int]:
    return [i for i in range(N) if i % FOLDS != fold]


@stage
def pure_noise(seed: int) -> tuple[list[list[float]], list[float]]:
    """The features' columns, and a target that has nothing to do with any of them."""
    random = pycore.Random(seed, "pure noise")
    y = random.normals(N)
    return [random.normals(N) for _ in range(COUNTS[-1])], y


def ranking(rows: Sequence[int], seed: int) -> list[int]:
    """The features, the most correlated with the target first, as judged on these rows alone."""
    columns, y = pure_noise(seed)
    centre = pycore.mean([y[i] for i in rows])
    target = [y[i] - centre for i in rows]

    def strength(feature: int) -> float:
        # In proportion to the squared correlation, which is all that a ranking needs.
        x = [columns[feature][i] for i in rows]
        return dot(x, target) ** 2 / (dot(x, x) - sum(x) ** 2 / len(x))

    return sorted(range(len(columns)), key=strength, reverse=True)


@stage
def rankings(where: str, seed: int) -> Work[list[list[int]]]:
    """The ranking that each fold's fit will use."""
    if where == "outside":  # the leak: the rows that will be scored help to choose
        return [ranking(range(N), seed)] * FOLDS
    found = []
    for fold in range(FOLDS):
        found.append(ranking(training_rows(fold), seed))
        yield (fold + 1) / FOLDS
    return found


def out_of_fold(p: int, where: str, seed: int) -> Work[list[float]]:
    """Every row's prediction by the fit that left it out, when the first p features compete."""
    columns, y = pure_noise(seed)
    ranked = yield from rankings(where, seed)
    predictions = [0.0] * N
    for fold in range(FOLDS):
        shortlist = [feature for feature in ranked[fold] if feature < p][:KEPT]
        X = [[columns[feature][i] for feature in shortlist] for i in range(N)]
        rows = training_rows(fold)
        fit = pycore.fit([X[i] for i in rows], [y[i] for i in rows], ALPHA, l1_ratio=0)
        predictions[fold::FOLDS] = fit.predict(X[fold::FOLDS])
    return predictions


@stage
def scores(where: str, seed: int) -> Work[list[float]]:
    """The cross-validated R², for each number of features screened."""
    _, y = pure_noise(seed)
    found = []
    for p in COUNTS:
        predictions = yield from out_of_fold(p, where, seed)
        found.append(pycore.r2(y, predictions))
    return found


def scores_panel(along: Along, outside: list[float], inside: list[float], now: float) -> Chart:
    marks = [
        level("no skill", 0),
        along.line(outside, WHERE["outside"], color=COLORS["outside"], dashed=True),
        along.line(inside, WHERE["inside"], color=COLORS["inside"]),
    ]
    return along.chart(SCORE, *marks, now=[now], title="Shortlist", labels="key", height=300)


@sim(
    "Leaky folds",
    caption=rf"Synthetic data: {N} rows, in which the target and every feature are independent "
    rf"noise. The {KEPT} features most correlated with the target are kept, and ridge at "
    rf"$\alpha = {ALPHA}$ is scored on five folds. An $R^2$ of 1 is perfect, and 0 is no better "
    "than the mean.",
    controls=[COUNT, Menu("where", "Shortlist made", WHERE), NewSample(default=1)],
    presets={"Done properly": {"where": "inside"}, "Nothing to choose": {"p": KEPT}},
    precompute=["where"],
)
def view(p: int, where: str, seed: int) -> Work[View]:
    columns, y = pure_noise(seed)
    outside = yield from scores("outside", seed)
    inside = yield from scores("inside", seed)
    predictions = yield from out_of_fold(p, where, seed)
    r2 = pycore.r2(y, predictions)

    along = Along(COUNT, p, COUNTS, COLORS[where], width="half")
    dots = Points(y, predictions, color=COLORS[where])
    data = Dataset.of([f"x{j + 1}" for j in range(p)], zip(*columns[:p], strict=True), y)
    return View(
        [
            scores_panel(along, outside, inside, r2),
            Chart(ACTUAL, PREDICTED, [dots], width="half", height=300),
            Sentence(
                f"With {KEPT} of {p:,} features shortlisted {WHERE[where].lower()}, the "
                f"cross-validated R² is {number(r2, 2)}. In truth nothing here predicts anything."
            ),
        ],
        exports=[data_export(data)],
        facts={"r2": r2, "data": data},
    )
