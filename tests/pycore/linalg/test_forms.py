"""Lists and NumPy arrays give the same answers, as plain floats."""

import math
import subprocess
import sys

import numpy as np
import pytest
from designs import awkward, ordinary

import pycore
from pycore.linalg import forms


def leaves(value):
    return [x for item in value for x in leaves(item)] if isinstance(value, list) else [value]


def everything(X, y, mix, family, **options):
    cv = pycore.cross_validate(
        X, y, l1_ratio=mix, alphas=[0.3, 0.03, 0.003], folds=2, family=family, **options
    )
    fit = cv.path.at(0.01)
    found = [cv.mean, cv.path.coefs, cv.path.intercepts, cv.path.dfs, fit.predict(X), fit.objective]
    found += [fit.violation, pycore.budget_for_alpha(cv.path, 0.1), pycore.standardize(X)]
    if not mix:
        found += [pycore.standard_errors(fit).coef, pycore.spectrum(X).singular_values]
    return leaves(found), type(fit.problem.columns)


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize(
    ("n", "p", "mix", "options"),
    [
        *[(n, p, mix, {}) for n, p in [(90, 7), (20, 45)] for mix in (0, 0.5, 1)],
        (160, 80, 0.3, {}),
        (40, 4, 0, {"weights": [1, 2] * 20, "penalty_factors": [0, 1, 2, 3], "intercept": False}),
    ],
)
def test_the_two_forms_agree(monkeypatch, family, n, p, mix, options):
    X, y = ordinary(n, p, family=family)
    monkeypatch.setattr(forms, "LARGE", math.inf)
    pure, kind = everything(X, y, mix, family, **options)
    assert kind is list
    monkeypatch.setattr(forms, "LARGE", 0)
    found, kind = everything(X, y, mix, family, **options)
    assert kind is np.ndarray
    np.testing.assert_allclose(found, pure, rtol=1e-9, atol=1e-9)
    assert set(map(type, found)) == {float}


@pytest.mark.parametrize("kind", ["copies", "indicators", "yes or no"])
def test_a_lasso_with_many_answers_gives_the_same_one(monkeypatch, kind):
    for seed in range(1, 20, 2):
        X, y = awkward(kind, 30, 12, seed)
        paths = []
        for large in (0, math.inf):
            monkeypatch.setattr(forms, "LARGE", large)
            paths.append(pycore.fit_path(X, y).coefs_std)
        np.testing.assert_allclose(*paths, atol=1e-9)


def test_a_long_lasso_path_with_many_exits_agrees(monkeypatch):
    X, y = ordinary(100, 140)
    monkeypatch.setattr(forms, "LARGE", 0)
    found = pycore.fit_path(X, y, alphas=[1e-2, 1e-4]).coefs_std
    monkeypatch.setattr(forms, "LARGE", math.inf)
    np.testing.assert_allclose(
        found, pycore.fit_path(X, y, alphas=[1e-2, 1e-4]).coefs_std, atol=1e-9
    )


@pytest.mark.parametrize(
    ("spoilt", "words"), [(np.nan, "NaN"), (None, "None"), ("a", "not a number"), (1e308, "large")]
)
def test_a_large_table_is_checked_like_a_small_one(spoilt, words):
    X, y = ordinary(2000, 20)
    rows = X.tolist()
    rows[7][3] = spoilt
    with pytest.raises(pycore.InputError, match=words):
        pycore.fit(rows, y)
    with pytest.raises(pycore.InputError, match="missing value"):
        pycore.fit(np.ma.masked_greater(X, 20), y)


def test_numpy_is_used_only_for_a_large_problem_and_only_if_it_is_there():
    code = """if True:
        import sys
        import pycore
        random = pycore.Random(0)
        X, y = [random.normals(20) for _ in range(2000)], random.normals(2000)
        pycore.cross_validate(X[:600], y[:600])
        assert "numpy" not in sys.modules
        sys.modules["numpy"] = None
        assert type(pycore.fit(X, y).problem.columns) is list
        del sys.modules["numpy"]
        assert type(pycore.fit(X, y).problem.columns).__name__ == "ndarray"
    """
    subprocess.run([sys.executable, "-c", code], check=True)
