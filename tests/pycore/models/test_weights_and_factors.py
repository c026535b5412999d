"""Weights, penalty factors and fits with no intercept, each against its definition."""

import numpy as np
import pandas as pd
import pytest
from designs import awkward, ordinary
from scipy.special import expit
from sklearn.linear_model import ElasticNet

import pycore

both_families = pytest.mark.parametrize("family", ["gaussian", "binomial"])
every_mix = pytest.mark.parametrize("mix", [0, 0.5, 1])
both_shapes = pytest.mark.parametrize(("n", "p"), [(50, 6), (18, 25)])


def breach(X, y, fit, weights, factors, intercept):
    shares = weights / weights.sum()
    sds = np.sqrt(shares @ (X - shares @ X) ** 2)
    scores = fit.intercept + X @ fit.coef
    residuals = shares * (y - (expit(scores) if fit.classes else scores))
    w, l1 = fit.coef * sds, fit.alpha * fit.l1_ratio * factors
    correlations = X.T @ residuals / sds - fit.alpha * (1 - fit.l1_ratio) * factors * w
    breaches = np.where(w != 0, abs(correlations - l1 * np.sign(w)), abs(correlations) - l1)
    return max(breaches.max(), abs(residuals.sum() if intercept else fit.intercept))


@both_families
@every_mix
@both_shapes
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("free", [0, 0.3])
def test_fits_are_optimal(family, mix, n, p, intercept, free):
    X, y = ordinary(n, p, 1, family)
    random = np.random.default_rng(0)
    weights, factors = random.exponential(size=n), random.uniform(0.3, 4, p)
    weights[3], factors[4] = 0, free
    options = {"weights": weights, "penalty_factors": factors, "intercept": intercept}
    path = pycore.fit_path(X, y, l1_ratio=mix, alphas=[0.3, 0.1, 0.01], family=family, **options)
    for fit in [*path.fits, path.at(0.05), pycore.fit(X, y, 0.02, mix, family, **options)]:
        assert breach(X, y, fit, weights, factors, intercept) < 1e-9
        assert fit.converged and fit.unique
    if mix:
        assert path.at(path.alpha_max).active == [4] * (not free)
        assert len(path.at(0.99 * path.alpha_max).active) == 1 + (not free)


@both_families
@every_mix
@both_shapes
@pytest.mark.parametrize("intercept", [True, False])
def test_a_weight_of_three_is_the_row_three_times(family, mix, n, p, intercept):
    X, y = ordinary(n, p, 2, family)
    counts, folds = np.arange(n) % 4, np.arange(n) % 3
    X[0] = 1e200  # It has a weight of zero.
    rows = np.repeat(np.arange(n), counts)
    options = {"alphas": [0.2, 0.02], "family": family, "intercept": intercept}
    weighted = pycore.cross_validate(X, y, l1_ratio=mix, folds=folds, weights=counts, **options)
    repeated = pycore.cross_validate(X[rows], y[rows], l1_ratio=mix, folds=folds[rows], **options)
    for get in [
        lambda cv: [cv.mean, cv.se, cv.path.intercepts, cv.path.dfs],
        lambda cv: cv.path.coefs_std,
        lambda cv: [fit.objective for fit in cv.path.fits],
    ]:
        np.testing.assert_allclose(get(weighted), get(repeated), rtol=1e-8, atol=1e-11)


@both_families
@pytest.mark.parametrize("alpha", [0, 0.1])
def test_whole_weights_count_as_observations(family, alpha):
    X, y = ordinary(family=family)
    counts = 1 + np.arange(60) % 3
    rows = np.repeat(np.arange(60), counts)
    paths = [
        pycore.fit_path(X, y, l1_ratio=0, alphas=[alpha], family=family, weights=counts),
        pycore.fit_path(X[rows], y[rows], l1_ratio=0, alphas=[alpha], family=family),
    ]
    ours, theirs = (pycore.standard_errors(path.fits[0]) for path in paths)
    assert [ours.intercept, *ours.coef] == pytest.approx([theirs.intercept, *theirs.coef])
    ours, theirs = map(pycore.information_criteria, paths)
    assert ours.bic == pytest.approx(theirs.bic)


@both_families
def test_rows_of_weight_zero_change_neither_folds_nor_grid(family):
    X, y = ordinary(family=family)
    kept = np.arange(60) % 5 > 0
    ours = pycore.cross_validate(X, y, family=family, weights=kept * 1e-7)
    theirs = pycore.cross_validate(X[kept], y[kept], family=family)
    np.testing.assert_allclose([ours.alphas, ours.mean], [theirs.alphas, theirs.mean], rtol=1e-9)


