"""The concave, group and fused penalties, against their conditions and against other methods."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from designs import DESIGNS, awkward, ordinary, standardized
from scipy.optimize import lsq_linear

import pycore

SHAPES = [(30, 10, 0), (30, 10, 1), (10, 20, 2), (10, 20, 3)]


def concave(kind, t, alpha, gamma):
    """The penalty at sizes t, and its slope, as the papers give them."""
    t = np.minimum(t, gamma * alpha)
    if kind == "mcp":
        return alpha * t - t * t / (2 * gamma), alpha - t / gamma
    middle = (2 * gamma * alpha * t - t * t - alpha**2) / (2 * (gamma - 1))
    return np.where(t <= alpha, alpha * t, middle), np.minimum(
        alpha, (gamma * alpha - t) / (gamma - 1)
    )


def correlations_of(X, y, fit):
    return standardized(X).T @ (y - fit.predict(X)) / len(y)


def allowance(y, fit):
    return 1e-9 * y.std() + 1e-13 * np.abs(fit.coef_std).sum()


@pytest.mark.slow
@pytest.mark.parametrize("kind", DESIGNS)
@pytest.mark.parametrize("penalty", ["mcp", "scad"])
def test_concave_paths_are_stationary(kind, penalty):
    for n, p, seed in SHAPES:
        X, y = awkward(kind, n, p, seed)
        path = pycore.concave_path(X, y, penalty)
        assert path.converged
        assert not path[0].active
        assert path[1].active
        for fit in path[::11]:
            w, correlations = np.array(fit.coef_std), correlations_of(X, y, fit)
            values, slopes = concave(penalty, abs(w), fit.alpha, fit.gamma)
            breaches = np.where(
                w != 0, abs(correlations - np.sign(w) * slopes), abs(correlations) - fit.alpha
            )
            assert breaches.max() <= allowance(y, fit)
            assert fit.penalty == pytest.approx(values.sum())


@pytest.mark.parametrize(("penalty", "gamma"), [("mcp", 1.5), ("mcp", 3), ("scad", 3.7)])
@pytest.mark.parametrize("spread", [0.2, 1, 3])
def test_one_weight_reaches_the_global_minimum_even_where_it_is_not_convex(penalty, gamma, spread):
    x, grid = spread * np.array([[-1.0], [1.0]]), np.linspace(-30, 30, 60_001)
    for slope in np.linspace(-25, 25, 23) / (5 * spread):
        fit = pycore.fit_concave(x, slope * x[:, 0], 0.7, penalty, gamma, standardize=False)
        costs = (spread * (grid - slope)) ** 2 / 2 + concave(penalty, abs(grid), 0.7, gamma)[0]
        assert fit.objective == pytest.approx(costs.min(), abs=1e-5)
        if spread == 1:
            assert fit.shape.threshold(slope, 0.7) == pytest.approx(fit.coef[0])


def test_convexity_says_whether_the_start_can_matter():
    X, y = ordinary(200, 4)
    fits = [pycore.fit_concave(X, y, 0.3, gamma=9, start=s) for s in (None, [9, -9, 9, -9])]
    assert fits[0].convex
    assert fits[0].coef == pytest.approx(fits[1].coef)
    twins = np.c_[X[:, 0], X[:, 0] + 0.05 * X[:, 3]]
    first, second = (pycore.fit_concave(twins, y, 0.2, start=s) for s in ([1, 0], [0, 1]))
    assert (first.active, second.active) == ([0], [1])
    assert "local minimum" in first.notes[0]
    assert pycore.fit_concave(twins, y, 0.2).coef == pycore.concave_path(twins, y).at(0.2).coef


def test_both_penalties_have_the_lasso_as_a_limit():
    X, y = ordinary()
    lasso = pycore.fit(X, y, 0.3)
    for fit in (pycore.fit_concave(X, y, 0.3, gamma=1e12), pycore.group_lasso(X, y, range(6), 0.3)):
        assert fit.coef == pytest.approx(lasso.coef)
        assert fit.active == lasso.active


@pytest.mark.parametrize(
    ("penalty", "gamma", "words"),
    [("mcp", 1, "above 1"), ("scad", 2, "above 2"), ("lasso", 3, "one of")],
)
def test_bad_shapes(penalty, gamma, words):
    with pytest.raises(pycore.InputError, match=words):
        pycore.fit_concave(*ordinary(), 0.1, penalty, gamma)


@pytest.mark.slow
@pytest.mark.parametrize("kind", DESIGNS)
def test_group_paths_meet_their_conditions(kind):
    for n, p, seed in SHAPES:
        X, y = awkward(kind, n, p, seed)
        labels = np.random.default_rng(seed).integers(0, 6, X.shape[1])
        path = pycore.group_lasso_path(X, y, labels)
        assert path.converged
        assert not path[0].active
        assert path[1].active
        for fit in [*path[::11], pycore.group_lasso(X, y, labels, path.alphas[80])]:
            w, correlations = np.array(fit.coef_std), correlations_of(X, y, fit)
            for group in (labels == label for label in set(labels)):
                held, length = fit.alpha * np.sqrt(group.sum()), np.linalg.norm(w[group])
                miss = correlations[group] - held * w[group] / (length or 1)
                assert np.linalg.norm(miss) <= allowance(y, fit) + (0 if length else held)


@pytest.mark.parametrize("standardize", [True, False])
def test_the_group_lasso_against_proximal_gradient(standardize):
    X, y = ordinary(40, 7)
    labels, Z = np.array([*"abacccd"]), standardized(X) if standardize else X - X.mean(0)
    w, step = np.zeros(7), 40 / np.linalg.norm(Z, 2) ** 2
    for _ in range(2500):
        w += step * Z.T @ (y - Z @ w) / 40
        for group in (labels == label for label in "abcd"):
            w[group] *= max(0, 1 - step * 0.5 * np.sqrt(group.sum()) / np.linalg.norm(w[group]))
    fit = pycore.group_lasso(X, y, labels, 0.5, standardize=standardize)
    assert (fit.coef_std if standardize else fit.coef) == pytest.approx(w, abs=1e-7)
    assert fit.active == list(np.flatnonzero(w))
    assert fit.unique


def test_groups_by_name_and_bad_groups():
    X, y = ordinary(30, 3)
    frame = pd.DataFrame(X, columns=[*"abc"])
    for groups in ({"c": "z", "a": "x", "b": "x"}, pd.Series([*"zxx"], index=[*"cab"])):
        assert pycore.group_lasso(frame, y, groups).members == {"x": [0, 1], "z": [2]}
    assert not pycore.group_lasso(np.c_[X, X], y, [0, 0, 0, 1, 1, 1]).unique
    for groups, words in [
        ([0, 1], "3 columns, but groups has 2"),
        ([0, None, 1], "missing label for column 1"),
        ([0, 1, np.nan], "missing label for column 2"),
        ([[0, 1], [2], []], "a label for each column"),
        (3, "must be a sequence"),
    ]:
        with pytest.raises(pycore.InputError, match=words):
            pycore.group_lasso(X, y, groups)


SERIES = {
    "noise": lambda r: r.normal(size=25),
    "walk": lambda r: r.normal(size=25).cumsum(),
    "ties": lambda r: r.integers(0, 3, 25) * 1.0,
    "tenths": lambda r: r.integers(0, 4, 25) / 10,
    "ramp": lambda r: np.arange(25.0),
    "two": lambda r: r.normal(size=2),
}


@pytest.mark.parametrize("kind", SERIES)
@pytest.mark.parametrize("seed", range(3))
def test_the_fused_lasso_against_its_dual_and_its_path(kind, seed):
    y = SERIES[kind](np.random.default_rng(seed))
    differences, path = np.diff(np.eye(len(y)), axis=0), pycore.fused_path(y)
    assert path.lam_max == pytest.approx(abs((y - y.mean()).cumsum()).max())
    for lam in (1e-3, 0.1, 0.5, 1, 3, 1e300):
        fit = pycore.fused_lasso(y, lam)
        dual = lsq_linear(differences.T, y, (-lam, lam), method="bvls", tol=1e-14).x
        assert fit == pytest.approx(y - differences.T @ dual, abs=1e-9)
        assert fit.converged
        assert all(abs(fit[i] - fit[i - 1]) > 1e-12 for i in fit.jumps)
    assert pycore.fused_lasso(y, 1e-9).violation < 1e-14
    for high, low in pairwise([2 * path.lam_max, *path.knots, 0]):
        if high > low * (1 + 1e-9):
            lam = (high + low) / 2
            assert path.at(lam).jumps == [i + 1 for i, at in enumerate(path.closes) if at > lam]


def test_the_fused_lasso_in_any_units_and_at_its_edges():
    y = np.random.default_rng(0).normal(size=300).cumsum()
    fit = pycore.fused_lasso(y, 4)
    for unit, offset in [(1e200, 0), (1e-200, 0), (1, 1e9)]:
        moved = pycore.fused_lasso(y * unit + offset, 4 * unit)
        assert (np.array(moved) - offset) / unit == pytest.approx(fit, abs=1e-6)
        assert moved.jumps == fit.jumps
        assert moved.converged
    assert pycore.fused_lasso(y, 0) == list(y)
    assert pycore.fused_lasso([0.1], 5) == [0.1]
    assert not pycore.Fused(list(pycore.fused_lasso(y, 4.01)), list(y), 4).converged
    for values, lam, words in [([], 1, "empty"), ([1, np.nan], 1, "NaN"), ([1, 2], -1, "negative")]:
        with pytest.raises(pycore.InputError, match=words):
            pycore.fused_lasso(values, lam)


def test_fused_folds_are_predicted_from_their_neighbours():
    y, places = np.repeat([0, 4, 1], 12) + np.random.default_rng(0).normal(size=36), np.arange(36)
    cv = pycore.cross_validate_fused(y, [0.01, 2, 50], folds=4)
    for fold, errors in enumerate(cv.fold_errors):
        held = places % 4 == fold
        fits = [pycore.fused_lasso(y[~held], lam) for lam in (50, 2, 0.01)]
        guesses = np.array([np.interp(places[held], places[~held], fit) for fit in fits])
        assert errors == pytest.approx(((guesses - y[held]) ** 2).mean(1))
    assert cv.lam_min == [50, 2, 0.01][np.argmin(cv.mean)]
