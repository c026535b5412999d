"""What the chapters on directions, wide data and curves conclude holds on fresh samples."""

from importlib import import_module

import numpy as np
import pytest

import pycore
from pycore.sim import finish

pytestmark = pytest.mark.slow


def facts(sim, seeds, **state):
    return [finish(sim.run(state | {"seed": seed})).facts for seed in range(101, 101 + seeds)]


def test_on_the_digits_all_three_beat_least_squares_and_pls_peaks_first(book_sim):
    for now in facts(book_sim("digit-weights"), 5):
        best = {name: errors.index(min(errors)) for name, errors in now["curves"].items()}
        assert all(
            min(each) < 0.8 * now["rmse"]["Least squares"] for each in now["curves"].values()
        )
        assert best["PLS"] < min(best["PCR"], best["Ridge"])


@pytest.mark.parametrize(
    ("state", "better", "worse", "by"),
    [
        ({"truth": [(2.1, 1.5)]}, "PCR", "Least squares", 1),
        ({"truth": [(-1.5, 2.1)]}, "Least squares", "PCR", 1.25),
        ({"tip": [(0.8, 0)]}, "PLS", "PCR", 1.05),
    ],
)
def test_where_the_signal_lies_decides_which_method_wins(book_sim, state, better, worse, by):
    errors = [now["errors"] for now in facts(book_sim("components"), 40, **state)]
    assert by * sum(each[better] for each in errors) < sum(each[worse] for each in errors)


def test_tuned_fairly_on_the_digits_four_shrinkers_are_close_and_beat_least_squares(book_sim):
    book_sim("digit-weights")
    contest = import_module("lib.directions.studies").digit_contest
    splits = [contest(seed) for seed in range(101, 109)]
    mean = {name: np.mean([split[name] for split in splits]) for name in splits[0]}
    shrunk = [mean[name] for name in ("Ridge", "PCR", "PLS", "Lasso")]
    assert max(shrunk) < 1.2 * min(shrunk)
    assert max(shrunk) < mean["Busy pixels"] < mean["Least squares"]


def test_in_the_new_city_forward_selection_usually_predicts_better_than_the_lasso(book_sim):
    book_sim("new-city")
    duel = import_module("lib.wide_data.studies").forward_and_lasso
    fresh_rmse = import_module("lib.wide_data.new_city").fresh_rmse
    new_city = import_module("data").new_city
    errors = [[fresh_rmse(fit, new_city(seed)) for fit in duel(seed)] for seed in range(101, 141)]
    forward, lasso = np.transpose(errors)
    assert np.mean(forward < lasso) > 0.6 and forward.mean() < lasso.mean()
    assert forward.std() > lasso.std()


def test_cross_validated_ridge_beats_pcr_when_the_signal_is_spread_over_all_directions():
    random, spreads, leads = np.random.default_rng(0), 0.8 ** np.arange(12), []
    for _ in range(60):
        X, truth = random.normal(size=(30, 12)) * spreads, random.normal(size=12)
        truth *= 2 / np.linalg.norm(truth * spreads)
        y = X @ truth + random.normal(size=30)
        alphas = pycore.log_grid(3, 1e-4, 15)
        ridge = pycore.cross_validate(X, y, l1_ratio=0, alphas=alphas, standardize=False)
        pcr = pycore.cross_validate_pcr(X, y, standardize=False)
        errors = [np.sum(((cv.fit_min.coef - truth) * spreads) ** 2) for cv in (ridge, pcr)]
        leads.append(errors[1] - errors[0])
    assert np.mean(leads) > 0


def test_a_middling_kernel_width_beats_both_extremes(book_sim):
    narrow, fair, wide = (facts(book_sim("kernel-ridge"), 20, width=w) for w in (0.15, 1, 10))
    for a, b, c in zip(narrow, fair, wide, strict=True):
        assert b["error"] < min(a["error"], c["error"]) and c["covered"] < 0.5
