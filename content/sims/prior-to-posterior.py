"""A prior belief about a coefficient, what the data say, and the two combined."""

from dataclasses import replace
from math import sqrt, tau

import pycore
from lib.bayes.beliefs import bell, shade
from lib.estimators import RIDGE, say
from lib.exports import model_exports
from lib.trips import FEATURES, PER_SD, feature_menu, split
from pycore.sim import Axis, Chart, Equation, Histogram, Points, Slider, View, number, sim

TRIPS, _ = split(30)
COEFFICIENT, MISS, BIN = Axis(PER_SD, -40, 40), Axis("Residual (₹)", -120, 120), 20
BELIEF = Axis("Belief, relative to its peak", 0, 1.15, ticks={0: "0", 1: "1"})
FORMULA = r"\lambda = \frac{\sigma^2}{\tau^2} = \frac{\live{s}^2}{\live{t}^2} = \live{price}"


@sim(
    "From prior to posterior",
    caption=r"The first 30 synthetic trips. The surge is fitted on one standardized feature, so "
    r"its slope takes in whatever is correlated with it, and the rest counts as noise. The dot is "
    r"ridge, fitted separately with the $\lambda$ of $\RSS + \lambda b^2$.",
    controls=[
        Slider("prior", "Prior width τ (₹)", 1, 100, 10, log=True, play=True),
        Slider("noise", "Noise σ (₹)", 10, 60, 30, step=1),
        feature_menu("feature", "Coefficient", "rain"),
    ],
    presets={"Too sure of the data": {"noise": 10}},
    precompute=["feature"],
)
def view(prior: float, noise: float, feature: str) -> View:
    trips, price = TRIPS.columns([FEATURES[feature]]), (noise / prior) ** 2
    belief = pycore.posterior(trips.X, trips.y, noise, prior)
    ridge = pycore.fit(trips.X, trips.y, RIDGE.alpha(price, trips.n), RIDGE.l1_ratio)
    alone = pycore.fit(trips.X, trips.y, 0).coef_std[0], noise / sqrt(trips.n)
    mean, sd, b = belief.mean[0], belief.sd[0], ridge.coef_std[0]
    posterior = bell(mean, sd, "posterior", color=RIDGE.color, weight=2.5)
    beliefs = [
        replace(shade(posterior), key="posterior"),
        bell(0, prior, "prior", color="accent", dashed=True),
        bell(*alone, "likelihood", weight=1.25),
        posterior,
        Points([b], [1], color=RIDGE.color, size=5, names=["ridge"], named=True),
    ]
    misses = [y - guess for y, guess in zip(trips.y, ridge.predict(trips.X), strict=True)]
    noises = [
        Histogram(misses, BIN, color="grey", label="residuals", opacity=0.5),
        bell(0, noise, "assumed noise", peak=trips.n * BIN / (noise * sqrt(tau))),
    ]
    shown = {"s": number(noise), "t": number(prior), "price": number(price)}
    return View(
        [
            Chart(COEFFICIENT, BELIEF, beliefs, labels="key", width="two-thirds"),
            Chart(MISS, Axis("Trips", 0, 25), noises, labels="key", width="third"),
            say(
                f"For {trips.names[0]}, the data alone say {number(alone[0])}, give or take "
                f"{number(alone[1], 2)}. The posterior peaks at {number(mean)}, give or take "
                f"{number(sd, 2)}. Ridge at λ = {number(price)} gives {number(b)}.",
                "two-thirds",
            ),
            Equation(FORMULA, shown, width="third"),
        ],
        shortcuts={"An open mind": {"prior": 100}, "A closed mind": {"prior": 1}},
        exports=model_exports(ridge, trips),
        facts={"mean": mean, "sd": sd, "ridge": b, "alone": alone, "lambda": price},
    )
