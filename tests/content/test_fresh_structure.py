"""The lessons on subsets, groups and priors hold on samples that the book does not show."""

from importlib import import_module

import numpy as np
import pytest
from support.promises import Now

import pycore

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def excess(book_sim):
    book_sim("snr-race")
    race = import_module("lib.subsets.race_study").race
    return lambda *setting: {name: own[0] for name, own in race(*setting, seed=7).items()}


def plainly_lower(a, b):
    """At each ratio, by three standard errors of the paired differences."""
    return (b - a).mean(axis=0) > 3 * (b - a).std(axis=0) / len(a) ** 0.5


@pytest.mark.parametrize("correlation", [0, 0.35])
def test_a_sparse_truth_favours_shrinking_when_faint_and_selecting_when_clear(excess, correlation):
    found = excess(3, correlation)
    best, lasso = found["Best subset"], found["Lasso"]
    assert plainly_lower(lasso, best)[:3].all()
    assert plainly_lower(found["Ridge"], best)[1]
    assert plainly_lower(best, lasso)[-2:].all()
    assert np.abs((found["Forward"] - best).mean(axis=0)).max() < 2
    assert (found["Relaxed lasso"].mean(0) < np.minimum(best.mean(0), lasso.mean(0)) + 3).all()


def test_ridge_wins_when_everything_matters(excess):
    means = {name: own.mean(axis=0) for name, own in excess(12, 0.35).items()}
    ridge = means.pop("Ridge")
    assert all((ridge < other).all() for other in means.values())


def alike(effects):
    return [[a == b for a in effects] for b in effects]


def test_the_baseline_changes_which_districts_the_lasso_merges(book_sim):
    sim, changed = book_sim("group-lasso"), 0
    for seed in range(1, 21):
        station, centre = (Now(sim, {"seed": seed, "baseline": b}) for b in ("Station", "Centre"))
        changed += alike(station.effects[0]) != alike(centre.effects[0])
        assert len(set(station.effects[1])) == 5
        assert station.entry > centre.entry
    assert changed >= 18


def squared_errors(truth, *choices):
    return [np.sum((cv.fit_min.coef - truth) ** 2) for cv in choices]


@pytest.mark.parametrize(("real", "winner"), [((0, 1, 2, 3), "group"), ((0, 4, 8, 12), "lasso")])
def test_tuned_by_cross_validation_groups_help_only_when_they_are_right(real, winner):
    random, truth = np.random.default_rng(11), np.isin(range(24), real).astype(float)
    groups, alphas = [j // 4 for j in range(24)], pycore.log_grid(1.6, 0.025, 13)
    errors = []
    for _ in range(30):
        X = random.normal(size=(40, 24))
        y = random.normal(X @ truth, 1.5)
        lasso = pycore.cross_validate(X, y, alphas=alphas)
        group = pycore.cross_validate_group_lasso(X, y, groups, alphas=alphas)
        errors.append(squared_errors(truth, lasso, group, pycore.leave_one_out(X, y)))
    found = dict(zip(("lasso", "group", "ridge"), np.transpose(errors), strict=True))
    best = found.pop(winner)
    assert all(plainly_lower(best, other) for other in found.values())
    assert found["ridge"].mean() > 1.4 * best.mean()


@pytest.mark.parametrize(("sigma", "fewest", "most"), [(5, 0.6, 1), (1, 0.3, 0.7)])
def test_in_laplace_worlds_tuned_ridge_beats_the_tuned_lasso_only_in_heavy_noise(
    sigma, fewest, most
):
    random, wins = np.random.default_rng(12), []
    for _ in range(60):
        X, truth = random.normal(size=(30, 20)), random.laplace(0, 0.5**0.5, 20)
        y = random.normal(X @ truth, sigma)
        ridge = pycore.cross_validate(X, y, l1_ratio=0, alphas=pycore.log_grid(30, 0.003, 13))
        lasso = pycore.cross_validate(X, y, alphas=pycore.log_grid(5, 0.005, 13))
        by_ridge, by_lasso = squared_errors(truth, ridge, lasso)
        wins.append(by_ridge < by_lasso)
    assert fewest < np.mean(wins) <= most
