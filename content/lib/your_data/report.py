"""The analysis on one page, to print or to send. It asks nothing of any host."""

from collections.abc import Iterable, Sequence

from lib.estimators import Estimator
from lib.your_data.account import describe_reading, use_of
from lib.your_data.fitting import effect_name, effects
from lib.your_data.judging import describe_stability, estimator_table
from pycore.analysis import (
    FEATURE_USES,
    Look,
    Model,
    Result,
    Stability,
    Verdict,
    describe_plan,
    misfits,
    some,
)
from pycore.sim import number

NAMED = 10
MOST_REMARKS = 6
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

STYLE = """\
@page { margin: 14mm }
body { max-width: 46rem; margin: 1.5rem auto; padding: 0 1rem; color: #222; background: #fff;
  font: 10pt/1.35 system-ui, sans-serif; overflow-wrap: anywhere }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 9pt } }
h1 { margin: 0; font: 600 1.7em/1.2 Georgia, serif }
h2 { margin: 0.9em 0 0.2em; font-size: 1.05em }
p, ul { margin: 0.3em 0 }
table { width: 100%; margin: 0.4em 0; border-collapse: collapse }
th, td { padding: 0.1em 0.4em; border-bottom: 1px solid #ddd; text-align: right }
th:first-child { text-align: left }
tbody th { font-weight: normal }
i { display: block; height: 0.7em; background: #b45309; print-color-adjust: exact }"""


def _tag(name: str, *texts: str) -> str:
    return "".join(f"<{name}>{text.translate(_ESCAPES)}</{name}>" for text in texts if text)


def _table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], bars: Sequence[float] = ()
) -> str:
    body = ""
    for k, (first, *cells) in enumerate(rows):
        bar = f'<td width="20%"><i style="width:{bars[k]:.0%}"></i></td>' if bars else ""
        figures = _tag("td", *("–" if cell is None else str(cell) for cell in cells))
        body += f"<tr>{_tag('th', str(first))}{figures}{bar}</tr>"
    return f"<table><thead><tr>{_tag('th', *headings)}</tr></thead><tbody>{body}</tbody></table>"


def _coefficients(model: Model, stability: Stability) -> str:
    fit, names, per_sd = model.fit, model.design.names, effects(model.fit)
    shares = dict(zip(model.judged.design.names, stability.shares, strict=True))
    leading = sorted(fit.active, key=lambda j: -abs(per_sd[j]))[:NAMED]
    rows = [
        [
            names[j],
            None if fit.family == "multinomial" else number(fit.coef[j]),
            f"{shares[names[j]]:.0%}" if names[j] in shares else None,
            number(per_sd[j]),
        ]
        for j in leading
    ]
    bars = [abs(per_sd[j] / per_sd[leading[0]]) for j in leading]
    headings = ["Column", "Per unit", "Halves that keep it", effect_name(model.judged), "Its size"]
    return _table(headings, rows, bars) if rows else ""


def report(
    look: Look,
    results: dict[str, Result],
    method: Estimator,
    verdict: Verdict,
    stability: Stability,
    model: Model,
    filename: str,
) -> str:
    result, setup = results[method.key], look.setup
    study, scores = result.design.study, estimator_table(results, method)
    title = f"Predicting {study.outcome.name}" + (f", from {filename}" if filename else "")
    others = [
        f"{n} ({use_of(setup, n)})" for n, use in setup.uses.items() if use not in FEATURE_USES
    ]
    cautions = [f"Caution. {each}" for each in look.cautions if each.spoils]
    remarks = [each.text for each in look.cautions if not each.spoils and each.topic != "guess"]
    gaps = "Gaps in features are filled in from the training rows." * (setup.choices.gaps == "fill")
    refit = (
        f"{method.label} at α = {number(model.fit.alpha)}, refitted to all {model.fit.n:,} usable "
        f"rows, keeps {len(model.fit.active):,} of {len(model.design.terms):,} columns. Its "
        "coefficients are shrunken, and describe prediction, not cause."
    )
    return f"""\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
{_tag("title", title)}
<style>
{STYLE}
</style>
{_tag("h1", title)}
<h2>Verdict</h2>
<p>{_tag("b", verdict.headline)}</p>
{_tag("p", " ".join([f"{method.label}.", *verdict.evidence, *verdict.doubts, *misfits(result)]))}
{_table(scores.columns, scores.rows)}
<ul>{_tag("li", *cautions, *remarks[: max(MOST_REMARKS - len(cautions), 0)])}</ul>
<h2>The model</h2>
{_tag("p", f"{refit} {describe_stability(result, stability)}")}
{_coefficients(model, stability)}
<h2>Data and method</h2>
{_tag("p", f"{describe_reading(study.table, study, filename)} {gaps}")}
{_tag("p", f"Not features: {some(others, 8)}." if others else "")}
{_tag("p", f"{describe_plan(study)} The seed is {setup.choices.seed}.")}
"""
