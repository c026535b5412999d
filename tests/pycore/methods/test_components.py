"""PCR, PLS and ridge's leave-one-out errors, against scikit-learn and against refitting."""

import numpy as np
import pytest
from designs import DESIGNS, awkward, ordinary, standardized
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, RidgeCV

import pycore

SHAPES = [(40, 7), (9, 25), (8, 7)]


@pytest.mark.parametrize(("n", "p"), SHAPES)
@pytest.mark.parametrize("standardize", [True, False])
def test_against_sklearn(n, p, standardize):
    X, y = ordinary(n, p)
    Z, scales = (standardized(X), X.std(0)) if standardize else (X, 1)
    pcr, pls = (path(X, y, standardize=standardize) for path in (pycore.pcr_path, pycore.pls_path))
    assert len(pcr) == len(pls) == min(n - 1, p) + 1
    for k in range(1, len(pcr)):
        axes = PCA(k, svd_solver="full").fit(Z).components_
        assert pcr[k].coef == pytest.approx(
            LinearRegression().fit(Z @ axes.T, y).coef_ @ axes / scales
        )
        assert np.array(pcr[k].directions) == pytest.approx(axes, abs=1e-8)
        peer = PLSRegression(k, scale=False).fit(Z, y)
        assert pls[k].coef == pytest.approx(peer.coef_.ravel() / scales)
        assert pls[k].predict(X) == pytest.approx(peer.predict(Z).ravel())


@pytest.mark.parametrize("kind", DESIGNS)
@pytest.mark.parametrize("trace", [pycore.pcr_path, pycore.pls_path])
def test_every_component_together_is_least_squares(kind, trace):
    for n, p, seed in [(30, 10, 0), (30, 10, 1), (10, 20, 2), (10, 20, 3)]:
        X, y = awkward(kind, n, p, seed)
        path, full = trace(X, y), pycore.fit(X, y, 0)
        assert path.converged
        assert path[-1].rss == pytest.approx(full.rss, abs=1e-4 * path[0].rss)
        if kind not in ("near copies", "powers"):
            assert path[-1].coef == pytest.approx(full.coef, abs=1e-8)


def test_unscaled_columns_of_very_different_sizes_keep_their_digits():
    X, y = ordinary()
    X = X * 10.0 ** np.array([9, -9, 0, 5, -4, 2])
    for method in (pycore.pcr, pycore.pls):
        fit = method(X, y, 6, standardize=False)
        assert fit.coef == pytest.approx(pycore.fit(X, y, 0).coef, rel=1e-7, abs=0)


def test_counts_of_components():
    X, y = ordinary(5, 8)
    assert pycore.pcr(X, y, 0).predict(X) == pytest.approx([y.mean()] * 5)
    assert "rank 4" in pycore.pls(X, y, 7).notes[0]
    for count, words in [(9, "only 8 columns"), (-1, "whole number"), (1.5, "whole number")]:
        with pytest.raises(pycore.InputError, match=words):
            pycore.pcr(X, y, count)
    square = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    assert "arbitrary" in pycore.pcr(square, [1, 2, 3, 5], 1).notes[0]


def refitted_errors(Z, y, alpha, intercept=True):
    n, errors = len(y), []
    for i in range(n):
        rest = np.arange(n) != i
        fit = pycore.fit(
            Z[rest], y[rest], alpha * n / (n - 1), 0, standardize=False, intercept=intercept
        )
        errors.append(y[i] - fit.predict(Z[[i]])[0])
    return errors


@pytest.mark.parametrize(("n", "p"), [(15, 4), (9, 25), (8, 7)])
@pytest.mark.parametrize("intercept", [True, False])
def test_leave_one_out_equals_refitting(n, p, intercept):
    X, y = ordinary(n, p)
    found = pycore.leave_one_out(X, y, [3, 0.01, 1e-13, 0], False, intercept=intercept)
    for alpha, errors in zip(found.alphas, found.residuals, strict=True):
        assert errors == pytest.approx(refitted_errors(X, y, alpha, intercept), rel=1e-7)


@pytest.mark.parametrize("kind", sorted(set(DESIGNS) - {"near copies", "powers"}))
def test_leave_one_out_with_a_row_that_only_its_own_feature_can_fit(kind):
    X, y = awkward(kind, 14, 5, 1)
    X = np.c_[X, np.arange(len(y)) == 3]
    found = pycore.leave_one_out(X, y, [0.1, 1e-12, 0])
    assert found.leverages[-1][3] == 1
    for alpha, errors in zip(found.alphas, found.residuals, strict=True):
        assert errors == pytest.approx(refitted_errors(standardized(X), y, alpha), abs=1e-6)


@pytest.mark.parametrize(("n", "p"), SHAPES)
def test_leverages_and_gcv_come_from_the_hat_matrix(n, p):
    X, y = ordinary(n, p)
    Z, found = standardized(X), pycore.leave_one_out(X, y)
    peer = RidgeCV(n * np.array(found.alphas), store_cv_results=True).fit(Z, y)
    assert found.mean == pytest.approx(peer.cv_results_.mean(0))
    assert n * found.alpha_min == pytest.approx(peer.alpha_)
    assert found.dfs == pytest.approx(found.path.dfs)
    for k in (0, 50, 99):
        hat = 1 / n + Z @ np.linalg.solve(Z.T @ Z + n * found.alphas[k] * np.eye(p), Z.T)
        assert found.leverages[k] == pytest.approx(hat.diagonal())
        assert found.gcv[k] == pytest.approx(
            np.mean((y - hat @ y) ** 2) / (1 - hat.trace() / n) ** 2
        )


@pytest.mark.parametrize("trace", [pycore.pcr_path, pycore.pls_path])
@pytest.mark.parametrize("factor", [1, 3.7])
def test_a_copy_of_a_huge_column_does_not_swamp_the_rest(trace, factor):
    for seed in range(5):
        X, y = ordinary(30, 4, seed)
        X[:, 0] *= 1e16
        copied = np.c_[X, factor * X[:, 0]]
        path, plain = (trace(rows, y, standardize=False) for rows in (copied, X))
        assert path.converged
        for fit, expected in zip(path, plain, strict=True):
            assert fit.predict(copied) == pytest.approx(expected.predict(X))
