"""Seeded property tests: every fit is optimal, and ignores what should not matter."""

import numpy as np
import pytest
from designs import DESIGNS, awkward, breach, largest_gradient, ordinary, standardized
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import pycore

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=25)
seeds = st.integers(0, 10**6)
mixes = st.sampled_from([0.0, 0.05, 0.5, 1.0])
both_families = pytest.mark.parametrize("family", ["gaussian", "binomial"])


@pytest.mark.slow
@both_families
@pytest.mark.parametrize("kind", DESIGNS)
@seeded
@given(n=st.integers(4, 40), p=st.integers(1, 25), seed=seeds, mix=mixes)
def test_fits_meet_the_optimality_conditions(family, kind, n, p, seed, mix):
    X, y = awkward(kind, n, p, seed, family)
    gradient = largest_gradient(standardized(X), y)
    assume(gradient > 1e-3)
    top = gradient / (mix or 1)
    path = pycore.fit_path(
        X, y, l1_ratio=mix, alphas=[top * share for share in (1, 0.7, 0.1, 1e-4)], family=family
    )
    for fit in [*path.fits, path.at(top / 3), pycore.fit(X, y, top / 500, mix, family)]:
        assert breach(X, y, fit) <= 1e-9
        assert fit.converged
        assert bool(fit.active) == (fit.alpha < top or not mix)


@both_families
@seeded
@given(seed=seeds, mix=mixes, spread=st.sampled_from([0, 1, 4]))
def test_unstandardized_fits_are_optimal(family, seed, mix, spread):
    X, y = ordinary(seed=seed, family=family)
    X = X * np.logspace(0, -spread, X.shape[1])
    fit = pycore.fit(X, y, 0.01, mix, family, standardize=False)
    assert breach(X, y, fit, standardize=False) <= 1e-9
    assert fit.converged


@both_families
@seeded
@given(seed=seeds, mix=mixes, alpha=st.sampled_from([0.0, 0.003, 0.05]))
def test_order_units_and_offsets_do_not_matter(family, seed, mix, alpha):
    X, y = ordinary(seed=seed, family=family)
    X = np.round(X * 1024) / 1024  # so that adding an offset rounds nothing
    random = np.random.default_rng(seed)
    rows, columns = random.permutation(len(X)), random.permutation(X.shape[1])
    units = 10 ** random.uniform(-150, 150, X.shape[1])
    plain = pycore.fit(X, y, alpha, mix, family)
    assume(plain.active and not plain.separated)
    for other_X, other_y, order in [
        (X[rows], y[rows], slice(None)),
        (X[:, columns], y, columns),
        (X * units, y, slice(None)),
        (X + 1e12, y, slice(None)),
    ]:
        other = pycore.fit(other_X, other_y, alpha, mix, family)
        np.testing.assert_allclose(other.coef_std, np.array(plain.coef_std)[order], rtol=1e-7)
        assert sorted(other.predict(other_X)) == pytest.approx(sorted(plain.predict(X)), abs=1e-8)
        assert other.df == pytest.approx(plain.df)
        assert other.converged


@seeded
@given(seed=seeds, mix=st.sampled_from([0.0, 1.0]), power=st.integers(-150, 149))
def test_the_units_of_the_target_do_not_matter(seed, mix, power):
    """Up to a standard deviation of 1e150, past which squared errors are refused."""
    X, y = ordinary(seed=seed)
    unit = 10.0**power
    plain, other = (pycore.cross_validate(X, target, l1_ratio=mix) for target in (y, y * unit))
    assert (other.index_min, other.index_1se) == (plain.index_min, plain.index_1se)
    np.testing.assert_allclose(np.array(other.path.coefs) / unit, plain.path.coefs, rtol=1e-8)
    np.testing.assert_allclose(np.array(other.se) / unit / unit, plain.se, rtol=1e-8)


@pytest.mark.parametrize("kind", ["plain", "copies", "yes or no", "indicators", "tied"])
@seeded
@given(n=st.integers(3, 30), p=st.integers(1, 25), seed=seeds)
def test_least_squares_has_minimum_norm_and_is_the_limit_of_ridge(kind, n, p, seed):
    X, y = awkward(kind, n, p, seed)
    expected, _, rank, _ = np.linalg.lstsq(standardized(X), y - y.mean(), rcond=1e-10)
    fit = pycore.fit(X, y, 0)
    assert (fit.rank, fit.df, fit.unique) == (rank, rank, rank == X.shape[1])
    assert fit.coef_std == pytest.approx(expected, abs=1e-8)
    assert pycore.fit(X, y, 1e-30, 0).coef_std == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("kind", ["plain", "copies", "yes or no", "indicators", "tied"])
@seeded
@given(n=st.integers(4, 30), p=st.integers(1, 25), seed=seeds)
def test_the_lasso_is_optimal_at_every_knot_and_its_events_add_up(kind, n, p, seed):
    X, y = awkward(kind, n, p, seed)
    assume(largest_gradient(standardized(X), y) > 1e-3)
    path = pycore.fit_path(X, y)
    knots = pycore.lasso_knots(path)
    assert max(breach(X, y, fit) for fit in knots.fits) <= 1e-9
    assert not [c for fit in knots.fits for c in fit.coef_std if 0 < abs(c) < 1e-14]
    active = set()
    for event in knots.events:
        assert (event.feature in active) == (event.kind == "leaves")
        active ^= {event.feature}
    assert sorted(active) == path.at(knots.alphas[-2] / 2).active


def test_these_tests_run_on_the_form_that_they_name(form):
    columns = pycore.fit(*ordinary()).problem.columns
    assert type(columns) is {"lists": list, "arrays": np.ndarray}[form]
