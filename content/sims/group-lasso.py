"""The lasso and the group lasso on the indicators of two categories. The data are synthetic."""

from math import hypot, sqrt
from typing import Any

import pycore
from data import Dataset
from data.flats import DISTRICTS, DOORS, flats, group_of
from lib.estimators import LASSO, truth
from lib.exports import code_exports, data_export
from lib.panels import path_chart
from lib.structure.group_budget import ACROSS, GROUPED, UP, ball, seen
from lib.structure.scripts import group_lasso_exports
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Color,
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
CONTROLS = (ALPHA, Menu("baseline", "Baseline district", CODINGS, "Station"), NewSample())


@stage
def paths(baseline: str, seed: int) -> tuple[pycore.Path, pycore.Path[pycore.GroupFit]]:
    """The same columns and penalties for both. Only the group lasso is told what goes together."""
    data = flats(baseline, seed)
    groups = [group_of(name) for name in data.names]
    lasso = pycore.fit_path(data.X, data.y, l1_ratio=1, alphas=STOPS)
    grouped = pycore.group_lasso_path(data.X, data.y, groups, STOPS)
    return lasso, grouped


def district_effects(data: Dataset, fit: pycore.Fit) -> list[float]:
    """Measured from the average district, so that fits with different baselines can be compared."""
    coef = dict(zip(data.names, fit.coef, strict=True))
    effects = [coef.get(district, 0.0) for district in DISTRICTS]  # the baseline has no column
    return [effect - pycore.mean(effects) for effect in effects]


def place_on_budget(fit: pycore.GroupFit) -> tuple[float, float, float]:
    """The first district, the length of the other districts, and area, as shares of their cost."""
    first, *others = (fit.coef_std[j] for j in fit.members["district"])
    area = fit.coef_std[-1]
    price = sqrt(1 + len(others))
    spent = price * hypot(first, *others) + abs(area)
    if spent == 0:
        return 0.0, 0.0, 0.0
    return price * first / spent, price * hypot(*others) / spent, area / spent


def path_panel(
    title: str, color: Color, data: Dataset, path: pycore.Path[Any], fit: pycore.Fit
) -> Chart:
    along = Along(ALPHA, fit.alpha, path.alphas, color, width="half")
    axis = Axis("Standardized coefficient (£)", -240, 240)
    return path_chart(
        along, axis, data.names, path.coefs_std, fit.coef_std, dashed=DOORS, title=title, height=300
    )


def rents_panel(by_lasso: list[float], by_groups: list[float]) -> Bars:
    return Bars(
        list(DISTRICTS),
        [LASSO.series(by_lasso), Series("Group lasso", by_groups, GROUPED)],
        Axis("Rent, against the average district (£)", -350, 350),
        reference=truth(list(DISTRICTS.values())),
        decimals=0,
        width="two-thirds",
    )


def budget_panel(fit: pycore.GroupFit) -> Chart:
    label = "the fit"
    if not fit.active:
        label += ", at zero"
    elif "district" in fit.active_groups and "area" not in fit.active_groups:
        label += ", on the rim"
    x, y = seen(*place_on_budget(fit))
    marks = [*ball(), Points([x], [y], size=5, label=label)]
    return Chart(ACROSS, UP, marks, title="The budget", square=True, width="third", height=190)


@sim(
    "All together, or one by one",
    caption=r"Synthetic rents of 100 flats. District and area matter, and the door (dashed) does "
    r"not. The penalty is $\alpha$, on the mean loss. The ball is the group lasso's budget for "
    r"district and area.",
    controls=CONTROLS,
    presets={
        "Measure from the Centre": {"baseline": "Centre"},
        "No baseline": {"baseline": "none"},
    },
    precompute=["baseline"],
)
def view(alpha: float, baseline: str, seed: int) -> View:
    data = flats(baseline, seed)
    lasso_path, group_path = paths(baseline, seed)
    lasso, grouped = lasso_path.at(alpha), group_path.at(alpha)
    effects = [district_effects(data, lasso), district_effects(data, grouped)]

    kept = [data.names[j] for j in lasso.active]
    wording = {"district": "every district", "door": "every door", "area": "area"}
    kept_groups = [wording[str(group)] for group in grouped.active_groups]
    return View(
        [
            path_panel(LASSO.label, LASSO.color, data, lasso_path, lasso),
            path_panel("Group lasso", GROUPED, data, group_path, grouped),
            rents_panel(*effects),
            budget_panel(grouped),
            Sentence(
                f"At α = {number(alpha)} the lasso keeps {listing(kept, 'nothing')}. "
                f"The group lasso keeps {listing(kept_groups, 'nothing')}.",
                {"the lasso": LASSO.color, "group lasso": GROUPED},
            ),
        ],
        landmarks={"alpha": {"no groups": just_above(group_path.alpha_max)}},
        exports=[
            data_export(data),
            *group_lasso_exports(grouped, data),
            *code_exports(lasso, data, label=LASSO.label),
        ],
        facts={
            "lasso": kept,
            "grouped": [data.names[j] for j in grouped.active],
            "groups": grouped.active_groups,
            "fit": grouped,
            "effects": effects,
            "entry": group_path.alpha_max,
        },
    )