def test_no_intercept_is_as_in_scikit_learn_and_a_free_column_of_ones_gives_it_back():
    X, y = ordinary()
    theirs = ElasticNet(0.1, fit_intercept=False, tol=1e-14, max_iter=10**5).fit(X, y)
    ours = pycore.fit(X, y, 0.1, 0.5, standardize=False, intercept=False)
    assert (ours.intercept, ours.coef) == (0, pytest.approx(theirs.coef_, abs=1e-9))
    factors = [1] * 6 + [0]
    ones = pycore.fit(np.c_[X, np.ones(60)], y, penalty_factors=factors, intercept=False)
    usual = pycore.fit(X, y)
    assert ones.coef == pytest.approx([*usual.coef, usual.intercept])
    errors = pycore.standard_errors(pycore.fit(X, y, 0, intercept=False))
    variance = np.linalg.lstsq(X, y)[1][0] / 54
    assert errors.coef == pytest.approx(np.sqrt(variance * np.linalg.inv(X.T @ X).diagonal()))


@both_families
@every_mix
def test_free_indicators_that_depend_on_one_another_share_their_weight(family, mix):
    X, y = ordinary(family=family)
    X = np.c_[X, np.eye(3)[np.arange(60) % 3]]
    factors = np.array([1] * 6 + [0] * 3)
    fit = pycore.fit(X, y, 0.05, mix, family, penalty_factors=factors)
    fewer = pycore.fit(X[:, :-1], y, 0.05, mix, family, penalty_factors=factors[:-1])
    assert fit.predict(X) == pytest.approx(fewer.predict(X[:, :-1]))
    assert (fit.converged, fit.unique, fit.df) == (True, False, pytest.approx(fewer.df))
    assert sum(fit.coef_std[6:]) == pytest.approx(0, abs=1e-10)


@every_mix
def test_degrees_of_freedom_with_factors_are_how_far_the_fit_follows_y(mix):
    X, y = ordinary(20, 5)

    def fit(y):
        return pycore.fit(X, y, 0.3, mix, penalty_factors=[2, 0, 0.5, 1, 3])

    moves = [fit(y + 1e-6 * np.eye(20)[i]).predict(X)[i] for i in range(20)]
    assert fit(y).df == pytest.approx(np.sum(np.array(moves) - fit(y).predict(X)) / 1e-6 - 1)


def test_knots_and_folds_with_factors():
    X, y = ordinary()
    factors = np.array([2, 0, 0.5, 1, 3, 1])
    cv = pycore.cross_validate(X, y, alphas=[0.2], folds=2, penalty_factors=factors)
    held = np.array(cv.folds) == 0
    alone = pycore.fit(X[~held], y[~held], 0.2, penalty_factors=factors)
    assert cv.fold_errors[0] == pytest.approx([pycore.mse(y[held], alone.predict(X[held]))])
    knots = pycore.lasso_knots(cv.path)
    assert knots.alphas[0] == pytest.approx(cv.path.alpha_max)
    assert {event.feature for event in knots.events} == {0, 2, 3, 4, 5}
    assert max(breach(X, y, fit, np.ones(60), factors, True) for fit in knots.fits) < 1e-9


def test_a_free_feature_that_splits_the_classes_is_reported():
    X, y = awkward("plain", 30, 3, 1, "binomial")
    fit = pycore.fit(np.c_[X, y], y, 0.1, family="binomial", penalty_factors=[1, 1, 1, 0])
    assert fit.separated and not fit.converged
    assert "Penalize the features that split them" in fit.notes[0]


def test_names_are_matched_wherever_a_frame_can_be_given():
    X, y = ordinary(p=3)
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    other = frame[["c", "a", "b"]].assign(remark="text")
    assert pycore.scaler(frame).transform(other) == pycore.standardize(X)
    truth = pd.Series({"c": 3, "b": 2, "a": 1})
    by_name = pycore.ridge_bias_variance(frame, truth, 1, 0.5, at=other)
    assert by_name == pycore.ridge_bias_variance(X, [1, 2, 3], 1, 0.5)
    fit = pycore.fit(frame, y, penalty_factors={"c": 3, "b": 0, "a": 1})
    assert fit.predict(other) == pycore.fit(X, y, penalty_factors=[1, 0, 3]).predict(X)
    with pytest.raises(pycore.InputError, match="Two columns are called 'a'"):
        fit.predict(frame[["a", "a", "b", "c"]])

    table = pd.DataFrame(pycore.refit(fit).table()).set_index("name")
    assert list(table.index) == ["(intercept)", "a", "b", "c"]
    assert repr(fit.table()).splitlines()[2].split() == [
        "a",
        f"{fit.coef[0]:.6g}",
        f"{fit.coef_std[0]:.6g}",
    ]
