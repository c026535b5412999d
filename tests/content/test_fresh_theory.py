"""The formulas and shortcuts behind the sims on theory agree with fitting sample after sample."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

import pycore
from pycore.sim import finish

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book_sim")]


@pytest.mark.parametrize(
    ("n", "k", "p", "borrowed"),
    [(54, 5, 200, 0), (16, 2, 20, 0), (76, 10, 20, 0), (108, 5, 50, 1.1)],
)
def test_the_phase_diagram_gives_the_share_of_lassos_that_find_the_truth(n, k, p, borrowed):
    from lib.recovery.witness import ALPHA, NOISE, chance, spreads

    random, truth, found = np.random.RandomState(1), np.arange(p) < k, []
    for _ in range(600):
        X = random.normal(size=(n, p))
        X[:, k] = borrowed * X[:, :k].mean(axis=1) + (1 - borrowed**2 / k) ** 0.5 * X[:, k]
        fit = Lasso(ALPHA, fit_intercept=False, tol=1e-8).fit(X, random.normal(X @ truth, NOISE))
        found.append((np.sign(fit.coef_) == truth).all())
    assert chance(spreads(n, k), k, p, borrowed) == pytest.approx(np.mean(found), abs=0.06)


@pytest.mark.parametrize(
    ("p", "lambda_"), [(8, 0), (20, 0), (42, 0), (90, 0), (8, 1), (30, 1), (30, 10), (66, 0.1)]
)
def test_the_curves_of_double_descent_are_averages_over_samples(p, lambda_):
    from lib.double_descent.growing_model import (
        ROWS,
        plain_error,
        ridge_error,
        seen_and_unseen,
        true_coef,
    )

    random, truth = np.random.RandomState(1), np.array(true_coef("first"))
    X = random.normal(size=(600, ROWS, len(truth)))
    y = random.normal(X @ truth, 0.3)
    left, d, right = np.linalg.svd(X[:, :, :p], full_matrices=False)
    b = np.einsum("sij,si,sj,sjk->sk", left, y, d / (d * d + lambda_), right, optimize=True)
    errors = 0.3**2 + ((b - truth[:p]) ** 2).sum(axis=1) + (truth[p:] ** 2).sum()
    parts = *seen_and_unseen(list(truth), 0.3, p), p
    formula = ridge_error(*parts, lambda_) if lambda_ else plain_error(*parts)
    assert formula == pytest.approx(errors.mean(), rel=0.05)


def test_the_peak_is_there_in_most_samples():
    from lib.double_descent.growing_model import sample, true_coef

    truth = np.array(true_coef("first"))

    def error(data, p):
        b = np.linalg.lstsq(np.array(data.X)[:, :p], data.y)[0]
        return np.sum((np.pad(b, (0, len(truth) - p)) - truth) ** 2)

    samples = [sample(list(truth), 0.3, seed) for seed in range(100, 160)]
    assert np.mean([error(s, 30) > 2 * max(error(s, 8), error(s, 66)) for s in samples]) > 0.85


def test_stopping_early_is_about_as_good_as_ridge_and_is_real_descent(book_sim):
    for seed in range(100, 120):
        facts = finish(book_sim("early-stopping").run({"seed": seed})).facts
        descent, ridge = map(min, facts["errors"])
        assert 0.7 < descent / ridge < 1.3 and descent < facts["errors"][0][-1]
        X, y, b = np.array(facts["data"].X), np.array(facts["data"].y), np.zeros(2)
        Z = (X - X.mean(axis=0)) / X.std(axis=0)
        for _ in range(20):
            b += 0.1 * Z.T @ (y - Z @ b) / len(y)
        assert facts["descent"] == pytest.approx(b)


@pytest.mark.parametrize("effect", [0, 0.5, 2, -3, 6])
def test_conditional_intervals_cover_whatever_the_effect(effect):
    from lib.after_selection.intervals import REAL, reported

    halves = np.random.RandomState(1).normal(
        0, 2**0.5, (20_000 if abs(effect) < 1 else 2000, REAL, 2)
    )
    found = [
        one.covers for noise in halves.tolist() for one in reported("conditional", effect, noise)
    ]
    assert len(found) > 4000 and np.mean(found) == pytest.approx(0.95, abs=0.012)


@pytest.mark.parametrize("rows", [108, 216])
def test_the_cv_minimum_keeps_too_many_features_however_many_rows(rows):
    from lib.recovery.studies import tuned_lists

    lists = [tuned_lists(rows, seed) for seed in range(100, 125)]
    exact = {way: sum(one[way] == [0, 1, 2, 3, 4] for one in lists) for way in lists[0]}
    assert exact["α = 0.5"] >= 23 and exact["CV minimum"] <= 1


def test_mcp_keeps_a_lead_when_cross_validation_tunes_every_method():
    from data.theory import three_of_eight
    from lib.recovery.studies import distances

    alphas, misses = pycore.log_grid(2, 0.02, 21), []
    for data in map(three_of_eight, range(1, 41)):
        lasso = pycore.cross_validate(data.X, data.y, alphas=alphas)
        mcp = pycore.cross_validate_concave(data.X, data.y, alphas=alphas)
        fits = [lasso.fit_min.coef_std, mcp.fit_min.coef_std]
        misses.append(np.linalg.norm(np.array(fits) - data.true_coef_std, axis=1))
    lasso, mcp = np.mean(misses, axis=0)
    by_hand = np.mean(distances("mcp", 0.315, 40)) / np.mean(distances("lasso", 0.1, 40))
    assert by_hand < mcp / lasso < 1


@pytest.mark.parametrize("design", [(32, 2, 0), (128, 4, 0), (512, 8, 0), (128, 4, 0.6)])
def test_the_cone_and_the_bound_hold_whenever_the_penalty_beats_the_noise(design):
    from lib.recovery.cone import Design, curvature, lasso_error, sample

    real = design[1]
    for seed in range(100, 110):
        X, truth, noise = sample(Design(*design), 140, seed)
        alpha = 2 * np.abs(X.T @ noise).max() / len(X)
        error = lasso_error(X, truth, noise, alpha)
        assert np.abs(error[real:]).sum() <= 3 * np.abs(error[:real]).sum()
        assert error @ error <= 9 * real * alpha**2 / curvature(X, error) ** 2


@pytest.mark.parametrize("multiple", [0.5, 2])
def test_the_errors_of_different_problems_fall_together_against_the_rate(multiple):
    from lib.recovery.cone import Design, lasso_error, noise_threshold, rate, sample

    designs = [Design(32, 2), Design(128, 4), Design(512, 8)]
    cases = [(design, rows) for design in designs for rows in (140, 400)]
    errors = np.zeros(len(cases))
    for seed in range(100, 120):
        for place, (design, rows) in enumerate(cases):
            alpha = multiple * noise_threshold(design, rows)
            errors[place] += np.sum(lasso_error(*sample(design, rows, seed), alpha) ** 2)
    ratios = errors / [rate(*case) for case in cases]
    assert errors.max() > 10 * errors.min() and ratios.max() < 1.6 * ratios.min()


def test_the_search_finds_a_known_restricted_eigenvalue():
    from lib.recovery.cone import curvature, flattest_in_cone

    row = np.array([[1, 0.2]])
    assert curvature(row, flattest_in_cone(row, 1)) == pytest.approx(0.016)
    X = np.random.RandomState(0).normal(size=(60, 128))
    flattest = flattest_in_cone(X, 4)
    assert np.abs(flattest[4:]).sum() <= 3 * np.abs(flattest[:4]).sum() + 1e-9


@pytest.mark.parametrize("rows", [20, 30, 45])
def test_ridge_tuned_by_leave_one_out_has_no_peak(rows):
    from lib.double_descent.growing_model import true_coef

    random, truth, errors = np.random.RandomState(rows), np.array(true_coef("first")), []
    for _ in range(30):
        X = random.normal(size=(rows, len(truth)))
        y = random.normal(X @ truth, 0.3)
        alphas = pycore.log_grid(10, 0.01, 13)
        fit = pycore.leave_one_out(X[:, :30], y, alphas, standardize=False, intercept=False).fit_min
        errors.append(np.sum((np.pad(fit.coef, (0, 60)) - truth) ** 2))
    assert np.mean(errors) < truth @ truth


def test_pooling_is_ridge_on_indicators_and_is_tuned_as_ridge_is():
    from lib.pooling.schools import draw_schools, school_sizes
    from lib.pooling.studies import leave_one_out_lambda
    from lib.pooling.units import SEARCHED, Units, pooled

    sizes = school_sizes(8, 16)
    marks = draw_schools(sizes, 5, 100).marks
    Z, y = np.repeat(np.eye(len(sizes)), sizes, axis=0), np.concatenate(marks)
    assert pooled(Units.of(marks), 7) == pytest.approx(Ridge(7).fit(Z, y).predict(np.eye(20)))
    alphas = [lambda_ / len(y) for lambda_ in SEARCHED]
    chosen = pycore.leave_one_out(Z, y, alphas, standardize=False).alpha_min
    assert leave_one_out_lambda(marks) == pytest.approx(len(y) * chosen)


def test_reml_on_equal_units_agrees_with_the_two_spreads():
    from lib.pooling.units import Units, reml_lambda

    random = np.random.RandomState(0)
    marks = random.normal(random.normal(0, 5, (20, 1)), 15, (20, 30))
    within, between = marks.var(axis=1, ddof=1).mean(), marks.mean(axis=1).var(ddof=1)
    expected = within / (between - within / 30)
    assert reml_lambda(Units.of(marks.tolist())) == pytest.approx(expected, rel=0.06)


@pytest.mark.parametrize("lambda_", [0.1, 9, 1000])
def test_the_league_tables_average_error_is_an_average_over_samples(lambda_):
    from lib.pooling.schools import school_sizes
    from lib.pooling.units import Units, expected_error, pooled

    random, sizes = np.random.RandomState(1), school_sizes(12, 36)
    truth = random.normal(100, 5, (3000, len(sizes)))
    means = random.normal(truth, 15 / np.sqrt(sizes))
    tables = [pooled(Units(sizes, row, 0), lambda_) for row in means.tolist()]
    error = np.mean((tables - truth) ** 2)
    assert expected_error(sizes, 5, 15, lambda_) == pytest.approx(error, rel=0.03)
