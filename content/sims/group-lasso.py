"""The lasso and the group lasso on the indicators of two categories. The data are synthetic."""

from math import hypot

import pycore
from data.flats import DISTRICTS, DOORS, flats, group_of
from lib.estimators import LASSO, truth
from lib.exports import code_exports, data_export
from lib.panels import path_chart
from lib.structure.group_budget import ACROSS, GROUPED, UP, ball, seen
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Menu,
    NewSample,
    Points,
    Sentence,
    Series,
    Slider,
    View,
    just_above,
    listing,
    number,
    sim,
    stage,
)

STOPS = [float(f"{alpha:.3g}") for alpha in pycore.log_grid(2, 200, 41)]
ALPHA = Slider("alpha", "Penalty α", 2, 200, 63.2, log=True, stops=STOPS, play=True)
CODINGS = {name: name for name in DISTRICTS} | {"none": "None: every district has an indicator"}
WEIGHT = Axis("Standardized coefficient (£)", -240, 240)


@stage
def paths(baseline: str, seed: int) -> tuple[pycore.Path, pycore.Path[pycore.GroupFit]]:
    data = flats(baseline, seed)
    groups = map(group_of, data.names)
    return pycore.fit_path(data.X, data.y, l1_ratio=1, alphas=STOPS), pycore.group_lasso_path(
        data.X, data.y, groups, STOPS
    )


@sim(
    "All together, or one by one",
    caption=r"Synthetic rents of 100 flats. District and area matter, and the door (dashed) does "
    r"not. The penalty is $\alpha$, on the mean loss. The ball is the group lasso's budget for "
    r"district and area.",
    controls=[ALPHA, Menu("baseline", "Baseline district", CODINGS, "Station"), NewSample()],
    presets={
        "Measure from the Centre": {"baseline": "Centre"},
        "No baseline": {"baseline": "none"},
    },
    precompute=["baseline"],
)
def view(alpha: float, baseline: str, seed: int) -> View:
    data, both = flats(baseline, seed), paths(baseline, seed)
    lasso, grouped = both[0].at(alpha), both[1].at(alpha)
    charts, bars, kept = [], [], []
    for coefs, fit, label, color in zip(
        (both[0].coefs_std, both[1].coefs_std),
        (lasso, grouped),
        (LASSO.label, "Group lasso"),
        (LASSO.color, GROUPED),
        strict=True,
    ):
        along = Along(ALPHA, alpha, STOPS[::-1], color, width="half")
        charts.append(
            path_chart(
                along,
                WEIGHT,
                data.names,
                coefs,
                fit.coef_std,
                dashed=DOORS,
                title=label,
                height=300,
            )
        )
        effects = [
            dict(zip(data.names, fit.coef, strict=True)).get(name, 0.0) for name in DISTRICTS
        ]
        bars.append(Series(label, [effect - pycore.mean(effects) for effect in effects], color))
        kept.append([data.names[j] for j in fit.active])

    # The district's weights are drawn as its first one, and the length of the rest.
    first, *rest = (grouped.coef_std[j] for j in grouped.members["district"])
    root, area = (len(rest) + 1) ** 0.5, grouped.coef_std[-1]
    spent = root * hypot(first, *rest) + abs(area) or 1.0
    x, y = seen(root * first / spent, root * hypot(*rest) / spent, area / spent)
    place = "the fit" + (
        ", on the rim" if first and not area else "" if grouped.active else ", at zero"
    )
    whole = [g if g == "area" else f"every {g}" for g in grouped.active_groups]
    return View(
        [
            *charts,
            Bars(
                [*DISTRICTS],
                bars,
                Axis("Rent, against the average district (£)", -350, 350),
                reference=truth([*DISTRICTS.values()]),
                decimals=0,
                width="two-thirds",
            ),
            Chart(
                ACROSS,
                UP,
                [*ball(), Points([x], [y], size=5, label=place)],
                title="The budget",
                square=True,
                width="third",
                height=190,
            ),
            Sentence(
                f"At α = {number(alpha)} the lasso keeps {listing(kept[0], 'nothing')}. "
                f"The group lasso keeps {listing(whole, 'nothing')}.",
                {"the lasso": LASSO.color, "group lasso": GROUPED},
            ),
        ],
        landmarks={"alpha": {"no groups": just_above(both[1].alpha_max)}},
        exports=[data_export(data), *code_exports(lasso, data, label=LASSO.label)],
        facts={
            "lasso": kept[0],
            "grouped": kept[1],
            "groups": grouped.active_groups,
            "fit": grouped,
        }
        | {"effects": [series.values for series in bars], "entry": both[1].alpha_max},
    )
