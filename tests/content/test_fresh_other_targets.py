"""What the chapters on counts and survival conclude also holds on seeds that they do not use."""

import numpy as np
import pytest

import pycore
from pycore.sim import finish

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book_sim")]


def test_squared_error_forecasts_visits_about_as_well_as_the_poisson_loss():
    from lib.counts.studies import visit_contest

    splits = [visit_contest(seed, pycore.log_grid(10, 0.01, 10)) for seed in range(100, 120)]
    mean = {name: np.mean([one[name].deviance for one in splits]) for name in splits[0]}
    assert mean["Lasso, Poisson"] == pytest.approx(mean["Lasso, squared error"], rel=0.03)
    assert mean["Lasso, Poisson"] < min(mean["Poisson, no penalty"], mean["One rate for all"])


def test_ridge_reads_digits_better_than_the_lasso_and_about_as_well_as_the_nearest_image():
    from lib.counts.studies import digit_contest

    splits = [digit_contest(seed, [0.003, 0.001, 3e-4, 1e-4]) for seed in range(100, 104)]
    mean = {name: np.mean([one[name] for one in splits]) for name in splits[0]}
    assert all(one["ridge"] < one["lasso"] for one in splits)
    assert mean["nearest image"] == pytest.approx(mean["ridge"], rel=0.15)


def test_the_cox_lasso_beats_its_rivals_on_sparse_pumps():
    from lib.survival.studies import contest

    mean = {name: np.mean(values) for name, values in contest(range(100, 110)).items()}
    rivals = ("Cox, no penalty", "Cox, ridge", "Lasso on log times")
    assert mean["Cox, lasso"] > max(mean[name] for name in rivals) + 0.02


@pytest.mark.parametrize("preset", ["A tie", "Censor A"])
def test_the_risk_sets_on_show_give_the_loss_that_was_minimized(book_sim, preset):
    sim = book_sim("risk-sets")
    facts = finish(sim.run(sim.presets[preset])).facts
    assert -np.log(facts["likelihood"]) / 8 == pytest.approx(facts["fit"].loss)
