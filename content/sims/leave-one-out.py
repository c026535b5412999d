"""Leave one row out and refit, or get the same miss from the fit to every row."""

import pycore
from data import Dataset
from lib.estimators import RIDGE, say
from lib.exports import OWN_UNITS, model_exports
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Equation,
    NewSample,
    Points,
    Segments,
    Slider,
    View,
    curve,
    number,
    sim,
    stage,
)

XS = (-2.2, -1.8, -1.4, -1.0, -0.6, -0.2, 0.3, 0.8, 1.3, 4.8)
N, X, Y = len(XS), Axis("x", -3, 5.5), Axis("y", -5, 6)
LAMBDA = Slider("lambda", "Penalty λ", 0.1, 1000, 3, log=True)
LAMBDAS = LAMBDA.axis.spread(33)[::-1]
SHORT_CUT = r"\frac{y_i - \hat y_i}{1 - h_i} = \frac{\live{e}}{1 - \live{h}} = \moved{\live{miss}}"


@stage
def sample(seed: int) -> tuple[Dataset, dict[str, list[float]]]:
    """The rows, and three estimates of the error at each λ. A fit's α is λ over its own rows."""
    noise = pycore.Random(seed, "ten points").normals(N, sd=1.2)
    data = Dataset.of(["x"], zip(XS), (0.6 * x + e for x, e in zip(XS, noise, strict=True)))
    each = pycore.leave_one_out(data.X, data.y, [lam / N for lam in LAMBDAS], standardize=False)
    alphas = [lam / (0.8 * N) for lam in LAMBDAS]
    five = pycore.cross_validate(data.X, data.y, l1_ratio=0, alphas=alphas, standardize=False)
    return data, {"leave-one-out": each.mean, "GCV": each.gcv, "5-fold": five.mean}


@sim(
    "Leave one out",
    caption=r"Ten synthetic rows, with a true slope of 0.6. The ring is the row left out, and the "
    r"stroke beside it is the refit's miss. The penalty is $\lambda$ in $\RSS + \lambda b^2$, and "
    "is the same in every refit. The second chart scores each penalty by the mean square of all "
    "ten misses, beside 5-fold and generalized cross-validation (GCV).",
    controls=[
        Slider("row", "Row left out", 1, N, N, whole=True, play=True),
        LAMBDA,
        NewSample(default=1),
    ],
    presets={"No penalty to speak of": {"lambda": 0.1}, "A row in the middle": {"row": 6}},
)
def view(row: int, lambda_: float, seed: int) -> View:
    (data, scores), i = sample(seed), row - 1
    each = pycore.leave_one_out(data.X, data.y, [lambda_ / N], standardize=False)
    fit, others = each.path.fits[0], data.rows(k for k in range(N) if k != i)
    refit = pycore.fit(others.X, others.y, lambda_ / others.n, 0, standardize=False)
    x, y, leverage = XS[i], data.y[i], each.leverages[0][i]
    residual, miss = (y - line.predict([[x]])[0] for line in (fit, refit))
    marks = [
        curve(lambda at: fit.predict([[at]])[0], X.ends, "all ten rows", color=RIDGE.color),
        curve(lambda at: refit.predict([[at]])[0], X.ends, "refit", color="accent", dashed=True),
        Segments([x], [y], [x], [y - miss], color="accent", weight=2.5),
        Points(XS, data.y, size=4.5, hollow=[k == i for k in range(N)]),
    ]
    along = Along(LAMBDA, lambda_, LAMBDAS, RIDGE.color, width="half")
    lines = [
        along.line(scores["5-fold"], "5-fold", color="grey"),
        along.line(scores["GCV"], "GCV", color="ink", dashed=True, weight=1.5),
        along.line(scores["leave-one-out"], "leave-one-out"),
    ]
    error = Axis.around("Estimated MSE", [0], *scores.values())
    shown = {"e": residual, "h": leverage, "miss": each.residuals[0][i]}
    return View(
        [
            Chart(X, Y, marks, labels="key", width="half", height=300),
            along.chart(error, *lines, now=each.mean, labels="key", height=300),
            Equation(SHORT_CUT, {key: number(v) for key, v in shown.items()}, width="half"),
            say(
                f"Refitted without row {row}, ridge misses it by {number(miss)}. The formula gets "
                "the same number from the fit to all ten rows.",
                "half",
            ),
        ],
        exports=model_exports(fit, data, OWN_UNITS, standardize=False),
        facts={"miss": miss, "residual": residual, "short_cut": shown["miss"], "data": data}
        | {"leverage": leverage, "leverages": each.leverages[0], "scores": scores}
        | {"lambdas": LAMBDAS, "loo": each.mean[0], "gcv": each.gcv[0]},
    )
