"""Telling two handwritten digits apart, with the 64 coefficients drawn as a picture."""

from bisect import bisect

import pycore
from lib.digits import EACH, tiles, two_digits
from lib.directions.component_fits import COLORS
from lib.estimators import OLS, RIDGE
from lib.exports import OWN_UNITS, model_exports
from lib.panels import level
from pycore.linalg import dot
from pycore.sim import Along, Axis, Menu, NewSample, Sentence, Slider, View, Work, sim, stage

SIZES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 25, 30, 35, 40, 45)
SIZE = Slider("k", "Directions used", 1, 45, 8, log=True, whole=True, stops=SIZES, play=True)
PAIRS = {f"{a}-{b}": f"{a} or {b}" for a, b in ((3, 8), (4, 9), (1, 7), (5, 6), (0, 8))}
ALPHAS = pycore.log_grid(100, 1e-8, 5000)  # so fine that any df is met to within 0.03
ERROR = Axis("Held-out RMSE", 0, 1.2)
Model = pycore.Fit | pycore.Components
Paths = tuple[pycore.Path, pycore.Spectrum, list[pycore.Components], list[pycore.Components]]


@stage
def paths(first: int, second: int, seed: int) -> Work[Paths]:
    train, _ = two_digits(first, second, seed)
    ridge = pycore.fit_path(train.X, train.y, l1_ratio=0, alphas=[1.0], standardize=False)
    yield 0.2
    pcr = pycore.pcr_path(train.X, train.y, standardize=False)
    yield 0.8
    pls = pycore.pls_path(train.X, train.y, standardize=False)
    return ridge, pycore.spectrum(train.X, standardize=False), list(pcr), list(pls)


def fits_at(k: int, traced: Paths) -> dict[str, Model]:
    ridge, spectrum, pcr, pls = traced
    rank = len(pcr) - 1  # pixels that are blank in every image give no direction
    alpha = ALPHAS[bisect(ALPHAS, float(k), key=spectrum.df) - 1] if k < rank else 0
    return {RIDGE.label: ridge.at(alpha), "PCR": pcr[min(k, rank)], "PLS": pls[min(k, rank)]}


def score(fit: Model, first: int, second: int, seed: int) -> tuple[float, int]:
    """The held-out RMSE, and how many held-out images get the wrong sign."""
    _, test = two_digits(first, second, seed)
    guesses = [fit.intercept + dot(fit.coef, image) for image in test.X]
    wrong = sum(y * guess <= 0 for y, guess in zip(test.y, guesses, strict=True))
    return pycore.rmse(test.y, guesses), wrong


@stage
def curves(first: int, second: int, seed: int) -> Work[dict[str, list[float]]]:
    traced = yield from pycore.portion(paths(first, second, seed), 0, 0.6)
    errors: dict[str, list[float]] = {}
    for done, k in enumerate(SIZES, 1):
        for name, fit in fits_at(k, traced).items():
            errors.setdefault(name, []).append(score(fit, first, second, seed)[0])
        yield 0.6 + 0.4 * done / len(SIZES)
    return errors


@sim(
    "Weights as pictures",
    caption=rf"Real data: {EACH} images of each digit to learn from, and 80 of each held out. Ink "
    r"on a coloured pixel counts for the first digit, and on a grey one for the second. Each "
    r"picture has its own scale. PCR and PLS use this many components, and ridge has the $\alpha$ "
    "that gives this many degrees of freedom.",
    controls=[
        SIZE,
        Menu("digits", "Two digits", PAIRS),
        NewSample(label="New split"),
    ],
    presets={"Too many directions": {"k": 45}, "4 or 9?": {"digits": "4-9"}},
    precompute=["digits"],
)
def view(k: int, digits: str, seed: int) -> Work[View]:
    first, second = map(int, digits.split("-"))
    task = first, second, seed
    errors = yield from curves(*task)
    traced, (train, test) = (yield from paths(*task)), two_digits(*task)
    fits = {OLS.label: traced[2][-1], **fits_at(k, traced)}
    rmse, wrong = ({name: score(fit, *task)[i] for name, fit in fits.items()} for i in (0, 1))
    along = Along(SIZE, k, SIZES, width="two-thirds")
    lines = [
        along.line(errors[name], name, color=COLORS[name], dashed=name == "PCR") for name in errors
    ]
    dots = [along.dots(rmse[name], color=COLORS[name]) for name in errors]
    plain = level(OLS.label, rmse[OLS.label], OLS.color)
    ridge = fits[RIDGE.label]
    assert isinstance(ridge, pycore.Fit)
    return View(
        [
            tiles({name: fit.coef for name, fit in fits.items()}),
            along.chart(ERROR, plain, *lines, *dots, height=220),
            Sentence(
                f"Is it {first} or {second}? Of {test.n} held-out images, least squares gets "
                f"{wrong[OLS.label]} wrong, ridge {wrong[RIDGE.label]}, PCR {wrong['PCR']} and PLS "
                f"{wrong['PLS']}. Least squares has an RMSE of {rmse[OLS.label]:.2f}.",
                COLORS,
                width="third",
            ),
        ],
        exports=model_exports(ridge, train, OWN_UNITS, standardize=False, held_out=test),
        facts={"rmse": rmse, "wrong": wrong, "curves": errors, "sizes": SIZES, "fits": fits}
        | {"train": train, "test": test},
    )
