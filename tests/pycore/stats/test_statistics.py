"""Degrees of freedom, spectra, errors, budgets and traces, each against its definition."""

import numpy as np
import pytest
from designs import awkward, ordinary, standardized

import pycore


@pytest.mark.parametrize("p", [5, 30])
@pytest.mark.parametrize(("alpha", "mix"), [(0, 0), (0.3, 0), (0.3, 0.5), (0.3, 1)])
def test_df_is_how_far_fitted_values_follow_the_data(p, alpha, mix):
    X, y = ordinary(n=20, p=p)
    fit = pycore.fit(X, y, alpha, mix)
    nudged = [pycore.fit(X, y + e, alpha, mix).predict(X) for e in 1e-6 * np.eye(20)]
    assert fit.df + 1 == pytest.approx(sum(np.diag(nudged) - fit.predict(X)) / 1e-6, rel=1e-6)


@pytest.mark.parametrize("p", [5, 40])
@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_logistic_df_is_the_trace_of_the_hat_matrix(p, mix):
    X, y = ordinary(n=30, p=p, family="binomial")
    fit = pycore.fit(X, y, 0.05, mix, "binomial")
    Z, chance = np.c_[np.ones(30), standardized(X)[:, fit.active]], np.array(fit.predict(X))
    hessian = Z.T * (chance * (1 - chance)) @ Z / 30
    lifted = hessian + np.diag([0] + [0.05 * (1 - mix)] * len(fit.active))
    assert fit.df + 1 == pytest.approx(np.trace(np.linalg.solve(lifted, hessian)))


def test_logistic_ridge_errors_are_the_sandwich():
    X, y = ordinary(family="binomial")
    fit = pycore.fit(X, y, 0.05, 0, "binomial", standardize=False)
    Z, chance = np.c_[np.ones(60), X], np.array(fit.predict(X))
    filling = Z.T * (chance * (1 - chance)) @ Z
    bread = np.linalg.inv(filling + np.diag([0] + [60 * 0.05] * 6))
    errors = pycore.standard_errors(fit)
    assert [errors.intercept, *errors.coef] == pytest.approx(
        np.diag(bread @ filling @ bread) ** 0.5
    )


@pytest.mark.parametrize("kind", ["plain", "correlated", "copies", "indicators", "tied"])
@pytest.mark.parametrize("n", [6, 40])
def test_spectrum(kind, n):
    X, _ = awkward(kind, n, 9, 0)
    Z, spectrum = standardized(X), pycore.spectrum(X)
    values, gram = np.linalg.svd(Z, compute_uv=False), Z.T @ Z / len(Z)
    lifted = gram + 0.1 * np.eye(len(gram))
    assert spectrum.singular_values[: len(values)] == pytest.approx(values, abs=1e-12)
    assert spectrum.rank == np.linalg.matrix_rank(Z, tol=1e-9)
    assert spectrum.condition_number(0.1) == pytest.approx(np.linalg.cond(lifted))
    assert spectrum.df(0.1) == pytest.approx(np.trace(np.linalg.solve(lifted, gram)))
    assert (spectrum.condition_number() == np.inf) == (spectrum.rank < len(gram))
    np.testing.assert_allclose(pycore.gram_matrix(X), gram, atol=1e-12)


@pytest.mark.parametrize(("p", "alpha"), [(4, 0), (4, 0.5), (20, 0), (20, 0.5)])
def test_bias_and_variance_follow_from_the_response_to_each_row(p, alpha):
    X, new = ordinary(n=12, p=p)[0], ordinary(n=7, p=p, seed=1)[0]
    truth = np.linspace(-1, 1, p)
    responses = [pycore.fit(X, e, alpha, 0) for e in np.eye(12)]
    to_coef = np.array([fit.coef for fit in responses]).T
    to_new = np.array([fit.predict(new) for fit in responses]).T
    exact = pycore.ridge_bias_variance(X, truth, 3, alpha, at=new)
    assert exact.coef_bias == pytest.approx(to_coef @ X @ truth - truth, abs=1e-10)
    assert exact.coef_variance == pytest.approx(9 * (to_coef**2).sum(1))
    assert exact.squared_bias == pytest.approx(np.mean((to_new @ X @ truth - new @ truth) ** 2))
    assert exact.variance == pytest.approx(9 * (to_new**2).sum(1).mean())
    assert exact.expected_error == pytest.approx(exact.squared_bias + exact.variance + 9)
    if alpha:
        errors = pycore.standard_errors(responses[0], noise_sd=3)
        assert np.square(errors.coef) == pytest.approx(exact.coef_variance)
        assert errors.intercept == pytest.approx(
            3 * np.hypot.reduce([f.intercept for f in responses])
        )


def test_criteria_with_known_noise_and_for_classes():
    wide = pycore.fit_path(*ordinary(n=10, p=20), alphas=[1, 0.1])
    known = pycore.information_criteria(wide, noise_sd=2)
    assert known.aic == pytest.approx([fit.rss / 4 + 2 * fit.df for fit in wide.fits])
    X, y = ordinary(family="binomial")
    path = pycore.fit_path(X, y, alphas=[0.1, 0.01], family="binomial")
    expected = [
        120 * pycore.log_loss_from_scores(y, f.scores(X)) + np.log(60) * f.df for f in path.fits
    ]
    assert pycore.information_criteria(path).bic == pytest.approx(expected)


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("p", [6, 30])
@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_budget_to_alpha_and_back(family, p, mix):
    path = pycore.fit_path(
        *ordinary(n=25, p=p, family=family), l1_ratio=mix, alphas=[0.1, 0.01], family=family
    )
    assert pycore.alpha_for_budget(path, pycore.budget_for_alpha(path, 0.03)) == pytest.approx(0.03)
    assert pycore.alpha_for_budget(path, 0) == path.alpha_max
    if family == "gaussian":
        assert pycore.alpha_for_budget(path, 1e9) == 0


@pytest.mark.parametrize("solve", [pycore.coordinate_descent, pycore.proximal_gradient])
@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_descent_never_rises_and_reaches_the_exact_answer(solve, mix):
    X, y = ordinary()
    trace, exact = solve(X, y, 0.3, mix, tolerance=1e-13), pycore.fit(X, y, 0.3, mix)
    assert max(np.diff([sweep.objective for sweep in [trace.start, *trace.sweeps]])) < 1e-14
    assert trace.stopped and trace.converged
    assert trace.sweeps[-1].coef == pytest.approx(exact.coef, abs=1e-10)
    assert trace.sweeps[-1].objective == pytest.approx(exact.objective)


def test_the_subgradient_method_comes_close_but_makes_no_zeros():
    X, y = ordinary()
    last, exact = pycore.subgradient_descent(X, y, 0.3).sweeps[-1], pycore.fit(X, y, 0.3)
    assert last.coef_std == pytest.approx(exact.coef_std, abs=0.02)
    assert all(last.coef) and not all(exact.coef)


def test_small_changes_are_not_convergence():
    X, y = awkward("correlated", 30, 4, 1)
    trace = pycore.coordinate_descent(X, y, 1e-4, tolerance=0.02)
    assert trace.stopped and not trace.converged
    assert trace.sweeps[-1].coef_std != pytest.approx(pycore.fit(X, y, 1e-4).coef_std, abs=1)
