"""Prior times likelihood in the plane of two coefficients: where the peak is, and the mean."""

from math import log, sqrt

import pycore
from data import two_features
from lib.bayes.beliefs import Surprise, centre_of_mass, contour
from lib.estimators import LASSO, OLS, RIDGE, say
from lib.exports import OWN_UNITS, model_exports
from pycore.sim import (
    Axis,
    Chart,
    Color,
    Mark,
    Menu,
    NewSample,
    Points,
    Polygon,
    Rule,
    Slider,
    View,
    number,
    sim,
)

B1, B2, NOISE = Axis("b₁", -1, 3), Axis("b₂", -1.5, 2.5), two_features().noise_sd
WIDTHS = [float(f"{width:.2g}") for width in pycore.log_grid(0.1, 3, 31)]
HEIGHTS = (0.5, 0.1, 0.01)


def hill(surprise: Surprise, mode: list[float], color: Color, label: str = "") -> list[Mark]:
    first, *rest = (contour(surprise, mode, -log(height)) for height in HEIGHTS)
    return [Polygon(*first, color=color, label=label), *(Polygon(*r, color=color) for r in rest)]


def plane(*marks: Mark) -> Chart:
    across = Rule(x=0, color="grey", opacity=0.4)
    return Chart(B1, B2, [across, *marks], labels="key", square=True, width="half", height=380)


@sim(
    "Prior, likelihood and posterior",
    caption=r"Synthetic rows with true coefficients 1.5 and 0.3, and $\sigma = 2$. Both priors "
    r"have standard deviation $\tau$. The rings are at a half, a tenth and a hundredth of each "
    r"peak's height, and $\lambda$ is that of $\RSS + \lambda \cdot \text{penalty}$.",
    controls=[
        Slider("width", "Prior width τ", 0.1, 3, 0.25, log=True, stops=WIDTHS, play=True),
        Slider("n", "Rows n", 5, 500, 20, log=True, whole=True),
        Menu("prior", "Prior", {"laplace": "Laplace", "gaussian": "Gaussian"}),
        NewSample(),
    ],
    presets={"The data take over": {"n": 500}, "A mode of zeros": {"width": 0.1}},
    precompute=["prior"],
)
def view(width: float, n: int, prior: str, seed: int) -> View:
    data, method = two_features(seed, n), LASSO if prior == "laplace" else RIDGE
    scale = width / sqrt(2)
    price = 2 * NOISE**2 / scale if method is LASSO else (NOISE / width) ** 2
    fit = pycore.fit(data.X, data.y, method.alpha(price, n), method.l1_ratio, standardize=False)
    plain, mode = pycore.fit(data.X, data.y, 0).coef, fit.coef
    (first, shared), (_, second) = pycore.gram_matrix(data.X, standardize=False)

    def before(a: float, b: float) -> float:
        return (abs(a) + abs(b)) / scale if method is LASSO else (a * a + b * b) / (2 * width**2)

    def misfit(a: float, b: float) -> float:
        u, v = a - plain[0], b - plain[1]
        return n * (first * u * u + 2 * shared * u * v + second * v * v) / (2 * NOISE**2)

    def after(a: float, b: float) -> float:
        return before(a, b) + misfit(a, b)

    mean = centre_of_mass(after, mode) if method is LASSO else mode
    best = Points(plain[:1], plain[1:], shape="square", label=OLS.phrase)
    peak = Points(mode[:1], mode[1:], size=4.5, label="mode")
    middle = Points(mean[:1], mean[1:], shape="diamond", hollow=True, size=4.5, label="mean")
    said = [", ".join(number(value, 2) for value in point) for point in (mode, mean)]
    return View(
        [
            plane(
                *hill(before, [0, 0], "accent", "prior"),
                *hill(misfit, plain, "grey", "likelihood"),
                best,
            ),
            plane(*hill(after, mode, method.color, "posterior"), peak, middle),
            say(
                f"The posterior has its mode at ({said[0]}), which is {method.phrase} at "
                f"λ = {number(price)}. Its mean is "
                + (f"({said[1]})." if method is LASSO else "the same point.")
            ),
        ],
        exports=model_exports(fit, data, OWN_UNITS, standardize=False),
        facts={"mode": mode, "mean": mean, "ols": plain, "lambda": price, "data": data}
        | {"surprise": after},
    )
