"""All 256 subsets of eight features, the best of each size, and four ways to choose a size."""

from collections.abc import Sequence
from dataclasses import dataclass

import pycore
from data.pupils import pupils
from lib.exports import OWN_UNITS, code_exports, data_export
from lib.subsets.every_subset import REDRAWS, every_rss, searched_df
from lib.subsets.race_entrants import BEST, COLORS, FORWARD
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Menu,
    NewSample,
    Points,
    Sentence,
    Slider,
    View,
    count,
    listing,
    number,
    sim,
    stage,
)

SIZE = Slider("size", "Features kept", 0, 8, 2, whole=True)
SIZES = Axis(SIZE.label, -0.5, 8.5, ticks={k: str(k) for k in range(9)}, discrete=True)
CRITERIA = {"cp": "Cp", "bic": "BIC", "r2": "Adjusted R²", "cv": "5-fold CV"}
RED = COLORS[BEST]
Subsets = pycore.Path[pycore.Subset]


@dataclass(frozen=True)
class Search:
    """Each field has an entry for every size, from 0 to 8."""

    best: Subsets
    forward: Subsets
    every_rss: list[list[float]]
    scores: dict[str, list[float]]


@stage
def search(seed: int) -> Search:
    data = pupils(seed)
    # Each fold repeats the whole search, or its held-out rows would help to choose the subset.
    cv = pycore.cross_validate_subsets(data.X, data.y)
    criteria = pycore.subset_criteria(cv.path)
    scores = {"cp": criteria.cp, "bic": criteria.bic, "r2": criteria.adjusted_r2, "cv": cv.mean}
    return Search(cv.path, pycore.forward_stepwise(data.X, data.y), every_rss(data), scores)


def chosen_size(score: list[float], criterion: str) -> int:
    winner = max(score) if criterion == "r2" else min(score)
    return score.index(winner)


@stage
def subset_dots(seed: int) -> Points:
    """Spread sideways by rank, which leaves the best of each size on its line."""
    places, heights = [], []
    for size, values in enumerate(search(seed).every_rss):
        width = 0.5 * (len(values) / 70) ** 0.5  # the middle size has the most subsets, 70
        for rss in values:
            rank = sorted(values).index(rss)
            shift = (0.618 * rank + 0.5) % 1 - 0.5  # steps of the golden ratio spread evenly
            places.append(size + width * shift)
            heights.append(rss)
    return Points(places, heights, color="grey", size=1.8, opacity=0.6)


def rss_chart(along: Along, found: Search, dots: Points, size: int) -> Chart:
    best = along.line([model.rss for model in found.best], BEST)
    greedy = [model.rss for model in found.forward]
    forward = along.line(greedy, FORWARD, color=COLORS[FORWARD], dashed=True, weight=1.4)
    axis, now = Axis("RSS", 350, 8000, log=True), [found.best[size].rss]
    return along.chart(
        axis, dots, best, forward, now=now, labels="key", height=280, title="Every subset"
    )


def members(models: Subsets) -> tuple[list[int], list[int]]:
    """For each feature of each model, the model's size and the feature's row in the chart."""
    sizes = [model.size for model in models for _ in model.active]
    rows = [j + 1 for model in models for j in model.active]
    return sizes, rows


def member_chart(along: Along, found: Search, names: Sequence[str]) -> Chart:
    rings = Points(
        *members(found.forward), color=COLORS[FORWARD], size=7.5, hollow=True, label=FORWARD
    )
    dots = Points(*members(found.best), color=RED, size=4, label=BEST)
    return along.chart(
        Axis.rows(names), rings, dots, labels="key", height=280, title="Which features"
    )


def criterion_chart(along: Along, score: list[float], criterion: str, size: int) -> Chart:
    axis = Axis.around(CRITERIA[criterion], score[2:])  # smaller sizes would flatten the rest
    line = along.line([None, None, *score[2:]])
    chosen = chosen_size(score, criterion)
    choice = Points(
        [chosen], [score[chosen]], color=RED, shape="diamond", size=6, label="best score"
    )
    now = [score[size]] if size >= 2 else []
    return along.chart(axis, line, choice, now=now, height=190, labels="key")


def freedom_chart(along: Along, dfs: list[float], size: int) -> Chart:
    fixed = along.line(list(range(len(dfs))), "Fixed in advance", color="grey", dashed=True)
    axis = Axis("Degrees of freedom", 0, 9)
    return along.chart(
        axis, fixed, along.line(dfs, BEST), now=[dfs[size]], labels="key", height=190
    )


@sim(
    "The best subset of each size",
    caption="Synthetic data: 40 pupils, whose marks depend on algebra, geometry and sleep alone. "
    "Each grey dot is a least-squares fit to one subset. A new sample redraws the noise; the "
    f"degrees of freedom rest on {REDRAWS} such samples. The criterion is drawn from size 2. "
    "The numbers in brackets are coefficients.",
    controls=[SIZE, Menu("criterion", "Choose the size by", CRITERIA), NewSample(default=1)],
    precompute=["criterion"],
)
def view(size: int, criterion: str, seed: int) -> View:
    data, found, dfs = pupils(seed), search(seed), searched_df()
    best, forward = found.best[size], found.forward[size]
    score = found.scores[criterion]
    chosen = chosen_size(score, criterion)
    names = [data.names[j] for j in best.active]
    greedy = [data.names[j] for j in forward.active]

    along = Along(SIZE, size, color=RED, axis=SIZES, width="half")
    dots = subset_dots(seed)
    weights = [f"{data.names[j]} ({number(best.coef[j], 3)})" for j in best.active]
    rival = "agrees" if greedy == names else f"has {listing(greedy)}, with {forward.rss:,.0f}"
    sentence = Sentence(
        f"The best subset of {count(size, 'feature')} is {listing(weights, 'empty')}, "
        f"with an RSS of {best.rss:,.0f}. Forward selection {rival}. "
        f"{CRITERIA[criterion]} chooses {count(chosen, 'feature')}.",
        {"best subset": RED},
    )
    exports = [data_export(data)]
    if names:
        # Once the search has named the features, the best subset is least squares on them.
        kept = data.columns(names)
        exports += code_exports(pycore.fit(kept.X, kept.y, 0), kept, OWN_UNITS, label="This subset")
    return View(
        [
            rss_chart(along, found, dots, size),
            member_chart(along, found, data.names),
            criterion_chart(along, score, criterion, size),
            freedom_chart(along, dfs, size),
            sentence,
        ],
        landmarks={"size": {"best score": chosen}},
        exports=exports,
        facts={
            "best": found.best,
            "forward": found.forward,
            "names": names,
            "greedy": greedy,
            "chosen": chosen,
            "score": score,
            "dfs": dfs,
            "every": dots.y,
            "redraws": REDRAWS,
        },
    )
