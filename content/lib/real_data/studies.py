"""The diabetes and breast cancer data."""

from collections.abc import Mapping, Sequence
from math import hypot, isclose
from typing import Any

import pycore
from data import Dataset, breast_cancer, diabetes
from lib.estimators import LASSO, OLS, RIDGE
from lib.panels import cv_marks, landmark
from lib.quantiles import median
from lib.real_data.few_patients import GRIDS, SIZES, SPLITS, measured, split
from pycore.sim import Axis, Chart, Line, Mark, Points, Rule, curve


def check_few_patients(facts: Mapping[str, Any]) -> None:
    """The sim's curves come from a loader. pycore must choose its penalties, and get its errors."""
    train, at = facts["train"], SIZES.index(facts["train"].n)
    for method, grid in GRIDS.items():
        chosen = pycore.cross_validate(
            train.X, train.y, l1_ratio=method.l1_ratio, alphas=grid
        ).alpha_min
        assert isclose(chosen, facts["fits"][method.key].alpha, rel_tol=1e-5)
    assert any(
        all(abs(errors[at] - facts[key]) < 0.05 for key, errors in each["errors"].items())
        for each in facts["splits"]
    )


def ridge_on_the_ten(n: int) -> float:
    """The median held-out RMSE of tuned ridge on the real measurements, over the sim's splits."""
    errors = []
    for seed in range(SPLITS):
        train, test = map(measured, split(n, seed))
        grid = pycore.log_grid(20, 0.002, 13)
        fit = pycore.cross_validate(train.X, train.y, l1_ratio=0, alphas=grid).fit_min
        errors.append(pycore.rmse(test.y, fit.predict(test.X)))
    return median(errors)


def medians_picture(sizes: Sequence[int], medians: Mapping[str, Sequence[float]]) -> Chart:
    lines = [Line(sizes, medians["mean"], color="grey", dashed=True, label="Guessing")]
    lines += [
        Line(sizes, medians[m.key], color=m.color, label=m.label) for m in (OLS, RIDGE, LASSO)
    ]
    lines.append(Line(sizes, medians["ten"], color=OLS.color, dashed=True, label="On the ten"))
    x = Axis("Patients", 30, 300, log=True, ticks={n: str(n) for n in (30, 65, 100, 140, 200, 300)})
    return Chart(x, Axis("Held-out RMSE", 50, 100), lines, height=240)


def correlations_picture(top: float, runner_up: float, correlation: float, b: float) -> Chart:
    x = Axis("BMI's coefficient", 0, 4)
    marks = [
        curve(lambda at: top - at, x.ends, "BMI", color=LASSO.color),
        curve(lambda at: runner_up - correlation * at, x.ends, "runner-up", color="grey"),
        Rule(x=b, color="accent", drags="b"),
        Points([b, b], [top - b, runner_up - correlation * b], color="accent", size=4),
    ]
    return Chart(x, Axis("Correlation with the residual", 41, 46), marks, labels="key", height=180)


def fit_picture(points: Sequence[tuple[float, float]]) -> Chart:
    line = Line(*zip(*points, strict=True), color=LASSO.color)
    return Chart(Axis("Position", 0, 1), Axis("Training R²", 0, 0.6), [line], height=160)


def equal_df_picture(
    dfs: Sequence[int], ridge: pycore.CrossValidation, lasso: pycore.CrossValidation
) -> Chart:
    marks: list[Mark] = []
    for method, cv in ((RIDGE, ridge), (LASSO, lasso)):
        errors = [error**0.5 for error in cv.mean]
        marks.append(
            Line(dfs, errors, color=method.color, label=method.label, dashed=method is LASSO)
        )
        marks.append(Points(dfs, errors, color=method.color, guide=True))
    x = Axis("Degrees of freedom", 1.5, 10.5, ticks={df: str(df) for df in dfs})
    return Chart(x, Axis("Cross-validated RMSE", 50, 65), marks, height=200)


