"""The third step: the verdict of the held-out rows, where the model misses, and how firm it is."""

from math import ceil, floor, log10

from lib.estimators import ESTIMATORS, Estimator, say
from lib.your_data.looking import standing
from pycore import portion
from pycore.analysis import (
    FIRM,
    MEASURES,
    Analysis,
    Look,
    Result,
    Stability,
    Verdict,
    calibration,
    cv_measure,
    judge_steps,
    misfits,
    paired,
    score,
    some,
    stability_steps,
    survival_by_risk,
)
from pycore.sim import (
    Axis,
    Bars,
    Chart,
    Color,
    Line,
    Mark,
    Note,
    Points,
    Rule,
    Segments,
    Series,
    Table,
    View,
    Work,
    bulky_stage,
    number,
)

NAMED = 8
MOST_POINTS = 400
TITLE = "Held-out rows"
RISKS: dict[int, list[tuple[str, Color]]] = {
    1: [("All", "ink")],
    2: [("Lower risk", "blue"), ("Higher risk", "red")],
    3: [("Low risk", "blue"), ("Middle", "grey"), ("High risk", "red")],
}


@bulky_stage
def judged(analysis: Analysis, estimator: str, rule: str) -> Work[tuple[Verdict, Stability]]:
    verdict = yield from portion(judge_steps(analysis, estimator, rule), 0.0, 0.2)
    work = stability_steps(analysis.results(rule)[estimator])
    return verdict, (yield from portion(work, 0.2, 1.0))


def judge_step(look: Look, analysis: Analysis, method: Estimator, rule: str) -> Work[View]:
    verdict, stability = yield from judged(analysis, method.key, rule)
    results = analysis.results(rule)
    result, family = results[method.key], analysis.study.family
    draw = _residuals if family == "gaussian" else _survival if family == "cox" else _calibration
    remarks = [*misfits(result), *_accuracy(results, result), describe_stability(result, stability)]
    return View(
        [
            Note(verdict.headline, tone="finding"),
            say(
                f"{method.label}. "
                + "\n".join(
                    [verdict.evidence[0], " ".join([*verdict.evidence[1:], *verdict.doubts])]
                )
            ),
            *standing(look),
            draw(result, method),
            _stability(result, stability, method),
            say(" ".join(remarks)),
            estimator_table(results, method),
        ],
        facts={
            "study": analysis.study,
            "results": results,
            "verdict": verdict,
            "stability": stability,
        },
    )


def _accuracy(results: dict[str, Result], result: Result) -> list[str]:
    study = result.design.study
    if not study.classes:
        return []
    own, base = (
        score(study, MEASURES[study.family][-1], each.predictions) or 0.0
        for each in (result, results["none"])
    )
    return [
        f"Its likeliest class is right for {own:.1%} of the rows, and the commonest for {base:.1%}."
    ]


def _residuals(result: Result, method: Estimator) -> Chart:
    predicted, observed = paired(result)
    misses = [a - b for a, b in zip(observed, predicted, strict=True)]
    stride, bins = ceil(len(misses) / MOST_POINTS), calibration(result)
    marks: list[Mark] = [
        Rule(y=0, color="grey", dashed=True),
        Points(predicted[::stride], misses[::stride], color=method.color, opacity=0.6, size=2.5),
    ]
    if len(bins) > 2:
        means = [each.observed.value - each.predicted for each in bins]
        marks.append(
            Line(
                [each.predicted for each in bins], means, label="mean", label_at=bins[-1].predicted
            )
        )
    x = Axis.around(f"Predicted {result.design.study.outcome.name}", predicted)
    title = TITLE + (f" (1 in {stride} drawn)" if stride > 1 else "")
    y = Axis.around("Actual − predicted", [0], misses)
    return Chart(x, y, marks, title=title, width="half", height=220)


