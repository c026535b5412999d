"""The lessons on subsets and on groups hold on samples that the book does not show."""

from importlib import import_module

import numpy as np
import pytest
from support.promises import Now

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
