"""How often the lasso picks each feature, when it is shown a random half of the trips."""

from collections import Counter
from collections.abc import Sequence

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

ALPHAS = alpha_grid(2, 30, 25)
MOST = 100  # halves
STABLE = 60  # per cent of them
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
        halves.append(
            [[round(event.alpha, 6), event.feature] for event in events if event.alpha > ALPHA.low]
        )
        yield done / MOST
    return halves


def percentages(halves: list[list[list[float]]], alpha: float, features: int) -> list[float]:
    """Each feature's selection frequency at this penalty."""
    counts = [0] * features
    for events in halves:
        # A path starts empty, so a feature is in if it has switched an odd number of times.
        switches = Counter(int(feature) for at, feature in events if at > alpha)
        for feature, times in switches.items():
            counts[feature] += times % 2
    return [100 * times / len(halves) for times in counts]


def frequency_line(name: str, kind: str, often: Sequence[float]) -> Line:
    ever_stable = max(often) >= STABLE
    return Line(
        ALPHAS,
        often,
        color=COLOR[kind],
        dashed=kind == "decoy",
        key=name,
        opacity=0.5 if kind == "noise" and not ever_stable else 1,
        weight=2 if kind == "real" else 1,
        label=name if kind == "real" or ever_stable else "",
    )


@stage
def frequency_lines(seed: int, resamples: int) -> Work[list[Line]]:
    """A line for each real feature, each decoy, and any noise that is chosen at all often."""
    city = new_city(seed)
    halves = yield from histories(seed)
    by_alpha = [percentages(halves[:resamples], alpha, city.p) for alpha in ALPHAS]
    lines = []
    for j, kind in enumerate(kinds(city)):
        often = [frequencies[j] for frequencies in by_alpha]
        if kind != "noise" or max(often) >= 10:
            lines.append(frequency_line(city.names[j], kind, often))
    return lines[::-1]  # so that the real features are drawn on top


def frequency_bars(title: str, names: list[str], often: dict[str, float], color: Color) -> Bars:
    series = Series("Selected", [often[name] for name in names], color)
    return Bars(names, [series], OFTEN, title=title, decimals=0, width="half")


@sim(
    "Selection stability",
    caption=r"The lasso, with penalty $\alpha$, on random halves of the 60 synthetic trips. Real "
    r"features are thick, decoys dashed and noise thin. Noise that never reaches 10% is not drawn. "
    rf"The level line marks {STABLE}%.",
    controls=[ALPHA, Slider("resamples", "Halves", 1, MOST, MOST, whole=True), NewSample()],
    presets={"One half only": {"resamples": 1}, "A light penalty": {"alpha": 2}},
)
def view(alpha: float, resamples: int, seed: int) -> Work[View]:
    city = new_city(seed)
    halves = yield from histories(seed)
    often = dict(zip(city.names, percentages(halves[:resamples], alpha, city.p), strict=True))
    real = [city.names[j] for j in city.real_features]
    ranked = sorted(often, key=lambda name: -often[name])
    impostors = [name for name in ranked if name not in real]
    stable = [name for name in ranked if often[name] >= STABLE]
    false = [name for name in stable if name not in real]
    ever = sum(frequency > 0 for frequency in often.values())

    lines = yield from frequency_lines(seed, resamples)
    named = f" ({listing(false)})" if 0 < len(false) < 4 else ""
    sentence = Sentence(
        f"At α = {number(alpha)} a half selects {sum(often.values()) / 100:.1f} features on "
        f"average, and {count(ever, 'is', 'are')} selected at least once. "
        f"Chosen in {STABLE}% of the halves or more: {len(stable) - len(false)} of the 6 "
        f"real features and {len(false)} of the rest{named}."
    )
    return View(
        [
            Along(ALPHA, alpha).chart(OFTEN, level("", STABLE), *lines, labels="left", height=300),
            frequency_bars("The real features", real, often, COLOR["real"]),
            frequency_bars("The most chosen of the rest", impostors[:6], often, COLOR["noise"]),
            sentence,
        ],
        exports=[data_export(city)],
        facts={"often": often, "false": false, "stable": stable, "threshold": STABLE},
    )