def _calibration(result: Result, method: Estimator) -> Chart:
    study, bins = result.design.study, calibration(result)
    at, seen = [each.predicted for each in bins], [each.observed for each in bins]
    low, high = [max(each.low, 0) for each in seen], [each.high for each in seen]
    labels = {
        "binomial": (f"Predicted chance of {study.outcome.describe()}", "Share observed"),
        "multinomial": ("Chance given to the likeliest class", "Share right"),
        "poisson": (f"Predicted {study.outcome.name}", "Mean observed"),
    }[study.family]
    top = Axis.around("", [0], at, high).high
    x, y = (Axis(words, 0, min(top, 1) if study.classes else top) for words in labels)
    marks: list[Mark] = [
        Line(x.ends, x.ends, color="grey", dashed=True, guide=True),
        Segments(at, low, at, [min(end, y.high) for end in high], color=method.color, weight=1),
        Points(at, [each.value for each in seen], color=method.color),
    ]
    return Chart(x, y, marks, title=f"{TITLE}: calibration", width="half", height=220)


def _survival(result: Result, _: Estimator) -> Chart:
    groups, marks = survival_by_risk(result), []
    for (name, color), each in zip(RISKS[len(groups)], groups, strict=True):
        marks.append(Line(each.times, each.observed, label=name, color=color, steps=True))
        marks.append(Line(each.times, each.predicted, key=name, color=color, dashed=True, weight=1))
    x = Axis.around(result.design.study.outcome.name, *(each.times for each in groups))
    title = f"{TITLE}: observed, and predicted (dashed)"
    y = Axis("Share without the event", 0, 1)
    return Chart(x, y, marks, title=title, width="half", height=220, labels="key")


def _leading(result: Result, stability: Stability) -> list[int]:
    """Those in the model, and then those that other rows would most often have brought in."""
    kept = result.ranking[: min(len(result.fit.active), NAMED)]
    others = sorted(set(result.ranking) - set(kept), key=lambda j: (-stability.shares[j], j))
    return [*kept, *others][:NAMED]


def _stability(result: Result, stability: Stability, method: Estimator) -> Bars:
    named, names, active = _leading(result, stability), result.design.names, set(result.fit.active)
    return Bars(
        [names[j] + ("" if j in active else " (dropped)") for j in named],
        [Series(method.label, [100 * stability.shares[j] for j in named], method.color)],
        Axis("Halves that keep it, with its sign (%)", 0, 100),
        decimals=0,
        title="Stability",
        width="half",
    )


def describe_stability(result: Result, stability: Stability) -> str:
    kept = result.ranking[: len(result.fit.active)]
    if not kept or not stability.halves:
        return (
            "The model keeps no feature." if stability.halves else "The rows are too few to halve."
        )
    firm = [result.design.names[j] for j in kept if stability.shares[j] >= FIRM]
    text = (
        f"Of the {len(kept):,} columns kept in training, {len(firm):,} came back in at least "
        f"{FIRM:.0%} of {stability.halves} fits to half of those rows"
    )
    return f"{text}: {some(firm)}." if 0 < len(firm) < len(kept) else f"{text}."


def estimator_table(results: dict[str, Result], method: Estimator) -> Table:
    study = results["none"].design.study
    first, *others = MEASURES[study.family][:2]
    names = {key: each.label for key, each in ESTIMATORS.items()}
    names |= {"none": "No features", "ols": "No penalty"}
    decimals = max(0, 3 - floor(log10(results["none"].cv_error or 1)))
    rows = []
    for key, result in results.items():
        scores = [score(study, each, result.predictions) for each in (first, *others)]
        cells = [
            _fixed(result.cv_error, decimals),
            _fixed(scores[0], 3 if first.higher_is_better else decimals),
            *(_fixed(value, 3) for value in scores[1:]),
            f"{len(result.fit.active):,}",
        ]
        rows.append([names[key], *(cells if result.has_answer else [None] * len(cells))])
    headings = ["CV", "Held-out"]
    headings += [each.name[0].upper() + each.name[1:] for each in others]
    title = f"Each estimator's {cv_measure(study)}"
    if study.family == "cox":
        title += f" in CV, and held-out {first.name}"
    return Table(
        ["Estimator", *headings, "Kept"],
        rows,
        colors={each.label: each.color for each in ESTIMATORS.values()},
        strong=[method.label],
        muted=[names["none"]],
        title=title + (", from a random sample" if study.sampled_from else ""),
    )


def _fixed(value: float | None, decimals: int) -> str | None:
    if value is None:
        return None
    return f"{value:z,.{decimals}f}" if decimals < 8 and abs(value) < 1e7 else number(value, 4)
