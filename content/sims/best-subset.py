"""All 256 subsets of eight features, the best of each size, and four ways to choose a size."""

import pycore
from data.pupils import pupils
from lib.exports import code_exports, data_export
from lib.subsets.every_subset import REDRAWS, every_rss, searched_df
from lib.subsets.race_entrants import BEST, COLORS, FORWARD
from pycore.sim import (
    Along,
    Axis,
    Menu,
    NewSample,
    Points,
    Sentence,
    Slider,
    View,
    count,
    listing,
    sim,
    stage,
)

SIZE = Slider("size", "Features kept", 0, 8, 2, whole=True)
SIZES = Axis(SIZE.label, -0.5, 8.5, ticks={k: str(k) for k in range(9)}, discrete=True)
CRITERIA = {"cp": "Cp", "bic": "BIC", "r2": "Adjusted R²", "cv": "5-fold CV"}
RED, ORDER = COLORS[BEST], range(9)


@stage
def search(
    seed: int,
) -> tuple[pycore.Path[pycore.Subset], pycore.Path[pycore.Subset], Points, dict[str, list[float]]]:
    data = pupils(seed)
    cv = pycore.cross_validate_subsets(data.X, data.y)
    found, every = pycore.subset_criteria(cv.path), every_rss(data)
    # Spread sideways by rank, which leaves the best of each size on its line.
    places = [
        k + 0.5 * ((0.618 * sorted(own).index(rss) + 0.5) % 1 - 0.5) * (len(own) / 70) ** 0.5
        for k, own in zip(ORDER, every, strict=True)
        for rss in own
    ]
    cloud = Points(
        places, [rss for own in every for rss in own], color="grey", size=1.8, opacity=0.6
    )
    scores = {"cp": found.cp, "bic": found.bic, "r2": found.adjusted_r2, "cv": cv.mean}
    return cv.path, pycore.forward_stepwise(data.X, data.y), cloud, scores


@sim(
    "The best subset of each size",
    caption="Synthetic data: 40 pupils, whose marks depend on algebra, geometry and sleep alone. "
    "Each grey dot is a least-squares fit to one subset. A new sample redraws the noise; the "
    f"degrees of freedom rest on {REDRAWS} such samples. The criterion is drawn from size 2.",
    controls=[SIZE, Menu("criterion", "Choose the size by", CRITERIA), NewSample(default=1)],
    precompute=["criterion"],
)
def view(size: int, criterion: str, seed: int) -> View:
    data, (best, forward, cloud, scores), dfs = pupils(seed), search(seed), searched_df()
    along, score = Along(SIZE, size, color=RED, axis=SIZES, width="half"), scores[criterion]
    chosen = score.index((max if criterion == "r2" else min)(score))
    routes = [
        along.line([m.rss for m in best], BEST),
        along.line(
            [m.rss for m in forward], FORWARD, color=COLORS[FORWARD], dashed=True, weight=1.4
        ),
    ]
    ours, theirs = (
        ([m.size for m in ms for _ in m.active], [j + 1 for m in ms for j in m.active])
        for ms in (best, forward)
    )
    members = (
        Points(*ours, color=RED, size=4, label=BEST),
        Points(*theirs, color=COLORS[FORWARD], size=7.5, hollow=True, label=FORWARD),
    )
    scale = Axis.around(CRITERIA[criterion], score[2:])  # Smaller sizes would flatten the rest.
    choice = Points(
        [chosen], [score[chosen]], color=RED, shape="diamond", size=6, label="best score"
    )
    spent = (
        along.line([*ORDER], "Fixed in advance", color="grey", dashed=True),
        along.line(dfs, BEST),
    )
    names, greedy = ([data.names[j] for j in ms[size].active] for ms in (best, forward))
    rival = f"has {listing(greedy)}, with {forward[size].rss:,.0f}" if greedy != names else "agrees"
    kept = data.columns(names)
    return View(
        [
            along.chart(
                Axis("RSS", 350, 8000, log=True),
                cloud,
                *routes,
                now=[best[size].rss],
                labels="key",
                height=280,
                title="Every subset",
            ),
            along.chart(
                Axis.rows(data.names),
                *members[::-1],
                labels="key",
                height=280,
                title="Which features",
            ),
            along.chart(
                scale,
                along.line([None, None, *score[2:]]),
                choice,
                now=[score[size]] * (size > 1),
                height=190,
                labels="key",
            ),
            along.chart(
                Axis("Degrees of freedom", 0, 9), *spent, now=[dfs[size]], labels="key", height=190
            ),
            Sentence(
                f"The best subset of {count(size, 'feature')} is {listing(names, 'empty')}, "
                f"with an RSS of {best[size].rss:,.0f}. Forward selection {rival}. "
                f"{CRITERIA[criterion]} chooses {count(chosen, 'feature')}.",
                {"best subset": RED},
            ),
        ],
        landmarks={"size": {"best score": chosen}},
        exports=[
            data_export(data),
            *(code_exports(pycore.fit(kept.X, kept.y, 0), kept) if size else []),
        ],
        facts={"best": best, "forward": forward, "names": names, "greedy": greedy, "chosen": chosen}
        | {"score": score, "dfs": dfs, "every": cloud.y, "redraws": REDRAWS},
    )
