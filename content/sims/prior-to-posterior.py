"""A prior belief about a coefficient, what the data say, and the two combined."""

from dataclasses import replace
from math import pi, sqrt
from typing import NamedTuple

import pycore
from data import Dataset
from lib.bayes.beliefs import bell, shade
from lib.estimators import RIDGE, say
from lib.exports import model_exports
from lib.trips import FEATURES, PER_SD, feature_menu, split
from pycore.sim import Axis, Chart, Equation, Histogram, Points, Slider, View, number, sim

CONTROLS = (
    Slider("prior", "Prior width τ (₹)", 1, 100, 10, log=True, play=True),
    Slider("noise", "Noise σ (₹)", 10, 60, 30, step=1),
    feature_menu("feature", "Coefficient", "rain"),
)
TRIPS, _ = split(30)
FORMULA = r"\lambda = \frac{\sigma^2}{\tau^2} = \frac{\live{s}^2}{\live{t}^2} = \live{price}"


class Gaussian(NamedTuple):
    centre: float
    sd: float


def likelihood_of(trips: Dataset, noise: float) -> Gaussian:
    """It peaks at least squares. The feature is standardized, so Σx² is n."""
    return Gaussian(pycore.fit(trips.X, trips.y, alpha=0).coef_std[0], noise / sqrt(trips.n))


def combine(prior: Gaussian, likelihood: Gaussian) -> Gaussian:
    """Bayes' rule: the precisions add, and each centre counts in proportion to its precision."""
    from_prior, from_data = 1 / prior.sd**2, 1 / likelihood.sd**2
    precision = from_prior + from_data
    centre = (from_prior * prior.centre + from_data * likelihood.centre) / precision
    return Gaussian(centre, 1 / sqrt(precision))


def beliefs_panel(
    prior: Gaussian, likelihood: Gaussian, posterior: Gaussian, slope: float
) -> Chart:
    outline = bell(*posterior, "posterior", color=RIDGE.color, weight=2.5)
    marks = [
        replace(shade(outline), key="posterior"),
        bell(*prior, "prior", color="accent", dashed=True),
        bell(*likelihood, "likelihood", weight=1.25),
        outline,
        Points([slope], [1], color=RIDGE.color, size=5, names=["ridge"], named=True),
    ]
    belief = Axis("Belief, relative to its peak", 0, 1.15, ticks={0: "0", 1: "1"})
    return Chart(Axis(PER_SD, -40, 40), belief, marks, labels="key", width="two-thirds")


def residuals_panel(trips: Dataset, fit: pycore.Fit, noise: float) -> Chart:
    predicted = fit.predict(trips.X)
    residuals = [round(y - guess, 1) for y, guess in zip(trips.y, predicted, strict=True)]
    bin_width = 20
    peak = trips.n * bin_width / (noise * sqrt(2 * pi))  # so the curve has the bars' area
    marks = [
        Histogram(residuals, bin_width, color="grey", label="residuals", opacity=0.5),
        bell(0, noise, "assumed noise", peak=peak),
    ]
    across = Axis("Residual (₹)", -120, 120)
    return Chart(across, Axis("Trips", 0, 25), marks, labels="key", width="third")


@sim(
    "From prior to posterior",
    caption=r"The first 30 synthetic trips. The surge is fitted on one standardized feature, so "
    r"its slope takes in whatever is correlated with it, and the rest counts as noise. The dot is "
    r"ridge, fitted separately with the $\lambda$ of $\RSS + \lambda b^2$.",
    controls=CONTROLS,
    presets={"Too sure of the data": {"noise": 10}},
    precompute=["feature"],
)
def view(prior: float, noise: float, feature: str) -> View:
    trips = TRIPS.columns([FEATURES[feature]])
    belief = Gaussian(0, prior)
    likelihood = likelihood_of(trips, noise)
    posterior = combine(belief, likelihood)

    # Ridge knows nothing of the beliefs above, and yet it lands on the posterior's peak.
    lambda_ = (noise / prior) ** 2
    ridge = pycore.fit(trips.X, trips.y, RIDGE.alpha(lambda_, trips.n), RIDGE.l1_ratio)
    slope = ridge.coef_std[0]

    shown = {"s": number(noise), "t": number(prior), "price": number(lambda_)}
    return View(
        [
            beliefs_panel(belief, likelihood, posterior, slope),
            residuals_panel(trips, ridge, noise),
            say(
                f"For {trips.names[0]}, the data alone say {number(likelihood.centre)}, give or "
                f"take {number(likelihood.sd, 2)}. The posterior peaks at "
                f"{number(posterior.centre)}, give or take {number(posterior.sd, 2)}. "
                f"Ridge at λ = {number(lambda_)} gives {number(slope)}.",
                "two-thirds",
            ),
            Equation(FORMULA, shown, width="third"),
        ],
        shortcuts={"An open mind": {"prior": 100}, "A closed mind": {"prior": 1}},
        exports=model_exports(ridge, trips),
        facts={
            "mean": posterior.centre,
            "sd": posterior.sd,
            "ridge": slope,
            "alone": likelihood,
            "lambda": lambda_,
        },
    )
