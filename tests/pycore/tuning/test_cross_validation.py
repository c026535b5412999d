"""Cross-validation, grids, resampling, and long work taken in steps."""

from collections import Counter

import numpy as np
import pytest
from designs import ordinary

import pycore

both_families = pytest.mark.parametrize("family", ["gaussian", "binomial"])


def refitted_errors(X, y, cv, mix, family):
    folds, errors = np.array(cv.folds), []
    for fold in sorted(set(cv.folds)):
        held = folds == fold
        fits = [pycore.fit(X[~held], y[~held], alpha, mix, family) for alpha in cv.alphas]
        score = pycore.mse if family == "gaussian" else pycore.log_loss_from_scores
        errors.append([score(y[held], fit.scores(X[held])) for fit in fits])
    return errors


@both_families
@pytest.mark.parametrize("mix", [0, 0.5, 1])
@pytest.mark.parametrize(("n", "p", "folds"), [(83, 5, 2), (83, 5, 7), (14, 20, 4), (12, 3, 12)])
def test_each_fold_is_a_fresh_fit_on_the_other_rows(family, mix, n, p, folds):
    X, y = ordinary(n, p, family=family)
    cv = pycore.cross_validate(X, y, l1_ratio=mix, alphas=[0.3, 0.02], folds=folds, family=family)
    np.testing.assert_allclose(cv.fold_errors, refitted_errors(X, y, cv, mix, family), rtol=1e-8)
    assert cv.converged


def test_nothing_of_a_held_out_row_is_left_in_the_training_rows():
    X, y = ordinary(n=80)
    X = np.c_[X + 1e9, np.arange(80) == 5]  # constant whenever row 5 is held out
    X[3, 0], y[7] = 1e17, 1e13
    cv = pycore.cross_validate(X, y, l1_ratio=0, alphas=[0.1, 0], folds=[i < 20 for i in range(80)])
    np.testing.assert_allclose(cv.fold_errors, refitted_errors(X, y, cv, 0, "gaussian"), rtol=1e-7)


def test_counted_folds_are_even_seeded_and_stratified():
    X, y = ordinary(n=53)[0], np.arange(53) < 5
    folds = pycore.cross_validate(X, y, alphas=[0.1], family="binomial").folds
    assert sorted(folds[:5]) == [0, 1, 2, 3, 4]
    assert sorted(Counter(folds).values()) == [10, 10, 11, 11, 11]
    assert pycore.assign_folds(53) == pycore.assign_folds(53) != pycore.assign_folds(53, seed=1)


def test_a_separated_fold_is_reported():
    X, y = [[x] for x in range(8)], [0, 0, 0, 1, 0, 1, 1, 1]
    with pytest.warns(pycore.FitWarning, match="In some fold"):
        cv = pycore.cross_validate(X, y, alphas=[0], folds=4, family="binomial")
    assert cv.path.converged
    assert not cv.converged


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
@pytest.mark.parametrize("mix", [0, 1e-4, 0.5, 1])
def test_the_default_grid_runs_from_nothing_to_nearly_least_squares(mix, unit):
    X, y = ordinary()
    path = pycore.fit_path(X, y * unit, l1_ratio=mix)
    full = np.array(path.at(0).coef_std)
    assert len(path.alphas) == 100
    assert path.alphas == sorted(path.alphas, reverse=True)
    assert np.linalg.norm(path.coefs_std[0]) <= (0 if mix else 0.01 * np.linalg.norm(full))
    assert np.linalg.norm(path.coefs_std[-1] - full) < 0.01 * np.linalg.norm(full)


@both_families
def test_a_point_on_a_path_does_not_depend_on_earlier_questions(family):
    X, y = ordinary(family=family)
    path = pycore.fit_path(X, y, l1_ratio=0.5, alphas=[0.2, 0.1], family=family)
    first = path.at(0.15).coef
    path.at(1e-4)
    assert path.at(0.15).coef == first


@both_families
@pytest.mark.parametrize(
    "start",
    [
        pycore.fit_steps,
        pycore.fit_path_steps,
        pycore.cross_validate_steps,
        lambda X, y, **more: pycore.cross_validate_mixes_steps(
            X, y, [0, 0.5], alphas=[0.1, 0], **more
        ),
        lambda X, y, **more: pycore.selection_frequencies_steps(X, y, [0.1], resamples=5, **more),
    ],
)
def test_progress_only_rises(start, family):
    fractions = list(start(*ordinary(family=family), family=family))
    assert len(fractions) > 3
    assert min(fractions) >= 0 and 0.7 < max(fractions) <= 1
    assert min(np.diff(fractions)) > -1e-12


def test_several_mixes_at_once_match_each_alone():
    X, y = ordinary()
    together = pycore.finish(pycore.cross_validate_mixes_steps(X, y, [0, 0.5, 1]))
    assert [cv.mean for cv in together] == [
        pycore.cross_validate(X, y, l1_ratio=m).mean for m in (0, 0.5, 1)
    ]


@both_families
@pytest.mark.parametrize("method", ["bootstrap", "halves"])
def test_real_features_are_selected_most_often(family, method):
    X, y = ordinary(n=300, family=family)
    alpha = 0.06 * pycore.fit_path(X, y, alphas=[1], family=family).alpha_max
    some, none = pycore.selection_frequencies(X, y, [alpha, 99], 1, 20, 0, family, method)
    assert min(some[:3]) > max(some[3:]) > 0
    assert not any(none)


@both_families
def test_a_refit_is_the_unpenalized_fit_on_the_kept_columns(family):
    X, y = ordinary(family=family)
    lasso = pycore.fit(X, y, 0.4 if family == "gaussian" else 0.06, family=family)
    refit, direct = pycore.refit(lasso), pycore.fit(X[:, lasso.active], y, 0, family=family)
    assert refit.active == lasso.active
    assert 0 < refit.df == len(lasso.active) < 6
    assert refit.predict(X) == pytest.approx(direct.predict(X[:, lasso.active]))
    assert refit.converged and not refit.notes


def test_random_numbers_have_the_right_distributions():
    random = pycore.Random(0)
    normals = np.array(random.normals(20_000, mean=3, sd=2))
    assert np.percentile(normals, [2.275, 50, 84.13]) == pytest.approx([-1, 3, 5], abs=0.08)
    orders = Counter(tuple(random.shuffled("abc")) for _ in range(6000))
    assert list(orders.values()) == pytest.approx([1000] * 6, abs=100)
    streams = [pycore.Random(1), pycore.Random(-1), pycore.Random(1, "other")]
    assert len({stream.uniform() for stream in streams}) == 3
