"""Whether the features predict the target, and whether the penalty helped. It says no more than
its own numbers bear out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from operator import sub

from pycore.analysis.design import Design
from pycore.analysis.scoring import (
    MEASURES,
    Estimate,
    Jackknife,
    Measure,
    cv_measure,
    estimate,
    student,
)
from pycore.analysis.study import Study
from pycore.analysis.tuning import MIXES, Analysis, Result
from pycore.analysis.wording import some
from pycore.inputs.values import one_of
from pycore.linalg.forms import listed
from pycore.sim.words import count, number
from pycore.work import Work

NAMES = {"ridge": "ridge", "lasso": "the lasso", "net": "the elastic net"}
SLIGHT = 0.03  # a share of the error with no features
LARGE = 0.3  # of the cross-validated loss with no features
ALIKE = 0.05  # and of the error with a penalty


@dataclass(frozen=True)
class Verdict:
    """`finding` is "useful", "slight", "likely", "unsure", "nothing" or "worse".

    `scores` and `gains` are of the held-out rows. A gain over "none" or "ols" is positive where
    the chosen model did better.
    """

    finding: str
    headline: str
    evidence: list[str]
    doubts: list[str]
    scores: dict[str, Estimate]
    gains: dict[str, Estimate]

    def __str__(self) -> str:
        return " ".join([self.headline, *self.evidence, *self.doubts])


def judge_steps(analysis: Analysis, estimator: str = "lasso", rule: str = "min") -> Work[Verdict]:
    results, study = analysis.results(rule), analysis.study
    one_of(estimator, "estimator", MIXES)
    chosen = results[estimator]
    (measure, *plainer), jackknife = MEASURES[study.family], Jackknife(study)
    own = jackknife.scores(measure, chosen.predictions)
    scores, gains = {measure.name: estimate(own)}, {}
    for done, key in enumerate(("none", "ols")):
        yield (1 + done) / 4
        if key in results and results[key].has_answer:
            other = jackknife.scores(measure, results[key].predictions)
            pair = (own, other) if measure.higher_is_better else (other, own)
            gains[key] = estimate(list(map(sub, *pair)))
    yield 0.75
    # With an exposure, R² would mostly measure that.
    for each in [] if study.setup.only("exposure") else plainer[:1]:
        scores[each.name] = estimate(jackknife.scores(each, chosen.predictions))
    known = {name: found for name, found in scores.items() if found}
    margins = {key: found for key, found in gains.items() if found}
    finding = _finding(study, results, chosen, known, margins.get("none"))
    evidence = [
        _against_no_features(study, known, margins.get("none")),
        describe_penalty(results, estimator, margins.get("ols")),
    ]
    if "ols" in margins and finding != "nothing":
        margin = _margin(margins["ols"], known[measure.name], measure)
        evidence[1] += f" On the held-out rows, against no penalty, it {margin}."
    headline = _headline(finding, study.outcome.name)
    doubted = list(doubts(results, estimator))
    if study.setup.guessed_by and finding in ("nothing", "worse", "unsure"):
        doubted.append(f"That {study.outcome.column.name} is the target was only our guess.")
    return Verdict(finding, headline, evidence, doubted, known, margins)


def cv_gain(chosen: Result, other: Result) -> Estimate:
    """By how much its cross-validated loss is the lower, with the folds taken in pairs."""
    gains = list(map(sub, other.cv.errors[other.index], chosen.cv.errors[chosen.index]))
    value, folds = other.cv.mean[other.index] - chosen.cv.mean[chosen.index], len(gains)
    margin = student(max(folds - 1, 2)) * math.dist(gains, [value] * folds)
    margin /= math.sqrt(folds * (folds - 1))
    return Estimate(value, value - margin, value + margin)


def _finding(
    study: Study,
    results: dict[str, Result],
    chosen: Result,
    scores: dict[str, Estimate],
    gain: Estimate | None,
) -> str:
    if not chosen.fit.active:
        return "nothing"
    in_folds = cv_gain(chosen, results["none"])
    if not gain:
        return "unsure"
    own = scores[MEASURES[study.family][0].name].value
    share = gain.value / (0.5 if study.family == "cox" else own + gain.value or 1.0)
    if gain.low > 0:
        return "useful" if share > SLIGHT else "slight"
    if gain.high < 0 and share < -SLIGHT:
        return "worse"
    if in_folds.low > 0:
        return "likely" if share > SLIGHT else "unsure"
    return "unsure" if share > 3 * SLIGHT or _is_large(in_folds, results) else "nothing"


def _is_large(gain: Estimate, results: dict[str, Result]) -> bool:
    """A few uneven folds can make even a great gain look like noise."""
    return gain.value > LARGE * abs(results["none"].cv.mean[0])


def _headline(finding: str, target: str) -> str:
    return {
        "useful": f"The features predict {target} better than a guess that ignores them.",
        "slight": f"The features predict {target} only slightly better than no features do.",
        "likely": f"The features probably predict {target}. Cross-validation says so and the "
        "held-out rows agree, but they are too few to be sure.",
        "unsure": f"It is too close to call: the held-out rows do not show that the features "
        f"predict {target}, nor rule it out.",
        "nothing": f"Nothing was found. This model predicts {target} no better than one with no "
        "features, so do not read its coefficients.",
        "worse": f"On the held-out rows this model predicts {target} worse than one with no "
        "features. They differ from the training rows, or it has fitted noise.",
    }[finding]


def _range(found: Estimate, digits: int, low: float = -math.inf, high: float = math.inf) -> str:
    """None where the rows give no interval, or one of no width, which would claim too much."""
    if math.isinf(found.low):
        return ""
    first, last = (number(end, digits) for end in (max(found.low, low), min(found.high, high)))
    return "" if first == last else f" ({first} to {last})"


def _margin(gain: Estimate, own: Estimate, measure: Measure) -> str:
    if measure.higher_is_better:  # A share cannot leave 0 to 1.
        other = own.value - gain.value
        gain = Estimate(gain.value, max(gain.low, -other), min(gain.high, 1 - other))
    if max(gain.high, -gain.low) <= own.value / 200:
        return "does about the same"
    if gain.value < 0:
        return f"loses {number(-gain.value, 2)}{_range(Estimate(0, -gain.high, -gain.low), 2)}"
    return f"gains {number(gain.value, 2)}{_range(gain, 2)}"


def _against_no_features(study: Study, scores: dict[str, Estimate], gain: Estimate | None) -> str:
    measure, *_ = MEASURES[study.family]
    rows = count(len(study.held), "held-out row")
    if not gain:
        return f"The {rows} have no events to compare, so they give no {measure.name}."
    (_, own), *plainer = scores.items()
    base = own.value + gain.value * (-1 if measure.higher_is_better else 1)
    spread = _range(own, 3, 0, 1 if measure.higher_is_better else math.inf)
    text = (
        f"On {rows} its {measure.name} is {number(own.value)}{spread}, against {number(base)} "
        f"with no features, so it {_margin(gain, own, measure)}."
    )
    for name, found in plainer:
        digits = 2 + (found.value > 0.9) + (found.value > 0.99)
        spread = _range(found, digits, -math.inf if name == "R²" else 0, 1)
        text += f" Its {name} is {number(found.value, digits)}{spread}."
    return text + " The ranges are 95% intervals." * (not math.isinf(own.low))


def describe_tuning(results: dict[str, Result], estimator: str) -> str:
    """What cross-validation alone has to say, before the held-out rows are looked at."""
    chosen, none = results[estimator], results["none"]
    study, fit = chosen.design.study, chosen.fit
    text = (
        f"At α = {number(fit.alpha, 2)}, {NAMES[estimator]} keeps {len(fit.active):,} of "
        f"{count(len(chosen.design.terms), 'column')}. Its cross-validated {cv_measure(study)} is "
        f"{number(chosen.cv_error or 0)}, against {number(none.cv_error or 0)} with no features."
    )
    gain = cv_gain(chosen, none)
    is_noise = gain.value <= (gain.high - gain.value) / 2 and not _is_large(gain, results)
    if not fit.active or is_noise:
        text += " Nothing was found here: that difference is within the noise of the folds."
    return text


def describe_penalty(
    results: dict[str, Result], estimator: str, held_out: Estimate | None = None
) -> str:
    """By cross-validation, unless the gain on the `held_out` rows goes against that."""
    chosen, plain = results[estimator], results.get("ols")
    if not plain:
        return "A penalty is needed: with more columns than rows, there is no best fit without one."
    if found := plain.fit.solution.separation:
        if found.is_complete and plain.fit.classes:
            return "A penalty is needed: the training rows' classes can be split perfectly."
        names = [plain.design.names[j] for j in _one_sided(plain.design) or found.features]
        return (
            f"A penalty is needed: without one there is no finite coefficient for {some(names)}, "
            "where a few rows stand apart and all turned out alike."
        )
    if plain.cv_error is None or not chosen.cv_error:
        return "A penalty is needed: without one, some fold has no finite fit."
    measure, ratio = cv_measure(chosen.design.study), plain.cv_error / chosen.cv_error
    figures = (
        f"the CV {measure} is {number(plain.cv_error)} without one, and "
        f"{number(chosen.cv_error)} with {NAMES[estimator]}."
    )
    if abs(ratio - 1) < ALIKE:
        return f"In the folds, the penalty makes little difference: {figures}"
    if held_out and (held_out.high < 0 if ratio > 1 else held_out.low > 0):
        return f"The evidence on the penalty is mixed: {figures}"
    return f"The penalty {'helps' if ratio > 1 else 'does not help'}: {figures}"


def _one_sided(design: Design) -> list[int]:
    """The terms that are above their least value only in rows of one class, or with no event."""
    sample, found = design.sample, []
    kinds = (
        sample.y
        if sample.classes
        else [bool(y[1] if sample.family == "cox" else y) for y in sample.y]
    )
    for j, column in enumerate(map(listed, sample.columns)):
        least = min(column)
        seen = {kind for kind, value in zip(kinds, column, strict=True) if value > least}
        if len(seen) == 1 and (sample.classes or not any(seen)):
            found.append(j)
    return found


def doubts(results: dict[str, Result], estimator: str) -> Iterator[str]:
    chosen, none = results[estimator], results["none"]
    study, own = chosen.design.study, chosen.cv_error or 0.0
    if study.family != "cox" and own < (none.cv_error or 0.0) / 10:
        yield (
            "The fit is nearly perfect: check that no feature gives the target away. The leading "
            f"one is {chosen.design.names[chosen.ranking[0]]}."
        )
    best = min(MIXES, key=lambda key: results[key].cv_error or 0.0)
    if (results[best].cv_error or 0.0) < 0.95 * own and cv_gain(results[best], chosen).low > 0:
        yield f"Cross-validation clearly prefers {NAMES[best]}."
    if not chosen.fit.converged:
        yield "The solver stopped short of the optimum."
    if study.setup.only("group") and (groups := len({*map(study.pool.unit, study.held)})) < 10:
        yield f"The held-out rows are only {count(groups, 'group')}, which give a rough score."
    elif len(study.held) < 20:
        yield "So few held-out rows give only a rough score."
