"""Two coefficients, refitted as the synthetic surge trips arrive one at a time."""

import pycore
from data import surge
from lib.estimators import OLS, RIDGE, Estimator, say
from lib.exports import data_export, each_code
from lib.trips import FEATURES, feature_menu
from pycore.sim import Along, Axis, Chart, Note, Slider, View, sim, stage

COUNTS = range(3, 51)
N = Slider("n", "Trips so far, n", COUNTS[0], COUNTS[-1], 10, whole=True, play=True)
CORRELATION = Axis("Correlation", -1, 1)

Pair = tuple[str, str]


@stage
def refits(names: Pair, lambda_: float) -> list[pycore.Fit]:
    """After each trip, a fit that has seen only the trips so far. At λ = 0 it is least squares."""
    trips, fits = surge().columns(names), []
    for n in COUNTS:
        so_far = trips.head(n)
        # pycore takes ridge's penalty per row.
        fits.append(pycore.fit(so_far.X, so_far.y, alpha=lambda_ / n, l1_ratio=0))
    return fits


@stage
def correlations(names: Pair) -> list[float | None]:
    """After each trip, the features' correlation so far. There is none until both have varied."""
    first, second = surge().column(names[0]), surge().column(names[1])
    found = []
    for n in COUNTS:
        both_vary = len(set(first[:n])) > 1 and len(set(second[:n])) > 1
        found.append(pycore.correlation(first[:n], second[:n]) if both_vary else None)
    return found


def coefficients_panel(
    method: Estimator, names: Pair, coefs: list[list[float]], n: int, axis: Axis
) -> Chart:
    along = Along(N, n, COUNTS, method.color, width="half")
    first = along.line([pair[0] for pair in coefs], names[0])
    second = along.line([pair[1] for pair in coefs], names[1], dashed=True)
    return along.chart(axis, first, second, now=coefs[COUNTS.index(n)], title=method.label)


def correlation_panel(names: Pair, n: int) -> Chart:
    along = Along(N, n, COUNTS, "grey", width="half")
    return along.chart(CORRELATION, along.line(correlations(names)), height=160)


@sim(
    "Least squares falls over",
    caption=r"Synthetic trips. Each fit sees only the first $n$, standardized among themselves, so "
    r"a coefficient is in rupees per standard deviation. Ridge minimizes "
    r"$\RSS + \lambda \sum b_j^2$.",
    controls=[
        N,
        feature_menu("first", "First feature", "rain"),
        feature_menu("second", "Second feature", "bad-weather"),
        Slider("lambda", "Ridge's λ", 0.01, 100, 3.16, log=True),
    ],
    presets={"Unrelated features": {"first": "drivers-nearby", "second": "open-requests"}},
)
def view(n: int, first: str, second: str, lambda_: float) -> View:
    if first == second:
        return View([Note("That is one feature twice. Choose two different features.")])
    names, now = (FEATURES[first], FEATURES[second]), COUNTS.index(n)
    ols_fits, ridge_fits = refits(names, 0), refits(names, lambda_)
    ols = [fit.coef_std for fit in ols_fits]
    ridge = [fit.coef_std for fit in ridge_fits]
    correlation = correlations(names)[now]

    # The first two fits can be so wild that they would flatten the rest, so they may run off.
    axis = Axis.around("₹ per standard deviation", [0], *ols[2:])
    if correlation is None:
        together = "one of them has not varied yet"
    else:
        together = f"their correlation is {correlation:.3f}"
    trips = surge().columns(names).head(COUNTS[-1])
    return View(
        [
            coefficients_panel(OLS, names, ols, n, axis),
            coefficients_panel(RIDGE, names, ridge, n, axis),
            correlation_panel(names, n),
            say(
                f"In the first {n} trips {together}. Least squares gives {names[0]} "
                f"{ols[now][0]:.0f} and {names[1]} {ols[now][1]:.0f} rupees per standard "
                f"deviation. Ridge gives {ridge[now][0]:.0f} and {ridge[now][1]:.0f}.",
                "half",
            ),
        ],
        exports=[
            data_export(trips.head(n)),
            data_export(trips, "All 50 trips"),
            *each_code({OLS: ols_fits[now], RIDGE: ridge_fits[now]}, trips.head(n)),
        ],
        facts={
            "ols": ols[now],
            "ridge": ridge[now],
            "correlation": correlation,
            "ols_all": ols,
            "ridge_all": ridge,
        },
    )
