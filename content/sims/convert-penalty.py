"""One fit, named in four conventions."""

import pycore
from lib.conventions.other_libraries import calls_for, read_penalty
from pycore.sim import Axis, Chart, Code, Menu, Points, Sentence, Slider, Table, View, number, sim

CONVENTIONS = {
    "alpha": "α, as in pycore",
    "lambda": "λ, as in RSS + λ·penalty",
    "sklearn": "scikit-learn",
    "glmnet": "glmnet",
}
MIXES = {"ridge": 0.0, "lasso": 1.0}


@sim(
    "Convert a penalty",
    caption="Type a penalty in any convention, and read off the same fit in the others. The mix is "
    "in that convention too. All four assume the same standardized features.",
    controls=[
        Slider("value", "The penalty's value", 1e-4, 1e4, 0.1, log=True),
        Menu("convention", "Given in", CONVENTIONS),
        Menu("estimator", "Penalty", {"ridge": "Ridge", "lasso": "Lasso", "net": "Elastic net"}),
        Menu("family", "Model", {"gaussian": "Linear", "binomial": "Logistic"}),
        Slider("n", "Rows n", 2, 1_000_000, 150, log=True, whole=True),
        Slider("mix", "Mix", 0, 1, 0.5, step=0.05),
        Slider("spread", "Standard deviation of y", 0.001, 1e6, 10, log=True),
    ],
    precompute=["convention", "estimator"],
)
def view(
    value: float,
    convention: str,
    estimator: str,
    family: pycore.Family,
    n: int,
    mix: float,
    spread: float,
) -> View:
    linear = family == "gaussian"
    y_sd = spread if linear else 1.0
    alpha, ratio = read_penalty(convention, value, MIXES.get(estimator, mix), n, linear, y_sd)
    lambda_, share = pycore.to_lambda(alpha, n, ratio), pycore.to_lambda_mix(ratio)
    name, arguments = pycore.to_sklearn(alpha, n, ratio, family)
    called, strength = next(iter(arguments.items()))
    in_r, mix_in_r = pycore.to_glmnet(alpha, ratio, y_sd)
    misfit = "RSS" if linear else "Deviance"
    labels = CONVENTIONS | {"alpha": "pycore", "lambda": f"{misfit} + λ·penalty"}
    rows = [
        [labels["alpha"], f"α = {number(alpha, 5)}", f"ρ = {number(ratio, 5)}"],
        [labels["lambda"], f"λ = {number(lambda_, 5)}", f"m = {number(share, 5)}"],
        [labels["sklearn"], f"{called} = {number(strength, 5)}", f"l1_ratio = {number(ratio, 5)}"],
        [labels["glmnet"], f"lambda = {number(in_r, 5)}", f"alpha = {number(mix_in_r, 5)}"],
    ]
    names, strengths = Axis.rows([row[0] for row in rows]), [alpha, lambda_, strength, in_r]
    dots = [
        Points([at], [row], size=5, color="accent" if key == convention else "ink")
        for row, (key, at) in enumerate(zip(CONVENTIONS, strengths, strict=True), 1)
    ]
    reach = Axis.around("One penalty, by its four names", [1e-3, 1e3], strengths, log=True)
    return View(
        [
            Chart(reach, names, dots, height=150),
            Table(["Convention", "Strength", "Lasso's share"], rows, strong=[labels[convention]]),
            Code(calls_for(alpha, ratio, n, family, y_sd)),
            Sentence(
                f"On {n:,} rows, α = {number(alpha)} is λ = {number(lambda_)}. In scikit-learn, "
                f"{name} takes {called} = {number(strength)}. In glmnet, lambda = {number(in_r)}."
            ),
        ],
        idle=["mix"] * (estimator != "net") + ["spread"] * (not linear or ratio == 1),
        facts={"alpha": alpha, "l1_ratio": ratio, "lambda": lambda_, "glmnet": [in_r, mix_in_r]}
        | {"sklearn": arguments},
    )