def chances_picture(chances: Sequence[float], labels: Sequence[float], cut: float) -> Chart:
    random = pycore.Random(0)
    rows = [2 - label + random.uniform(-0.3, 0.3) for label in labels]
    marks: list[Mark] = [Rule(x=cut, color="accent", drags="cut")]
    marks.append(Points(chances, rows, color=LASSO.color, size=2.5, opacity=0.7))
    x = Axis(
        "Predicted probability of cancer",
        -0.02,
        1.02,
        ticks={0: "0", 0.1: "0.1", 0.5: "0.5", 1: "1"},
    )
    found = pycore.confusion(labels, chances, cut)
    title = f"Cancers missed: {found.fn}. False alarms: {found.fp}"
    return Chart(x, Axis.rows(["cancer", "benign"]), marks, title=title, height=180)


def explained(data: Dataset, feature: str) -> float:
    """The R² with which the other features predict this one."""
    others, column = (
        data.columns(name for name in data.names if name != feature),
        data.column(feature),
    )
    return pycore.r2(column, pycore.fit(others.X, column, alpha=0).predict(others.X))


def ridge_chart(path: pycore.Path, paths: dict[str, list[float]], alpha: float) -> Chart:
    """`paths` has some of the coefficients of `path`, by name."""
    alphas = path.alphas
    nearest = min(range(len(alphas)), key=lambda k: abs(alphas[k] / alpha - 1))
    lines = [
        Line(alphas, b, label=name, color="blue", dashed=name == "glucose")
        for name, b in paths.items()
    ]
    now = [b[nearest] for b in paths.values()]
    cursor = [Rule(x=alpha, color="accent", drags="alpha"), Points([alpha] * 3, now, color="blue")]
    title = f"All ten have a length of {hypot(*path.coefs_std[nearest]):.1f}"
    y = Axis("Ridge: progression per standard deviation", -12, 24)
    return Chart(
        Axis("Penalty α", 1e-4, 100, log=True), y, [*lines, *cursor], title=title, labels="left"
    )


def ten_fold(l1_ratio: float, alphas: Sequence[float] | None = None) -> pycore.CrossValidation:
    return pycore.cross_validate(
        diabetes().X, diabetes().y, l1_ratio=l1_ratio, alphas=alphas, folds=10
    )


def at_equal_df(sizes: Sequence[int]) -> tuple[pycore.CrossValidation, pycore.CrossValidation]:
    """Ridge and the lasso, scored at each of these degrees of freedom and then with no penalty."""
    ridge, lasso = (pycore.fit_path(diabetes().X, diabetes().y, l1_ratio=mix) for mix in (0, 1))
    # The lasso takes the smallest penalty that has let in only this many features.
    knots = pycore.lasso_knots(lasso).alphas
    return (
        ten_fold(0, [*(pycore.alpha_for_df(ridge, size) for size in sizes), 0]),
        ten_fold(1, [*(knots[size] * (1 + 1e-9) for size in sizes), 0]),
    )


def cancer_split() -> tuple[Dataset, Dataset, list[int]]:
    """The training samples, the held-out quarter, and that quarter's row numbers."""
    cancer = breast_cancer()
    folds = pycore.assign_folds(cancer.n, 4, 0, cancer.y)
    held = [i for i, fold in enumerate(folds) if fold == 0]
    return cancer.rows(i for i, fold in enumerate(folds) if fold), cancer.rows(held), held


def choice_chart(cv: pycore.CrossValidation) -> Chart:
    lowest = Points([cv.alpha_min], [min(cv.mean)], color="orange", names=["lowest"], named=True)
    chosen = lowest, landmark("our choice", cv.alpha_1se)
    y = Axis.around("Cross-validated log-loss", [0], map(sum, zip(cv.mean, cv.se, strict=True)))
    x = Axis("Penalty α", 0.001, 0.1, log=True)
    return Chart(x, y, [*cv_marks(cv, "orange"), *chosen], height=240)
