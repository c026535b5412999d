"""The second step: the choice of penalty, from the training rows alone."""

from math import ceil, floor, log10

import pycore
from lib.estimators import Estimator, say
from lib.panels import landmark, path_chart
from lib.your_data import cost
from lib.your_data.looking import standing
from pycore.analysis import (
    Analysis,
    Look,
    Result,
    cv_measure,
    describe_model,
    describe_penalty,
    describe_tuning,
    reported,
    sizes,
)
from pycore.sim import Along, Axis, Band, Bars, Chart, Menu, Series, Slider, View, Work, number

NAMED = 10
MOST_LINES = 60
MULTIPLES = [float(f"{10 ** (k / 4):.2g}") for k in range(-16, 17)]
PENALTY = Slider("penalty", "Multiple of the chosen α", 1e-4, 1e4, 1, log=True, stops=MULTIPLES)
SCALES = {"binomial": "log-odds", "poisson": "log of the mean", "cox": "log of the hazard"}


def fit_step(
    look: Look, analysis: Analysis, method: Estimator, rule: str, multiple: float
) -> Work[View]:
    results = analysis.results(rule)
    result = results[method.key]
    cv, chosen = result.cv, result.fit.alpha
    fit = yield from cv.path.at_steps(min(max(multiple * chosen, cv.alphas[-1]), cv.alphas[0]))
    multiples = [alpha / chosen for alpha in cv.alphas]
    along = Along(
        PENALTY, fit.alpha / chosen, multiples, method.color, axis=_axis(result), width="half"
    )
    paths = _paths(result)
    said = f"{describe_tuning(results, method.key)}\n{describe_penalty(results, method.key)}"
    ways = cost.ways_through(look.study) if look.study else {}
    return View(
        [
            _curve(result, along),
            _path_chart(result, along, paths, fit),
            *standing(look),
            say(f"{describe_model(analysis.study)} {said}", "half"),
            _bars(result, method, paths, fit),
        ],
        controls=[Menu("rows", "Training rows", ways)] if ways else [],
        landmarks={"penalty": {"chosen": 1}},
        facts={"look": look, "study": analysis.study, "results": results, "fit": fit},
    )


def effects(fit: pycore.Fit) -> list[float]:
    """Per standard deviation. With several classes, a term's size over them all."""
    return sizes(fit) if fit.family == "multinomial" else fit.coef_std


def effect_name(result: Result) -> str:
    study = result.design.study
    if study.family == "multinomial":
        return "Size over the classes, per sd"
    return f"Change in {SCALES.get(study.family, study.outcome.name)} per sd"


def _paths(result: Result) -> dict[int, list[float]]:
    """Of the leading terms, in order."""
    each = [effects(fit) for fit in result.cv.path]
    return {j: [values[j] for values in each] for j in result.ranking[:MOST_LINES]}


def _axis(result: Result) -> Axis:
    """It runs in multiples of the chosen α, as the slider does, but is labelled with α itself."""
    top, bottom, chosen = result.cv.alphas[0], result.cv.alphas[-1], result.fit.alpha
    powers = range(ceil(log10(bottom)), floor(log10(top)) + 1)
    ticks = {10.0**k / chosen: number(10.0**k) for k in powers[:: ceil(len(powers) / 4) or 1]}
    return Axis(
        "Penalty α", bottom / chosen / 1.2, top / chosen * 1.2, log=True, ticks=ticks, unit=chosen
    )


def _curve(result: Result, along: Along) -> Chart:
    cv, study = result.cv, result.design.study
    low, mean, high = (
        [reported(study, m + side * se) for m, se in zip(cv.mean, cv.se, strict=True)]
        for side in (-1, 0, 1)
    )
    # An overfitted end of the curve can be far worse than no features at all.
    kept = [min(max(value, -high[0]), 2 * high[0]) for value in (*low, *high)]
    y = Axis.around(f"Cross-validated {cv_measure(study)}", kept)
    marks = Band(along.x, low, high, color=along.color), along.line(mean), landmark("chosen", 1)
    return along.chart(y, *marks, title="Cross-validation", height=240)


def _path_chart(
    result: Result, along: Along, paths: dict[int, list[float]], fit: pycore.Fit
) -> Chart:
    names, now = result.design.names, effects(fit)
    named, others = [*paths][:NAMED], [*paths][NAMED:]
    return path_chart(
        along,
        Axis.around("Coefficient per sd", [0], *(paths[j] for j in named)),
        [names[j] for j in named],
        list(zip(*(paths[j] for j in named), strict=True)),
        [now[j] for j in named],
        *(along.line(paths[j], color="grey", weight=0.6, opacity=0.5) for j in others),
        title="Paths" + (f" of the leading {MOST_LINES}" if len(names) > MOST_LINES else ""),
        height=240,
    )


def _bars(
    result: Result, method: Estimator, paths: dict[int, list[float]], fit: pycore.Fit
) -> Bars:
    named, names, now = [*paths][:NAMED], result.design.names, effects(fit)
    reach = [value for j in named for value in paths[j]]
    largest = max(abs(effects(result.fit)[named[0]]), max(map(abs, reach)) / 100) or 1
    which = f"{NAMED} leading coefficients" if len(names) > NAMED else "Coefficients"
    return Bars(
        [names[j] for j in named],
        [Series(method.label, [now[j] for j in named], method.color)],
        Axis.around(effect_name(result), [0], reach),
        decimals=min(12, max(0, 2 - floor(log10(largest)))),
        title=f"{which} at α = {number(fit.alpha, 2)}",
        width="half",
    )
