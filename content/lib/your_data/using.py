"""The fourth step: the model refitted to every row, its predictions, and things to take away."""

from collections.abc import Callable
from functools import partial

from lib.estimators import Estimator, say
from lib.your_data.account import reading_export
from lib.your_data.judging import judged
from lib.your_data.python_script import python_script
from lib.your_data.r_script import r_script
from lib.your_data.report import report
from lib.your_data.tidy import TIDY, tidy_table
from pycore import AmbiguousNumber, InputError, finish, portion, read_table_steps
from pycore.analysis import (
    Analysis,
    Look,
    Model,
    Predictions,
    Result,
    by_class,
    label,
    refit_steps,
)
from pycore.sim import (
    Downloads,
    Export,
    Note,
    Panel,
    Table,
    Uploaded,
    View,
    Work,
    bulky_stage,
    count,
    csv_text,
)
from pycore.table import Table as File

SHOWN = 5
MOST_COPIED = 1000  # of the second file's columns
_BY_R = "The R script repeats the tuning and the scoring."
SCRIPTS = {"cox": _BY_R, "poisson": f"{_BY_R} scikit-learn has only ridge for counts."}

refitted = bulky_stage(refit_steps)


def use_step(
    look: Look, analysis: Analysis, method: Estimator, rule: str, file: Uploaded, new: str
) -> Work[View]:
    result = analysis.results(rule)[method.key]
    model = yield from portion(refitted(result), 0.0, 0.5)
    said = (
        f"{method.label}, at the chosen α, is refitted to all "
        f"{count(len(model.design.study.training), 'usable row')}"
        f"{f' of {file.filename}' if file.filename else ''}, and keeps "
        f"{len(model.fit.active):,} of {count(len(model.design.terms), 'column')}. "
    )
    if not (new and isinstance(new, Uploaded)):
        said += "To predict, bring a second file with the same column names."
    panels: list[Panel] = [say(said.strip())]
    exports, predictions = _exports(look, analysis, method, rule, model, file.filename), None
    try:
        if new:
            table, predictions = yield from portion(_predicted(model, new), 0.5, 1.0)
            panels += _shown(
                predictions,
                is_example=not isinstance(new, Uploaded),
                has_classes=analysis.study.family == "multinomial",
            )
            exports.insert(0, Export("Predictions", "predictions.csv", _as_csv(table, predictions)))
    except InputError as error:
        panels.append(Note(f"Nothing could be predicted. {error}", tone="caution"))
    scripts = SCRIPTS.get(analysis.study.family, "Each script repeats the tuning and the scoring.")
    return View(
        [
            *panels,
            Downloads([each.label for each in exports], title="Take it away"),
            say(f"{scripts} Keep a script beside the tidy table, {TIDY}."),
        ],
        exports=exports,
        facts={"model": model, "predictions": predictions, "results": analysis.results(rule)},
    )


def _exports(
    look: Look, analysis: Analysis, method: Estimator, rule: str, model: Model, filename: str
) -> list[Export]:
    def one_page() -> str:
        verdict, stability = finish(judged(analysis, method.key, rule))
        return report(look, analysis.results(rule), method, verdict, stability, model, filename)

    scripts = {
        "scikit-learn script": ("analysis.py", python_script),
        "R script": ("analysis.R", r_script),
    }
    if analysis.study.family == "cox":  # scikit-learn has no such model.
        del scripts["scikit-learn script"]
    return [
        Export("Report", "report.html", one_page),
        Export(
            "Coefficients", "coefficients.csv", lambda: _coefficients(analysis.results(rule), model)
        ),
        Export("Tidy table", TIDY, lambda: tidy_table(analysis.study)),
        *(
            Export(words, name, partial(write, analysis, rule, method.key, model))
            for words, (name, write) in scripts.items()
        ),
        reading_export(look),
    ]


