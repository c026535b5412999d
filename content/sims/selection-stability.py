"""How often the lasso picks each feature, when it is shown a random half of the trips."""

import pycore
from data import new_city
from lib.estimators import LASSO
from lib.exports import data_export
from lib.panels import level
from lib.trips import alpha_grid, alpha_slider
from lib.wide_data.new_city import kinds
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Color,
    Line,
    NewSample,
    Sentence,
    Series,
    Slider,
    View,
    Work,
    count,
    listing,
    number,
    precomputed,
    sim,
    stage,
)

ALPHAS, MOST, STABLE = alpha_grid(2, 30, 25), 100, 60
ALPHA, OFTEN = alpha_slider(7.75, ALPHAS), Axis("Selected (% of halves)", 0, 100)
COLOR: dict[str, Color] = {"real": LASSO.color, "decoy": "ink", "noise": "grey"}


@precomputed
def histories(seed: int) -> Work[list[list[list[float]]]]:
    """For each half, every [α, feature] at which a feature enters or leaves the exact path."""
    city, random, halves = new_city(seed), pycore.Random(0, "resamples"), []
    for done in range(1, MOST + 1):
        half = city.rows(random.shuffled(range(city.n))[: city.n // 2])
        path = pycore.fit_path(half.X, half.y, l1_ratio=1, alphas=[ALPHA.low])
        events = pycore.lasso_knots(path, down_to=ALPHA.low).events
        halves.append([[round(e.alpha, 6), e.feature] for e in events if e.alpha > ALPHA.low])
        yield done / MOST
    return halves


def percentages(halves: list[list[list[float]]], alpha: float, features: int) -> list[float]:
    counts = [0] * features
    for events in halves:
        chosen: set[int] = set()
        for at, feature in events:
            if at > alpha:
                chosen ^= {int(feature)}
        for feature in chosen:
            counts[feature] += 1
    return [100 * times / len(halves) for times in counts]


@stage
def curves(seed: int, resamples: int) -> Work[list[Line]]:
    """A line for each real feature, each decoy, and any noise that is chosen at all often."""
    city, halves = new_city(seed), (yield from histories(seed))[:resamples]
    along = zip(*(percentages(halves, alpha, city.p) for alpha in ALPHAS), strict=True)
    return [
        Line(
            ALPHAS,
            often,
            color=COLOR[kind],
            dashed=kind == "decoy",
            key=name,
            opacity=0.5 if kind == "noise" and max(often) < STABLE else 1,
            weight=2 if kind == "real" else 1,
            label=name * (kind == "real" or max(often) >= STABLE),
        )
        for name, kind, often in zip(city.names, kinds(city), along, strict=True)
        if kind != "noise" or max(often) >= 10
    ][::-1]


@sim(
    "Selection stability",
    caption=r"The lasso, with penalty $\alpha$, on random halves of the 60 synthetic trips. Real "
    r"features are thick, decoys dashed and noise thin. Noise that never reaches 10% is not drawn. "
    rf"The level line marks {STABLE}%.",
    controls=[ALPHA, Slider("resamples", "Halves", 1, MOST, MOST, whole=True), NewSample()],
    presets={"One half only": {"resamples": 1}, "A light penalty": {"alpha": 2}},
)
def view(alpha: float, resamples: int, seed: int) -> Work[View]:
    city, halves = new_city(seed), (yield from histories(seed))[:resamples]
    lines, kind_of = (yield from curves(seed, resamples)), kinds(city)
    often = percentages(halves, alpha, city.p)
    ranked = sorted(range(city.p), key=lambda j: -often[j])
    impostors = [j for j in ranked if kind_of[j] != "real"]

    def bars(title: str, features: list[int], color: Color) -> Bars:
        names, values = [city.names[j] for j in features], [often[j] for j in features]
        return Bars(
            names, [Series("Selected", values, color)], OFTEN, title=title, decimals=0, width="half"
        )

    stable = [j for j in ranked if often[j] >= STABLE]
    false = [city.names[j] for j in stable if kind_of[j] != "real"]
    return View(
        [
            Along(ALPHA, alpha).chart(OFTEN, level("", STABLE), *lines, labels="left", height=300),
            bars("The real features", city.real_features, COLOR["real"]),
            bars("The most chosen of the rest", impostors[:6], COLOR["noise"]),
            Sentence(
                f"At α = {number(alpha)} a half selects {sum(often) / 100:.1f} features on "
                f"average, and {count(sum(map(bool, often)), 'is', 'are')} selected at least once. "
                f"Chosen in {STABLE}% of the halves or more: {len(stable) - len(false)} of the 6 "
                f"real features and {len(false)} of the rest"
                + f" ({listing(false)})" * (0 < len(false) < 4)
                + "."
            ),
        ],
        exports=[data_export(city)],
        facts={"often": dict(zip(city.names, often, strict=True)), "false": false}
        | {"stable": [city.names[j] for j in stable], "threshold": STABLE},
    )
