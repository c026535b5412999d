"""Ill-conditioned designs, separated classes, offsets and many rows."""

from fractions import Fraction

import numpy as np
import pytest
from designs import awkward, breach, ordinary, standardized
from scipy.optimize import linprog

import pycore
from pycore.families import likelihood
from pycore.problem import problem, sample, summary

pytestmark = pytest.mark.filterwarnings("ignore::pycore.FitWarning")


def exact_least_squares(X, y):
    """The intercept and coefficients, from the normal equations in rational arithmetic."""
    rows = [[Fraction(v) for v in (1, *row, value)] for row, value in zip(X, y, strict=True)]
    size = len(rows[0]) - 1
    system = [[sum(r[i] * r[j] for r in rows) for j in range(size + 1)] for i in range(size)]
    for i in range(size):
        pivot = [value / system[i][i] for value in system[i]]
        system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [float(row[-1]) for row in system]


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    ("start", "stop", "degree"), [(-8.8, -3.1, 10), (0, 20, 5), (1990, 2020, 5), (0, 1, 14)]
)
def test_high_powers_keep_their_digits(start, stop, degree, standardize, monkeypatch):
    X = np.linspace(start, stop, 41)[:, None] ** np.arange(1, degree + 1)
    y = np.random.default_rng(0).normal(size=41)
    expected = exact_least_squares(X.tolist(), y.tolist())
    fit = pycore.fit(X, y, 0, standardize=standardize)
    assert fit.unique and fit.converged
    np.testing.assert_allclose([fit.intercept, *fit.coef], expected, rtol=1e-13)
    path = pycore.fit_path(X, y, alphas=[1], standardize=standardize)
    cv = pycore.cross_validate(X, y, alphas=[0], standardize=standardize)
    for other in (path.at(0), cv.path.fits[0]):
        np.testing.assert_allclose([other.intercept, *other.coef], expected, rtol=1e-13)
    monkeypatch.setattr(sample, "MOST_KEPT_CELLS", 0)
    by_qr_alone = pycore.fit(X, y, 0, standardize=standardize)
    np.testing.assert_allclose(by_qr_alone.coef, expected[1:], rtol=1e-3)


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("mix", [0.5, 1])
def test_a_correlation_that_is_only_rounding_does_not_set_the_grid(family, mix):
    X, y = np.tile(ordinary(n=7)[0], (2, 1)), [0] * 7 + [1] * 7
    path = pycore.fit_path(X, y, l1_ratio=mix, family=family)
    assert path.alpha_max == 0 and path.alphas[-1] > 1e-6
    assert not np.any(path.coefs)


@pytest.mark.parametrize("power", [-170, 170])
def test_a_result_that_a_float_cannot_hold_is_refused(power):
    X, y = ordinary()
    unit = 10.0**power
    assert pycore.fit(X * unit, y * unit, 0).coef == pytest.approx(pycore.fit(X, y, 0).coef)
    with pytest.raises(pycore.InputError, match="cannot hold the coefficient"):
        pycore.fit(X / unit, y * unit, 0)
    with pytest.raises(pycore.InputError, match="cannot hold its squared errors"):
        pycore.cross_validate(X, y * unit)


def test_logistic_regression_on_high_powers_matches_an_orthogonal_basis():
    random = np.random.default_rng(1)
    x = random.uniform(-9, -3, 300)
    y = random.random(300) < 0.5 + 0.3 * np.sin(2 * x)
    bases = x[:, None] ** np.arange(1, 10), np.polynomial.legendre.legvander(x / 3 + 2, 9)[:, 1:]
    raw, orthogonal = (pycore.fit(X, y, 0, family="binomial") for X in bases)
    assert raw.converged
    assert raw.predict(bases[0]) == pytest.approx(orthogonal.predict(bases[1]), abs=1e-6)


def test_a_copy_in_other_units_with_an_offset_is_still_a_copy():
    X, y = ordinary()
    fit = pycore.fit(np.c_[X, 1.8 * X[:, 0] + 1e9], y, 0)
    assert fit.rank == 6
    assert fit.coef_std[0] == pytest.approx(fit.coef_std[-1], rel=1e-5)


