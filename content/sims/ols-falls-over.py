"""Two coefficients, refitted as the synthetic surge trips arrive one at a time."""

from data import surge
from lib.estimators import OLS, RIDGE, Estimator, say
from lib.exports import data_export, each_code
from lib.least_squares.arriving_trips import COUNTS, correlations, ridge_fits
from lib.trips import FEATURES, feature_menu
from pycore.sim import Along, Axis, Chart, Note, Slider, View, sim

N = Slider("n", "Trips so far, n", COUNTS[0], COUNTS[-1], 10, whole=True, play=True)
CORRELATION = Axis("Correlation", -1, 1)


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
    plain, ridge = ([fit.coef_std for fit in ridge_fits(names, lam)] for lam in (0, lambda_))
    # The first two fits can be so wild that they would flatten the rest, so they may run off.
    axis = Axis.around("₹ per standard deviation", [0], *plain[2:])

    def chart(method: Estimator, coefs: list[list[float]]) -> Chart:
        along = Along(N, n, COUNTS, method.color, width="half")
        lines = (along.line([b[j] for b in coefs], names[j], dashed=j == 1) for j in (0, 1))
        return along.chart(axis, *lines, now=coefs[now], title=method.label)

    along = Along(N, n, COUNTS, "grey", width="half")
    r, (a0, b0), (a, b) = correlations(names)[now], plain[now], ridge[now]
    together = "one of them has not varied yet" if r is None else f"their correlation is {r:.3f}"
    trips = surge().columns(names).head(COUNTS[-1])
    return View(
        [
            chart(OLS, plain),
            chart(RIDGE, ridge),
            along.chart(CORRELATION, along.line(correlations(names)), height=160),
            say(
                f"In the first {n} trips {together}. Least squares gives {names[0]} {a0:.0f} and "
                f"{names[1]} {b0:.0f} rupees per standard deviation. "
                f"Ridge gives {a:.0f} and {b:.0f}.",
                "half",
            ),
        ],
        exports=[
            data_export(trips.head(n)),
            data_export(trips, "All 50 trips"),
            *each_code(
                {OLS: ridge_fits(names, 0)[now], RIDGE: ridge_fits(names, lambda_)[now]},
                trips.head(n),
            ),
        ],
        facts={"ols": [a0, b0], "ridge": [a, b], "correlation": r}
        | {"ols_all": plain, "ridge_all": ridge},
    )
