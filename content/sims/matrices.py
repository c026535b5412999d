"""What ridge does to X'X, and two different error bars that come out of it."""

from math import sqrt

import pycore
from lib.estimators import RIDGE, TRUTH
from lib.exports import model_exports
from lib.panels import intervals
from lib.trip_errors import coverage
from lib.trips import ALPHAS, PER_SD, alpha_slider, split
from pycore.sim import Axis, Chart, Points, Segments, Sentence, Table, View, number, sim

TRIPS, _ = split()
PATH = pycore.fit_path(TRIPS.X, TRIPS.y, l1_ratio=RIDGE.l1_ratio, alphas=[0])
GRAM, SPECTRUM = pycore.gram_matrix(TRIPS.X), pycore.spectrum(TRIPS.X)
TANGLED = {"Peak": 0, "Rain": 1, "Speed": 2, "Weather": 8}
ROWS = Axis.rows(TRIPS.names)
REACH, WATCHED = 1.96, TRIPS.index("open requests")


def corner(title: str, alpha: float) -> Table:
    rows: list[list[str | float]] = [
        [name, *(GRAM[j][k] + alpha * (j == k) for k in TANGLED.values())]
        for name, j in TANGLED.items()
    ]
    return Table(["", *TANGLED], rows, title=title, shade=2, decimals=2, width="half")


@sim(
    "Inside the matrix",
    caption=r"The 150 synthetic training trips, standardized, with the true $\sigma = 16$. The "
    r"tables show the four correlated features of the nine. Each bar reaches 1.96 standard "
    r"errors, or posterior standard deviations, each way. The penalty is $\alpha = \lambda / n$.",
    controls=[alpha_slider(0.01, [alpha for alpha in ALPHAS if alpha <= 10])],
    presets={"Almost least squares": {"alpha": 0.001}, "Precise and wrong": {"alpha": 1}},
)
def view(alpha: float) -> View:
    fit, prior = PATH.at(alpha), TRIPS.noise_sd / sqrt(TRIPS.n * alpha)
    errors = pycore.standard_errors(fit, TRIPS.noise_sd).coef_std
    sds = pycore.posterior(TRIPS.X, TRIPS.y, TRIPS.noise_sd, prior).sd
    coef, rows, covered = fit.coef_std, range(1, TRIPS.p + 1), coverage(TRIPS, alpha, REACH)
    upper = [row - 0.26 for row in rows]
    thick = intervals(coef, [REACH * se for se in errors], upper)
    thin = intervals(coef, [REACH * sd for sd in sds], [row + 0.24 for row in rows])
    marks = [
        Segments(*thick, color=RIDGE.color, weight=4, label="standard errors"),
        Segments(*thin, label="posterior"),
        Points(coef, upper, color=RIDGE.color, size=3.5, names=TRIPS.names, label="ridge"),
        Points(TRIPS.true_coef_std, rows, color=TRUTH, shape="diamond", size=3.75, label="truth"),
    ]
    before, after = SPECTRUM.condition_number(), SPECTRUM.condition_number(alpha)
    return View(
        [
            corner("XᵀX/n", 0),
            corner("XᵀX/n + αI", alpha),
            Chart(Axis(PER_SD, -32, 32), ROWS, marks, labels="key", width="two-thirds", height=370),
            Sentence(
                f"Adding α = {number(alpha)} to the diagonal takes the condition number from "
                f"{number(before)} to {number(after)}. It matches a prior with "
                f"τ = ₹{number(prior)}.\nFor {TRIPS.names[WATCHED]}, the interval from standard "
                f"errors would hold the truth in {covered[WATCHED]:.0%} of samples.",
                width="third",
            ),
        ],
        exports=model_exports(fit, TRIPS),
        facts={"coef": coef, "se": errors, "sd": sds, "coverage": covered, "prior": prior}
        | {"condition": after, "unpenalized": before, "eigenvalues": SPECTRUM.eigenvalues},
    )
