"""How much freedom a penalized fit has left, in all and in each direction."""

import pycore
from lib.estimators import ESTIMATORS, LASSO, RIDGE, Estimator, estimator_menu, say
from lib.exports import model_exports
from lib.trips import PENALIZED, PENALTY, alpha_grid, alpha_slider, split
from pycore.sim import Along, Axis, Bars, Chart, View, count, number, sim, stage

TRAIN, _ = split()
ALPHA, FINE = alpha_slider(0.1), alpha_grid(PENALTY.low, PENALTY.high, 151)
FREEDOM = Axis("Degrees of freedom", 0, 9.5, ticks={k: str(k) for k in (0, 3, 6, 9)})
SHARE = Axis("Share of each direction that counts", 0, 1)


@stage
def trace(method: Estimator) -> pycore.Path:
    return pycore.fit_path(TRAIN.X, TRAIN.y, l1_ratio=method.l1_ratio, alphas=FINE)


@stage
def singular_values(active: tuple[int, ...]) -> list[float]:
    """Of the features in the model: one that was dropped cannot follow the targets."""
    if not active:
        return []
    return pycore.spectrum(TRAIN.columns(active).X).singular_values


def shares_kept(values: list[float], alpha: float, l1_ratio: float) -> list[float]:
    # The absolute penalty shifts a coefficient by a constant, so only the squared one damps it.
    lambda_2 = TRAIN.n * alpha * (1 - l1_ratio)
    return [value**2 / (value**2 + lambda_2) for value in values]


def freedom_chart(method: Estimator, alpha: float, df: float) -> Chart:
    along = Along(ALPHA, alpha, FINE, method.color, width="half")
    lines = []
    for other in PENALIZED:
        weight, opacity = (2.5, 1) if other is method else (1.25, 0.55)
        dfs = trace(other).dfs
        line = along.line(
            dfs,
            other.label,
            color=other.color,
            steps=other is LASSO,
            weight=weight,
            opacity=opacity,
        )
        lines.append(line)
    return along.chart(FREEDOM, *lines, now=[df], labels="key", height=235)


def share_bars(method: Estimator, values: list[float], shares: list[float]) -> Bars:
    names = [f"d{subscript}" for subscript in "₁₂₃₄₅₆₇₈₉"]
    for j, value in enumerate(values):
        names[j] += f" = {value:.1f}"
    absent = [0.0] * (TRAIN.p - len(shares))
    return Bars(names, [method.series(shares + absent)], SHARE, width="half")


@sim(
    "Degrees of freedom",
    caption=r"The 150 synthetic training trips. A bar is $d^2 / (d^2 + \lambda_2)$ for one "
    r"principal direction of the features in the model, where $\lambda_2 = n\alpha(1 - \rho)$ is "
    r"the squared part of the penalty. The elastic net has $\rho = 0.5$, which in rupees is "
    "mostly ridge.",
    controls=[ALPHA, estimator_menu(RIDGE)],
    presets={
        "Ridge at α = 1": {"alpha": 1},
        "The lasso at α = 1": {"alpha": 1, "estimator": "lasso"},
    },
    precompute=["estimator"],
)
def view(alpha: float, estimator: str) -> View:
    method = ESTIMATORS[estimator]
    fit = trace(method).at(alpha)
    values = singular_values(tuple(fit.active))
    shares = shares_kept(values, alpha, method.l1_ratio)

    kept = len(fit.active)
    sentence = say(
        f"At α = {number(alpha)} {method.phrase} has {count(kept, 'non-zero coefficient')}. "
        f"The bars add up to its degrees of freedom, {fit.df:.2f}."
    )
    return View(
        [freedom_chart(method, alpha, fit.df), share_bars(method, values, shares), sentence],
        exports=model_exports(fit, TRAIN),
        facts={"df": fit.df, "shares": shares, "d": values, "kept": kept},
    )
