"""What ridge does to X'X, and two different error bars that come out of it."""

from math import sqrt

import pycore
from lib.estimators import RIDGE, TRUTH
from lib.exports import model_exports
from lib.panels import intervals
from lib.trip_errors import coverage
from lib.trips import ALPHAS, PER_SD, alpha_slider, split
from pycore.sim import Axis, Chart, Points, Segments, Sentence, Table, View, number, sim

CONTROLS = (alpha_slider(0.01, [alpha for alpha in ALPHAS if alpha <= 10]),)

TRIPS, _ = split()
PATH = pycore.fit_path(TRIPS.X, TRIPS.y, l1_ratio=RIDGE.l1_ratio, alphas=[0])
GRAM = pycore.gram_matrix(TRIPS.X)
SPECTRUM = pycore.spectrum(TRIPS.X)
CORRELATED = {"Peak": 0, "Rain": 1, "Speed": 2, "Weather": 8}
WATCHED = TRIPS.index("open requests")
REACH = 1.96  # standard deviations each way hold 95% of a Gaussian


def prior_width(alpha: float) -> float:
    """The τ for which ridge is the posterior's mean, from α = σ² / (nτ²)."""
    return TRIPS.noise_sd / sqrt(TRIPS.n * alpha)


def spreads(fit: pycore.Fit) -> tuple[list[float], list[float]]:
    """The standard errors and the posterior standard deviations. With A = XᵀX + nαI, they are
    the roots of the diagonals of σ² A⁻¹ XᵀX A⁻¹ and of σ² A⁻¹. Only the second allows for bias."""
    errors = pycore.standard_errors(fit, TRIPS.noise_sd).coef_std
    posterior = pycore.posterior(TRIPS.X, TRIPS.y, TRIPS.noise_sd, prior_width(fit.alpha))
    return errors, posterior.sd


def matrix_panel(title: str, alpha: float) -> Table:
    rows: list[list[str | float]] = []
    for name, j in CORRELATED.items():
        entries = list(GRAM[j])
        entries[j] += alpha
        rows.append([name, *(entries[k] for k in CORRELATED.values())])
    return Table(["", *CORRELATED], rows, title=title, shade=2, decimals=2, width="half")


def bars_panel(coef: list[float], errors: list[float], sds: list[float]) -> Chart:
    rows = range(1, TRIPS.p + 1)
    upper = [row - 0.26 for row in rows]
    lower = [row + 0.24 for row in rows]
    thick = intervals(coef, [REACH * error for error in errors], upper)
    thin = intervals(coef, [REACH * sd for sd in sds], lower)
    marks = [
        Segments(*thick, color=RIDGE.color, weight=4, label="standard errors"),
        Segments(*thin, label="posterior"),
        Points(coef, upper, color=RIDGE.color, size=3.5, names=TRIPS.names, label="ridge"),
        Points(TRIPS.true_coef_std, rows, color=TRUTH, shape="diamond", size=3.75, label="truth"),
    ]
    across, down = Axis(PER_SD, -32, 32), Axis.rows(TRIPS.names)
    return Chart(across, down, marks, labels="key", width="two-thirds", height=370)


@sim(
    "Inside the matrix",
    caption=r"The 150 synthetic training trips, standardized, with the true $\sigma = 16$. The "
    r"tables show the four correlated features of the nine. Each bar reaches 1.96 standard "
    r"errors, or posterior standard deviations, each way. The penalty is $\alpha = \lambda / n$.",
    controls=CONTROLS,
    presets={"Almost least squares": {"alpha": 0.001}, "Precise and wrong": {"alpha": 1}},
)
def view(alpha: float) -> View:
    fit = PATH.at(alpha)
    prior = prior_width(alpha)
    errors, sds = spreads(fit)
    covered = coverage(TRIPS, alpha, REACH)
    before, after = SPECTRUM.condition_number(), SPECTRUM.condition_number(alpha)
    return View(
        [
            matrix_panel("XᵀX/n", 0),
            matrix_panel("XᵀX/n + αI", alpha),
            bars_panel(fit.coef_std, errors, sds),
            Sentence(
                f"Adding α = {number(alpha)} to the diagonal takes the condition number from "
                f"{number(before)} to {number(after)}. It matches a prior with "
                f"τ = ₹{number(prior)}.\nFor {TRIPS.names[WATCHED]}, the interval from standard "
                f"errors would hold the truth in {covered[WATCHED]:.0%} of samples.",
                width="third",
            ),
        ],
        exports=model_exports(fit, TRIPS),
        facts={
            "coef": fit.coef_std,
            "se": errors,
            "sd": sds,
            "coverage": covered,
            "prior": prior,
            "condition": after,
            "unpenalized": before,
            "eigenvalues": SPECTRUM.eigenvalues,
        },
    )