@bulky_stage
def _predicted(model: Model, text: str) -> Work[tuple[File, Predictions]]:
    try:
        table = yield from portion(read_table_steps(text), 0.0, 0.7)
    except AmbiguousNumber:  # It is written as the first file was.
        has_commas = any(column.decimal == "," for column in model.design.study.table.columns)
        table = yield from portion(read_table_steps(text, "," if has_commas else "."), 0.0, 0.7)
    return table, (yield from portion(model.predict_steps(table), 0.7, 1.0))


def _shown(predictions: Predictions, *, is_example: bool, has_classes: bool) -> list[Panel]:
    lines, values, problems = predictions.lines, predictions.values, predictions.problems
    made = sum(row[0] is not None for row in values)
    title = (
        "Three new flats" if is_example else f"Predicted: {made:,} of {count(len(lines), 'row')}"
    )
    names, first = predictions.names[:4], [row[:4] for row in values[:SHOWN]]
    if has_classes:  # Every class's chance is in the download.
        names = [names[0], "Its chance"]
        first = [[row[0], row[0] and _percent(max(row[1:]))] for row in values[:SHOWN]]
    rows = [[str(line), *row] for line, row in zip(lines, first, strict=False)]
    panels: list[Panel] = [Table(["Line", *names], rows, title=title)]
    # Rows that got no prediction are named first.
    unmade = {line for line, row in zip(lines, values, strict=True) if row[0] is None}
    worst = sorted(problems, key=lambda line: line not in unmade)
    said = [f"Line {line}: {_first_of(problems[line])}." for line in worst[:SHOWN]]
    if len(problems) > SHOWN:
        said.append(
            f"The download names the problems in {count(len(problems) - SHOWN, 'more row')}."
        )
    if said := predictions.notes + said:
        panels.append(Note(" ".join(said), tone="caution" if unmade else "remark"))
    return panels


def _first_of(problems: list[str]) -> str:
    others = f"; and {len(problems) - 2:,} more" if len(problems) > 2 else ""
    return "; ".join(problems[:2]) + others


def _percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _as_csv(table: File, predictions: Predictions) -> Callable[[], str]:
    """Beside the file's own columns, by which the reader knows each row."""

    def text() -> str:
        leading = table.columns[:MOST_COPIED]
        rows = (
            [
                line,
                *(_plain(column.values[i]) for column in leading),
                *row,
                "; ".join(predictions.problems.get(line, ())),
            ]
            for i, (line, row) in enumerate(zip(table.lines, predictions.values, strict=True))
        )
        names = [column.name for column in leading]
        return csv_text(["Line", *names, *predictions.names, "Problems"], rows)

    return text


def _plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _coefficients(results: dict[str, Result], model: Model) -> str:
    fits = [("all", model.design, model.fit)]
    for key, result in results.items():
        if key != "none" and result.has_answer:
            fits.append(
                (
                    "a random sample" if result.design.study.sampled_from else "training",
                    result.design,
                    result.fit,
                )
            )
    rows = []
    for fitted, design, fit in fits:
        name = (
            "No penalty"
            if not fit.alpha
            else {0.0: "Ridge", 1.0: "Lasso"}.get(fit.l1_ratio, "Elastic net")
        )
        classes = design.study.classes if fit.family == "multinomial" else [None]
        levels = by_class([fit.intercept])[0] if len(classes) > 1 else [fit.intercept]
        for own, level, coef, per_sd in zip(
            classes, levels, by_class(fit.coef), by_class(fit.coef_std), strict=True
        ):
            start = [
                name,
                fitted,
                fit.n,
                fit.alpha,
                fit.l1_ratio,
                own if own is None else label(own),
            ]
            if fit.family != "cox":
                rows.append([*start, "(intercept)", level, None])
            rows += ([*start, *term] for term in zip(design.names, coef, per_sd, strict=True))
    headings = ["Estimator", "Fitted to", "Rows", "Alpha", "L1 ratio", "Class", "Term"]
    return csv_text([*headings, "Coefficient", "Per sd"], rows)
