"""Subset searches against brute force, and the relaxed lasso against scikit-learn."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from designs import DESIGNS, awkward, ordinary, standardized
from sklearn.linear_model import Lasso, LinearRegression

import pycore


def rss_of(X, y, features):
    Z, centred = standardized(X)[:, list(features)], y - y.mean()
    return np.sum((centred - Z @ np.linalg.lstsq(Z, centred, rcond=1e-13)[0]) ** 2)


@pytest.mark.parametrize("kind", DESIGNS)
@pytest.mark.parametrize(("n", "p"), [(30, 8), (6, 8)])
@pytest.mark.parametrize("seed", [0, 1])
def test_no_subset_beats_the_best_one(kind, n, p, seed):
    X, y = awkward(kind, n, p, seed)
    X = X[:, -9:]
    models, slack = pycore.best_subsets(X, y), 1e-5 if kind == "near copies" else 1e-9
    assert models.converged
    assert len(models) == pycore.fit(X, y, 0).rank + 1
    for size, model in enumerate(models):
        least = min(rss_of(X, y, s) for s in combinations(range(X.shape[1]), size))
        assert model.rss == pytest.approx(least, abs=slack * models[0].rss)
        assert len(model.active) == size
        assert not any(c for j, c in enumerate(model.coef) if j not in model.active)


def test_it_finds_a_pair_that_is_useless_apart_among_twenty():
    random = np.random.default_rng(0)
    X = random.normal(size=(80, 20))
    X[:, 17] = X[:, 4] + 0.02 * random.normal(size=80)
    y = 50 * (X[:, 17] - X[:, 4]) + 0.3 * X[:, 9] + 0.1 * random.normal(size=80)
    best, forward = pycore.best_subsets(X, y), pycore.forward_stepwise(X, y)
    assert best[2].active == [4, 17] != forward[2].active
    assert all(b.rss <= f.rss * (1 + 1e-12) for b, f in zip(best, forward, strict=True))
    for size in (3, 17):
        least = min(combinations(range(20), size), key=lambda s: rss_of(X, y, s))
        assert best[size].active == list(least)
    assert [m.active for m in pycore.best_subsets(X, y, 3)] == [m.active for m in best[:4]]


@pytest.mark.parametrize("seed", range(3))
def test_each_greedy_step_is_the_best_single_change(seed):
    X, y = ordinary(25, 9, seed)
    for small, large in pairwise(pycore.forward_stepwise(X, y)):
        options = [sorted([*small.active, j]) for j in range(9) if j not in small.active]
        assert large.active == min(options, key=lambda s: rss_of(X, y, s))
    for small, large in pairwise(pycore.backward_stepwise(X, y)):
        options = combinations(large.active, small.size)
        assert small.active == list(min(options, key=lambda s: rss_of(X, y, s)))


def test_on_wide_data_forward_runs_to_an_exact_fit_and_backward_refuses():
    X, y = ordinary(12, 40)
    models = pycore.forward_stepwise(X, y)
    assert len(models) == 12
    assert models[-1].predict(X) == pytest.approx(y)
    with pytest.raises(pycore.InputError, match="12 rows cannot determine"):
        pycore.backward_stepwise(X, y)
    with pytest.raises(pycore.InputError, match="give noise_sd"):
        pycore.subset_criteria(models)
    assert pycore.subset_criteria(models, noise_sd=2).size_adjusted_r2 < 11


@pytest.mark.parametrize(("n", "p", "size"), [(100, 26, 7), (20, 24, 7), (30, 500, 2)])
def test_a_hopeless_search_is_refused_with_a_size_that_is_not(n, p, size):
    X, y = ordinary(n, p)
    for search in (pycore.best_subsets, pycore.cross_validate_subsets):
        with pytest.raises(pycore.InputError, match=f"too many subsets.*max_size={size},"):
            search(X, y)
    assert pycore.best_subsets(X, y, 1)[1].active == pycore.forward_stepwise(X, y, 1)[1].active


def test_criteria_follow_their_formulas():
    X, y = ordinary(40, 6)
    models, sizes = pycore.best_subsets(X, y), np.arange(7)
    rss = np.array([rss_of(X, y, model.active) for model in models])
    found, variance = pycore.subset_criteria(models), rss[-1] / 33
    assert found.cp == pytest.approx((rss + 2 * sizes * variance) / 40)
    assert found.bic == pytest.approx((rss + np.log(40) * sizes * variance) / 40)
    assert found.adjusted_r2 == pytest.approx(1 - rss / (39 - sizes) / y.var(ddof=1))
    assert found.size_bic <= found.size_cp <= found.size_adjusted_r2
    assert pycore.subset_criteria(models[:3]).cp == found.cp[:3]


@pytest.mark.parametrize(("n", "p"), [(50, 8), (15, 30)])
@pytest.mark.parametrize("gamma", [0, 0.3, 1])
def test_the_relaxed_lasso_blends_the_lasso_with_its_refit(n, p, gamma):
    X, y = ordinary(n, p)
    lasso = Lasso(0.3, tol=1e-13, max_iter=10**5).fit(Z := standardized(X), y).coef_
    refit = np.zeros(p)
    refit[lasso != 0] = LinearRegression().fit(Z[:, lasso != 0], y).coef_
    for fit in (
        pycore.relaxed_lasso(X, y, 0.3, gamma),
        pycore.relaxed_path(X, y, gamma=gamma).at(0.3),
    ):
        assert fit.coef_std == pytest.approx(gamma * lasso + (1 - gamma) * refit, abs=1e-8)
        assert fit.active == list(np.flatnonzero(lasso))
        assert fit.converged


@pytest.mark.parametrize("kind", DESIGNS)
def test_greedy_and_relaxed_paths_hold_on_awkward_data(kind):
    for n, p, seed in [(30, 10, 0), (10, 20, 1)]:
        X, y = awkward(kind, n, p, seed)
        assert pycore.relaxed_path(X, y).converged
        assert (models := pycore.forward_stepwise(X, y)).converged
        assert models[-1].rss == pytest.approx(pycore.fit(X, y, 0).rss, abs=1e-3 * models[0].rss)
