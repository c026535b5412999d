"""Prior times likelihood in the plane of two coefficients: where the peak is, and the mean."""

from math import log, sqrt

import pycore
from data import Dataset, two_features
from lib.bayes.beliefs import Surprise, centre_of_mass, contour
from lib.estimators import LASSO, OLS, RIDGE, say
from lib.exports import OWN_UNITS, code_exports, data_export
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

WIDTHS = [float(f"{width:.2g}") for width in pycore.log_grid(0.1, 3, 31)]
CONTROLS = (
    Slider("width", "Prior width τ", 0.1, 3, 0.25, log=True, stops=WIDTHS, play=True),
    Slider("n", "Rows n", 5, 500, 20, log=True, whole=True),
    Menu("prior", "Prior", {"laplace": "Laplace", "gaussian": "Gaussian"}),
    NewSample(),
)
NOISE = two_features().noise_sd


def penalty_of(prior: str, width: float) -> tuple[Surprise, float]:
    """Minus the log prior, and the λ that it becomes when multiplied by 2σ²."""
    if prior == "laplace":
        scale = width / sqrt(2)  # which gives a standard deviation of `width`
        return lambda b1, b2: (abs(b1) + abs(b2)) / scale, 2 * NOISE**2 / scale
    return lambda b1, b2: (b1**2 + b2**2) / (2 * width**2), (NOISE / width) ** 2


def misfit_of(data: Dataset, ols: list[float]) -> Surprise:
    """Minus the log likelihood: the rise in the RSS from least squares, over 2σ²."""
    gram = pycore.gram_matrix(data.X, standardize=False)

    def misfit(b1: float, b2: float) -> float:
        gap1, gap2 = b1 - ols[0], b2 - ols[1]
        rise = gram[0][0] * gap1**2 + 2 * gram[0][1] * gap1 * gap2 + gram[1][1] * gap2**2
        return data.n * rise / (2 * NOISE**2)

    return misfit


def rings(
    surprise: Surprise, mode: list[float], color: Color, label: str, rays: int = 48
) -> list[Mark]:
    """At a half, a tenth and a hundredth of the peak's height."""
    inner, *outer = (contour(surprise, mode, log(fall), rays) for fall in (2, 10, 100))
    marks: list[Mark] = [Polygon(*inner, color=color, label=label)]
    marks += [Polygon(*ring, color=color) for ring in outer]
    return marks


def plane(marks: list[Mark]) -> Chart:
    upright = Rule(x=0, color="grey", opacity=0.4)
    b1, b2 = Axis("b₁", -1, 3), Axis("b₂", -1.5, 2.5)
    return Chart(b1, b2, [upright, *marks], labels="key", square=True, width="half", height=380)


def factors_panel(prior: str, penalty: Surprise, misfit: Surprise, ols: list[float]) -> Chart:
    corners = 4 if prior == "laplace" else 48
    marks = rings(penalty, [0, 0], "accent", "prior", corners)
    marks += rings(misfit, ols, "grey", "likelihood")
    marks.append(Points([ols[0]], [ols[1]], shape="square", label=OLS.phrase))
    return plane(marks)


def posterior_panel(
    surprise: Surprise, mode: list[float], mean: list[float], color: Color
) -> Chart:
    marks = rings(surprise, mode, color, "posterior")
    marks.append(Points([mode[0]], [mode[1]], size=4.5, label="mode"))
    marks.append(Points([mean[0]], [mean[1]], shape="diamond", hollow=True, size=4.5, label="mean"))
    return plane(marks)


def in_words(point: list[float]) -> str:
    return f"({number(point[0], 2)}, {number(point[1], 2)})"


@sim(
    "Prior, likelihood and posterior",
    caption=r"Synthetic rows with true coefficients 1.5 and 0.3, and $\sigma = 2$. Both priors "
    r"have standard deviation $\tau$. The rings are at a half, a tenth and a hundredth of each "
    r"peak's height, and $\lambda$ is that of $\RSS + \lambda \cdot \text{penalty}$.",
    controls=CONTROLS,
    presets={"The data take over": {"n": 500}, "A mode of zeros": {"width": 0.1}},
    precompute=["prior"],
)
def view(width: float, n: int, prior: str, seed: int) -> View:
    data = two_features(seed, n)
    ols = pycore.fit(data.X, data.y, alpha=0).coef
    penalty, lambda_ = penalty_of(prior, width)
    misfit = misfit_of(data, ols)

    def surprise(b1: float, b2: float) -> float:
        """Bayes' rule multiplies the densities, so their logarithms add."""
        return penalty(b1, b2) + misfit(b1, b2)

    method = LASSO if prior == "laplace" else RIDGE
    fit = pycore.fit(data.X, data.y, method.alpha(lambda_, n), method.l1_ratio, standardize=False)
    mode = fit.coef
    if method is LASSO:
        mean = centre_of_mass(surprise, mode)
        mean_in_words = in_words(mean)
    else:
        mean = mode  # a Gaussian posterior is symmetric
        mean_in_words = "the same point"

    return View(
        [
            factors_panel(prior, penalty, misfit, ols),
            posterior_panel(surprise, mode, mean, method.color),
            say(
                f"The posterior has its mode at {in_words(mode)}, which is {method.phrase} at "
                f"λ = {number(lambda_)}. Its mean is {mean_in_words}."
            ),
        ],
        exports=[
            data_export(data),
            *code_exports(fit, data, OWN_UNITS, standardize=False, label="The mode"),
        ],
        facts={
            "mode": mode,
            "mean": mean,
            "ols": ols,
            "lambda": lambda_,
            "data": data,
            "surprise": surprise,
        },
    )
