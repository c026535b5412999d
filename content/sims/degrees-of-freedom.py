"""How much freedom a penalized fit has left, in all and in each direction."""

import pycore
from lib.estimators import ESTIMATORS, LASSO, RIDGE, Estimator, estimator_menu, say
from lib.exports import model_exports
from lib.trips import PENALIZED, PENALTY, alpha_grid, alpha_slider, split
from pycore.sim import Along, Axis, Bars, Mark, View, count, number, sim, stage

TRAIN, _ = split()
ALPHA, FINE = alpha_slider(0.1), alpha_grid(PENALTY.low, PENALTY.high, 151)
FREEDOM = Axis("Degrees of freedom", 0, 9.5, ticks={k: str(k) for k in (0, 3, 6, 9)})
SHARE = Axis("Share of each direction that counts", 0, 1)


@stage
def trace(method: Estimator) -> pycore.Path:
    return pycore.fit_path(TRAIN.X, TRAIN.y, l1_ratio=method.l1_ratio, alphas=FINE)


@stage
def directions(active: tuple[int, ...]) -> pycore.Spectrum:
    return pycore.spectrum(TRAIN.columns(active).X) if active else pycore.Spectrum(TRAIN.n, [])


@sim(
    "Degrees of freedom",
    caption=r"The 150 synthetic training trips. A bar is $d^2 / (d^2 + \lambda_2)$ for one "
    r"singular direction of the features in the model, where $\lambda_2 = n\alpha(1 - \rho)$ is "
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
    fit, along = trace(method).at(alpha), Along(ALPHA, alpha, FINE, method.color, width="half")
    spectrum, kept = directions(tuple(fit.active)), len(fit.active)
    shares = spectrum.shrinkage(alpha * (1 - method.l1_ratio))

    def freedom(other: Estimator) -> Mark:
        weight, opacity = (2.5, 1) if other is method else (1.25, 0.55)
        dfs, steps = trace(other).dfs, other is LASSO
        return along.line(
            dfs, other.label, color=other.color, steps=steps, weight=weight, opacity=opacity
        )

    names = [f"d{chr(ord('₁') + j)}" for j in range(TRAIN.p)]
    for j, value in enumerate(spectrum.singular_values):
        names[j] += f" = {value:.1f}"
    bars = method.series(shares + [0.0] * (TRAIN.p - len(shares)))
    return View(
        [
            along.chart(FREEDOM, *map(freedom, PENALIZED), now=[fit.df], labels="key", height=235),
            Bars(names, [bars], SHARE, width="half"),
            say(
                f"At α = {number(alpha)} {method.phrase} has {count(kept, 'non-zero coefficient')}"
                f". The bars add up to its degrees of freedom, {fit.df:.2f}."
            ),
        ],
        exports=model_exports(fit, TRAIN),
        facts={"df": fit.df, "shares": shares, "d": spectrum.singular_values, "kept": kept},
    )
