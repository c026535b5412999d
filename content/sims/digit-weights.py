"""Telling two handwritten digits apart, with the 64 coefficients drawn as a picture."""

from bisect import bisect
from dataclasses import dataclass

import pycore
from data import Dataset
from lib.digits import EACH, tiles, two_digits
from lib.directions.component_fits import COLORS
from lib.directions.scripts import three_scripts
from lib.estimators import OLS, RIDGE
from lib.exports import data_export
from lib.panels import level
from pycore.linalg import dot
from pycore.sim import Along, Axis, Chart, Menu, NewSample, Sentence, Slider, View, Work, sim, stage

SIZES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 25, 30, 35, 40, 45)
SIZE = Slider("k", "Directions used", 1, 45, 8, log=True, whole=True, stops=SIZES, play=True)
PAIRS = {f"{a}-{b}": f"{a} or {b}" for a, b in ((3, 8), (4, 9), (1, 7), (5, 6), (0, 8))}
ALPHAS = pycore.log_grid(100, 1e-8, 5000)  # so fine that any total of shares is met to within 0.03
ERROR = Axis("Held-out RMSE", 0, 1.2)


@dataclass(frozen=True)
class Paths:
    train: Dataset
    test: Dataset
    spectrum: pycore.Spectrum
    ridge: pycore.Path
    pcr: list[pycore.Components]
    pls: list[pycore.Components]


@stage
def trace(first: int, second: int, seed: int) -> Work[Paths]:
    # Pixels share one unit. Standardizing would magnify those that are hardly ever inked.
    train, test = two_digits(first, second, seed)
    ridge = pycore.fit_path(train.X, train.y, l1_ratio=0, alphas=[1.0], standardize=False)
    yield 0.2
    pcr = pycore.pcr_path(train.X, train.y, standardize=False)
    yield 0.8
    pls = pycore.pls_path(train.X, train.y, standardize=False)
    spectrum = pycore.spectrum(train.X, standardize=False)
    return Paths(train, test, spectrum, ridge, list(pcr), list(pls))


def fits_at(k: int, paths: Paths) -> dict[str, pycore.Fit]:
    """PCR and PLS with k components, and the ridge whose shares add up to k."""
    rank = len(paths.pcr) - 1  # pixels that are blank in every image give no direction
    if k < rank:
        alpha = ALPHAS[bisect(ALPHAS, float(k), key=paths.spectrum.df) - 1]
    else:
        k, alpha = rank, 0
    return {RIDGE.label: paths.ridge.at(alpha), "PCR": paths.pcr[k], "PLS": paths.pls[k]}


def held_out_rmse(fit: pycore.Fit, test: Dataset) -> float:
    return pycore.rmse(test.y, guesses(fit, test))


def guesses(fit: pycore.Fit, test: Dataset) -> list[float]:
    return [fit.intercept + dot(fit.coef, image) for image in test.X]


def misread(fit: pycore.Fit, test: Dataset) -> int:
    """The targets are 1 and −1, so an image is misread when its guess has the wrong sign."""
    return sum(y * guess <= 0 for y, guess in zip(test.y, guesses(fit, test), strict=True))


@stage
def error_curves(first: int, second: int, seed: int) -> Work[dict[str, list[float]]]:
    paths = yield from pycore.portion(trace(first, second, seed), 0, 0.6)
    curves: dict[str, list[float]] = {RIDGE.label: [], "PCR": [], "PLS": []}
    for done, k in enumerate(SIZES, 1):
        for name, fit in fits_at(k, paths).items():
            curves[name].append(held_out_rmse(fit, paths.test))
        yield 0.6 + 0.4 * done / len(SIZES)
    return curves


def error_chart(k: int, curves: dict[str, list[float]], rmse: dict[str, float]) -> Chart:
    along = Along(SIZE, k, SIZES, width="two-thirds")
    plain = level(OLS.label, rmse[OLS.label], OLS.color)
    lines = [
        along.line(errors, name, color=COLORS[name], dashed=name == "PCR")
        for name, errors in curves.items()
    ]
    dots = [along.dots(rmse[name], color=COLORS[name]) for name in curves]
    return along.chart(ERROR, plain, *lines, *dots, height=220)


@sim(
    "Weights as pictures",
    caption=rf"Real data: {EACH} images of each digit to learn from, and 80 of each held out. Ink "
    r"on a coloured pixel counts for the first digit, and on a grey one for the second. Each "
    r"picture has its own scale. PCR and PLS use this many components, and ridge has the $\alpha$ "
    "at which the shares that it keeps of all the directions add up to this many.",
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
    curves = yield from error_curves(first, second, seed)
    paths = yield from trace(first, second, seed)
    train, test = paths.train, paths.test
    fits = {
        OLS.label: paths.pcr[-1],
        **fits_at(k, paths),
    }  # PCR that drops nothing is least squares
    rmse = {name: held_out_rmse(fit, test) for name, fit in fits.items()}
    wrong = {name: misread(fit, test) for name, fit in fits.items()}

    weights = tiles({name: fit.coef for name, fit in fits.items()})
    sentence = Sentence(
        f"Is it {first} or {second}? Of {test.n} held-out images, least squares gets "
        f"{wrong[OLS.label]} wrong, ridge {wrong[RIDGE.label]}, PCR {wrong['PCR']} and PLS "
        f"{wrong['PLS']}. Least squares has an RMSE of {rmse[OLS.label]:.2f}.",
        COLORS,
        width="third",
    )
    return View(
        [weights, error_chart(k, curves, rmse), sentence],
        exports=[
            data_export(train),
            data_export(test, "Held-out data"),
            *three_scripts(fits, train),
        ],
        facts={
            "rmse": rmse,
            "wrong": wrong,
            "curves": curves,
            "sizes": SIZES,
            "fits": fits,
            "train": train,
            "test": test,
        },
    )
