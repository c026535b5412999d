"""What pycore accepts, and the words with which it refuses the rest."""

import doctest
import re
import subprocess
import sys
from dataclasses import replace
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from designs import ordinary
from support.books import REPOSITORY

import pycore
from pycore import cross_validate, fit, fit_path

X, Y, LABELS = [[1, 2], [2, 1], [3, 5], [4, 3]], [1, 3, 2, 5], [0, 0, 1, 1]
WIDE = [[1, 2, 4], [2, 1, 0], [3, 5, 1]]


def classify(y, alpha=0.1):
    return fit(X, y, alpha, family="binomial")


def weigh(weights):
    return fit(X, Y, weights=weights)


REFUSALS = {
    "missing value (NaN) at row 3, column 1": lambda: fit([*X[:3], [1, nan]], Y),
    "missing value (None) at row 3, column 0": lambda: fit([*X[:3], [None, 1]], Y),
    "y has an infinite value at row 2": lambda: fit(X, [1, 2, -inf, 3]),
    "not a number ('b') at row 1, column 'kind'": lambda: fit(
        pd.DataFrame({"x": Y, "kind": [1, "b", 2, 3]}), Y
    ),
    "missing value (<NA>) at row 1": lambda: fit(X, [1, pd.NA, 2, 3]),
    "too large": lambda: fit(X, [1e308] * 4),
    "ragged: row 3 has 1 values, but row 0 has 2": lambda: fit([*X[:3], [1]], Y),
    "it has no rows": lambda: fit([], []),
    "it has no columns": lambda: fit([[]] * 4, Y),
    "y is empty": lambda: fit(X, []),
    "For one feature, write [[x] for x in X]": lambda: fit(np.array(Y), Y),
    "For one row, write [X]": lambda: fit(X, Y).predict(X[0]),
    "Row 1 of X must be a sequence, not int": lambda: fit([[1], 2, 3, 4], Y),
    "negative value (-1) at row 1 (counting from 0). A weight": lambda: weigh([1, -1, 1, 1]),
    "(NaN) at row 2 (counting from 0). Give each row a finite": lambda: weigh([1, 1, nan, 1]),
    "all zero. Give some row a positive weight": lambda: weigh([0] * 4),
    "weights has 2. Give one weight for each row": lambda: weigh([1, 2]),
    "class 1 has a weight of zero": lambda: fit(X, LABELS, family="binomial", weights=[1, 1, 0, 0]),
    "fold 1 has a weight of zero": lambda: cross_validate(X, Y, folds=LABELS, weights=[1, 1, 0, 0]),
    "need whole weights": lambda: pycore.standard_errors(fit(X, Y, 0, weights=[0.5, 1, 1, 1])),
    "penalty_factors has 1 values": lambda: fit(X, Y, penalty_factors=[1]),
    "Use 0 to leave a feature unpenalized": lambda: fit(X, Y, penalty_factors=[1, -1]),
    "by name, but X has no names": lambda: fit(X, Y, penalty_factors={"a": 1, "b": 0}),
    "X must be a sequence, not set": lambda: fit({1, 2}, Y),
    "X has 4 rows, but y has 3": lambda: fit(X, Y[:3]),
    "alpha cannot be negative": lambda: fit(X, Y, -1),
    "alpha must be a finite number, not nan": lambda: fit_path(X, Y).at(nan),
    "alphas[1] cannot be negative": lambda: fit_path(X, Y, alphas=[1, -1]),
    "alphas is empty": lambda: fit_path(X, Y, alphas=[]),
    "l1_ratio must be between 0 and 1": lambda: fit(X, Y, l1_ratio=1.5),
    "'cox', not 'gamma'": lambda: fit(X, Y, family="gamma"),
    "one class only: 'a'": lambda: classify(["a"] * 4),
    "comes 2 at row 3": lambda: classify([0, 1, 0, 2]),
    "missing or infinite value (nan) at row 2": lambda: classify(["a", "b", nan, "a"]),
    "not int and str": lambda: classify([0, "b", 0, "b"]),
    "more folds (5) than rows (4)": lambda: cross_validate(X, Y),
    "folds must be a whole number, at least 2": lambda: cross_validate(X, Y, folds=1),
    "X has 4 rows, but folds has 2": lambda: cross_validate(X, Y, folds=[0, 1]),
    "every row in one fold": lambda: cross_validate(X, Y, folds=[0] * 4),
    "seed must be a whole number": lambda: cross_validate(X, Y, folds=2, seed=0.5),
    "X has 3 columns, but the fitted rows had 2": lambda: fit(X, Y).predict(WIDE),
    "y has 4 rows, but scores has 1": lambda: pycore.roc_auc(LABELS, [0.5]),
    "they select features": lambda: pycore.standard_errors(fit(X, Y)),
    "the same rows chose": lambda: pycore.standard_errors(pycore.refit(fit(X, Y))),
    "have rank 2 only": lambda: pycore.standard_errors(fit(WIDE, Y[:3], 0)),
    "the noise is unknown": lambda: pycore.standard_errors(fit(X[:3], Y[:3], 0)),
    "classes are separated": lambda: pycore.standard_errors(classify(LABELS, 0)),
    "the fit is exact": lambda: pycore.information_criteria(fit_path(X, [7] * 4)),
    "Only the Gaussian lasso": lambda: pycore.lasso_knots(fit_path(X, Y, l1_ratio=0.5)),
    "cannot exceed the rank": lambda: pycore.alpha_for_df(fit_path(X, Y, l1_ratio=0), 3),
    "C does not set the penalty of Ridge": lambda: pycore.from_sklearn("Ridge", 9, C=1),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_refusal(words):
    with pytest.raises(ValueError, match=re.escape(words)) as caught:
        REFUSALS[words]()
    assert caught.type is pycore.InputError


@pytest.mark.parametrize(
    ("rows", "target"),
    [
        (np.array(X), np.array(Y)),
        (np.array(X, dtype=np.float32), np.array(Y)[:, None]),
        (list(np.array(X)), list(np.array(Y))),
        (pd.DataFrame(X, index=[9, 2, 5, 0]), pd.Series(Y, index=[9, 2, 5, 0])),
        (pd.DataFrame(X, dtype="Int64"), pd.DataFrame({"y": Y})),
        (tuple(map(tuple, X)), tuple(Y)),
    ],
)
def test_any_table_gives_the_same_plain_floats(rows, target):
    found = fit(rows, target, np.float64(0.1))
    assert found.coef == fit(X, Y).coef
    assert {type(value) for value in [*found.coef, *found.predict(rows)]} == {float}


@pytest.mark.parametrize("classes", [("no", "yes"), (False, True), (-1, 1), (1.0, 2.0)])
@pytest.mark.parametrize("holder", [list, np.array, pd.Series, pd.Categorical])
def test_any_two_labels(classes, holder):
    labels = holder([classes[label] for label in LABELS])
    found = classify(labels)
    assert (found.coef, found.classes) == (classify(LABELS).coef, list(classes))
    assert pycore.roc_auc(labels, found.predict(X)) == 1


def test_a_data_frame_is_matched_by_name():
    frame = pd.DataFrame(X, columns=["a", "b"])
    found = fit(frame, Y)
    assert found.predict(frame[["b", "a"]]) == found.predict(X)
    with pytest.raises(pycore.InputError, match="lacks the column 'b'"):
        found.predict(frame.rename(columns={"b": "c"}))


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize(("alpha", "mix"), [(0, 1), (0.1, 0), (0.1, 0.5), (0.1, 1)])
def test_nothing_but_constant_columns_predicts_the_mean(family, alpha, mix):
    found = fit([[3, 0, 1, 1, 2]] * 4, [0, 1, 1, 1], alpha, mix, family)
    assert found.predict([[9] * 5]) == pytest.approx([0.75])
    assert (found.coef, found.df, found.converged) == ([0] * 5, 0, True)


def test_the_evidence_is_measured_and_not_assumed():
    good = fit(*ordinary())
    weights = [1.0001 * weight for weight in good.solution.weights]
    bad = replace(good, solution=good.solution._replace(weights=weights))
    assert good.violation < 1e-14 and bad.violation > 1e-6
    assert good.converged and not bad.converged


def test_modules_load_lazily_and_only_from_the_standard_library():
    code = """if True:
        import sys
        before = set(sys.modules)
        import pycore
        assert [name for name in sys.modules if name.startswith("pycore.")] == []
        from pycore import *
        print(*(set(sys.modules) - before))"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"pycore"}
    assert not loaded & {"pycore.sim", "pycore.browser", "statistics", "decimal", "fractions"}


def test_the_reference_is_complete():
    text = (REPOSITORY / "docs" / "pycore.md").read_text(encoding="utf-8")
    assert [name for name in pycore.__all__ if not re.search(rf"\b{name}\b", text)] == []


@pytest.mark.parametrize("page", ["pycore.md", "analysis.md"])
def test_the_docs_examples_run(page):
    text = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, page, "", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed
