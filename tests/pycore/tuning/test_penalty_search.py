"""A default search ends past its minimum, and folds can be given in every usual way."""

import os
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from designs import ordinary
from responses import drawn
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, StratifiedKFold

import pycore

FOLDER = os.environ.get("SHRINKAGE_REFERENCE_DIR")
TUNERS = {
    "lasso": pycore.cross_validate,
    "ridge": partial(pycore.cross_validate, l1_ratio=0),
    "net": partial(pycore.cross_validate, l1_ratio=0.5),
    "relaxed": pycore.cross_validate_relaxed,
    "groups": partial(pycore.cross_validate_group_lasso, groups=[0, 1, 2, 2]),
    "mcp": pycore.cross_validate_concave,
    "loo": pycore.leave_one_out,
}


def hidden_signal(gap):
    """Most of y lies in the tiny difference of two columns, which the usual grid never reaches."""
    random = np.random.default_rng(0)
    Z = random.normal(size=(80, 4))
    X = np.c_[Z[:, 0], Z[:, 0] + gap * Z[:, 1], Z[:, 2:]]
    return X, Z[:, 0] + 2 * Z[:, 1] + 0.3 * random.normal(size=80)


@pytest.mark.slow
@pytest.mark.parametrize("gap", [1e-3, 1e-6])
@pytest.mark.parametrize("name", TUNERS)
def test_the_search_goes_on_past_a_plateau(name, gap):
    cv = TUNERS[name](*hidden_signal(gap))
    assert min(cv.mean) < 0.12 and not cv.notes
    assert cv.alphas == sorted(cv.alphas, reverse=True)
    assert cv.alpha_min > cv.alphas[-1] or cv.alpha_min == 0


def test_criteria_and_other_families_search_on_too():
    X, y = hidden_signal(3e-3)
    path = pycore.fit_path(X, y, l1_ratio=0)
    assert pycore.information_criteria(path).fit_aic.loss < 0.06 < path[-1].loss
    X, y = hidden_signal(1e-5)
    counts = np.random.default_rng(0).poisson(np.exp(y / 2))
    assert min(pycore.cross_validate(X, counts, folds=3, family="poisson").mean) < 2


def test_no_penalty_is_chosen_where_it_is_best_and_given_alphas_are_kept():
    X = ordinary()[0]
    assert pycore.cross_validate(X, X @ np.arange(6)).alpha_min == 0
    assert pycore.cross_validate(X, X @ np.arange(6), alphas=[2, 1]).alphas == [2, 1]
    assert pycore.cross_validate_fused(np.arange(40.0) ** 2).lams[-1] < 1e-9


def test_classes_that_are_always_told_apart_end_the_search_with_a_warning():
    X = np.r_[np.arange(10), np.arange(10) + 100][:, None]
    with pytest.warns(pycore.FitWarning, match="still falls"):
        assert len(pycore.cross_validate(X, X[:, 0] > 50, family="binomial").alphas) <= 150


@pytest.mark.skipif(not FOLDER, reason="set SHRINKAGE_REFERENCE_DIR")
@pytest.mark.slow
@pytest.mark.parametrize("mix", [0, 1])
def test_real_spectra(mix):
    data = np.loadtxt(Path(FOLDER, "data/meats.csv"), delimiter=",", skiprows=1)
    X, fat = data[:, :100], data[:, 101]
    cv = pycore.cross_validate(X[:172], fat[:172], l1_ratio=mix)
    assert cv.index_min < len(cv.alphas) - 1
    assert pycore.rmse(fat[172:], cv.fit_min.predict(X[172:])) < 2.3


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_weights_give_the_grid_of_the_repeated_rows(family, mix):
    X, y = ordinary(12, 20, family=family)
    counts, grid = np.arange(12) % 3 + 2, partial(pycore.fit_path, l1_ratio=mix, family=family)
    repeated = grid(X.repeat(counts, 0), y.repeat(counts)).alphas
    for weights in (counts, counts / 7):
        assert grid(X, y, weights=weights).alphas == pytest.approx(repeated)


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_folds_as_pairs_or_a_splitter(family):
    X, y = drawn(family, 40)
    validate = partial(pycore.cross_validate, X, y, alphas=[0.1], family=family)
    by_ids = validate(folds=np.arange(40) // 10)
    for folds in (KFold(4), KFold(4).split(X)):
        found = validate(folds=folds)
        assert (found.folds, found.mean) == (by_ids.folds, pytest.approx(by_ids.mean))
    error = pycore.mse if family == "gaussian" else pycore.poisson_deviance
    for pairs in (pycore.time_folds(range(40), 3), list(ShuffleSplit(2, random_state=0).split(X))):
        for (train, test), found in zip(pairs, validate(folds=pairs).errors[0], strict=True):
            fit = pycore.fit(X[train], y[train], 0.1, family=family)
            assert found == pytest.approx(error(y[test], fit.predict(X[test])))


def test_folds_follow_groups_and_time():
    groups = [*"aaaaabbbccddef"]
    folds = pycore.group_folds(groups, 3)
    assert len(set(zip(groups, folds, strict=True))) == 6
    assert sorted(map(folds.count, range(3))) == [4, 5, 5]
    days = ["2027-01-03", "2026-12-30", "2027-01-03", "2027-01-01"]
    assert pycore.time_folds(days, 2) == [([1], [3]), ([1, 3], [0, 2])]
    X, y = drawn("binomial", 30)
    assert pycore.cross_validate(X, y, alphas=[1], folds=StratifiedKFold(3), family="binomial")


@pytest.mark.parametrize(
    ("folds", "words"),
    [
        ([([0, 1, 2], [2, 3])], "both trains and tests on row 2"),
        ([([0, 1], [60])], "position from 0 to 59"),
        ([([0, 1], [])], "Neither may be empty"),
        (GroupKFold(2), "group_folds"),
    ],
)
def test_bad_folds_are_named(folds, words):
    with pytest.raises(pycore.InputError, match=words):
        pycore.cross_validate(*ordinary(), folds=folds)


def test_a_concave_search_of_wide_classes_includes_the_empty_model():
    X, y = drawn("binomial", 16, 40)
    with warnings.catch_warnings(action="ignore", category=pycore.FitWarning):
        cv = pycore.cross_validate_concave(X, y, family="binomial", folds=2)
    assert cv.mean[0] == pytest.approx(np.log(2))
    assert not cv.converged and cv.notes


def test_huge_weights_on_nearly_equal_columns_still_settle():
    random = np.random.default_rng(0)
    X = random.normal(size=(40, 1)) + 1e-5 * random.normal(size=(40, 12))
    path = pycore.concave_path(X, random.normal(size=40), "scad", alphas=[1e-6, 1e-9])
    assert all(fit.solution.settled and fit.converged for fit in path)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lasso", "ridge"])
def test_the_search_goes_on_past_a_plateau_on_wide_data(name):
    """The columns share three strong directions, and most of y lies along a faint fourth."""
    random = np.random.default_rng(1)
    Z = random.normal(size=(30, 4))
    X = Z * [1, 0.3, 0.1, 1e-5] @ random.normal(size=(4, 40))
    cv = TUNERS[name](X, Z[:, 0] + Z[:, 3] + 0.1 * random.normal(size=30))
    assert min(cv.mean) < 0.05