def test_a_column_that_varies_only_by_rounding_is_constant():
    X, y = ordinary()
    assert pycore.fit(np.c_[X, [0.3, 0.1 + 0.2] * 30], y, 0.01, 0).coef[-1] == 0.0


@pytest.mark.parametrize("mix", [0, 0.5, 1])
@pytest.mark.parametrize("alpha", [1e-8, 1e8])
def test_unstandardized_columns_of_very_different_sizes(mix, alpha):
    X, y = ordinary()
    X = X * np.logspace(-8, 8, 6)
    fit = pycore.fit(X, y, alpha, mix, standardize=False)
    correlations = (X - X.mean(0)).T @ (y - fit.predict(X)) / len(y)
    balance = alpha * (mix * np.sign(fit.coef) + (1 - mix) * np.array(fit.coef))
    assert fit.active
    assert max(abs((correlations - balance) / X.std(0))[fit.active]) < 1e-11


def separable(X, y):
    """By linear programming: is there a line with no row on its wrong side, and some off it?"""
    margins = np.c_[np.ones(len(y)), standardized(X)] * (2 * y - 1)[:, None]
    best = linprog(-margins.sum(0), A_ub=-margins, b_ub=np.zeros(len(y)), bounds=(-1, 1))
    return -best.fun > 1e-6


@pytest.mark.parametrize("kind", ["plain", "yes or no", "indicators", "copies"])
def test_separation_is_found_exactly_when_it_is_there(kind):
    verdicts = set()
    for seed in range(1, 60, 2):
        X, y = awkward(kind, 8 + seed, 4, seed, "binomial")
        fit = pycore.fit(X, y, 0, family="binomial")
        assert fit.separated == separable(X, y) == (not fit.converged)
        assert fit.separated or breach(X, y, fit) < 1e-9
        verdicts.add(fit.separated)
    assert verdicts == {True, False}


def test_one_rare_indicator_with_one_class_is_separation():
    X, y = ordinary(n=2000, family="binomial")
    fit = pycore.fit(np.c_[X, np.arange(2000) == y.argmax()], y, 0, family="binomial")
    assert not fit.converged
    assert "separated" in fit.notes[0]


@pytest.mark.parametrize("overlap", [1e-2, 1e-6])
def test_classes_that_barely_overlap_have_a_finite_fit(overlap):
    X, y = np.array([[-3], [-1], [overlap], [-overlap], [1], [3]]), np.array([0, 0, 0, 1, 1, 1])
    fit = pycore.fit(X, y, 0, family="binomial")
    assert fit.converged
    assert breach(X, y, fit) < 1e-12


def test_a_far_outlier_on_its_own_side_changes_nothing():
    X, y = ordinary(p=1, family="binomial")
    near = pycore.fit(X, y, 0, family="binomial")
    far = pycore.fit(np.r_[X, [[1e8]]], np.r_[y, 1], 0, family="binomial")
    assert far.converged
    assert far.coef == pytest.approx(near.coef, rel=1e-6)


@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_the_least_penalty_gives_separated_classes_a_finite_fit(mix):
    X, y = awkward("plain", 30, 3, 2, "binomial")
    fit = pycore.fit(X, y, 1e-10, mix, "binomial")
    assert fit.converged
    assert breach(X, y, fit) < 1e-13


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_far_more_columns_than_rows(family, mix):
    X, y = ordinary(n=15, p=600, family=family)
    fit = pycore.fit(X, y, 0.002, mix, family)
    assert breach(X, y, fit) < 1e-9
    assert 0 < fit.df <= 14


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
def test_blocks_of_rows_give_the_same_fit(monkeypatch, family):
    X, y = awkward("indicators", 200, 0, 1)
    y = y if family == "gaussian" else np.sin(9 * y) > 0
    whole = pycore.fit(X + 1e9, y, 0, family=family)
    monkeypatch.setattr(summary, "BLOCK_ROWS", 33)
    monkeypatch.setattr(problem, "BLOCK_ROWS", 33)
    monkeypatch.setattr(likelihood, "BLOCK_ROWS", 33)
    in_blocks = pycore.fit(X + 1e9, y, 0, family=family)
    assert in_blocks.rank == whole.rank < X.shape[1]
    assert in_blocks.coef == pytest.approx(whole.coef, abs=1e-12)
