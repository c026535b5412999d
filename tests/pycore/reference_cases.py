"""One check for each file in cases/: faults reported against other libraries."""

import json
import math
from itertools import pairwise
from pathlib import Path

from reference_tools import assert_close, assert_fits, refused

import pycore

CASES = {path.stem: path for path in sorted(Path(__file__).with_name("cases").glob("*.json"))}


def check_case(name):
    case = json.loads(CASES[name].read_text(encoding="utf-8"))
    check = globals()[name.replace("-", "_")]
    check(case["X"], case["y"], case["params"], case["expected"], case["tolerance"])


def aic_wide(X, y, params, expected, tolerance):
    path = pycore.fit_path(X, y, alphas=params["alphas"])
    assert_close(path.dfs, expected["df"], tolerance)
    assert_close([fit.rss for fit in path.fits], expected["rss"], tolerance)
    with refused("falls without limit"):
        pycore.information_criteria(path)


def constant_column(X, y, params, expected, tolerance):
    for values in expected["fits"]:
        fit = pycore.fit(X, y, values["alpha"], values["l1_ratio"])
        assert_close(fit.predict([[4, 6, 50]]), [values.pop("prediction")], tolerance)
        assert "Column 2 is constant" in fit.notes[0]
    assert_fits(X, y, expected["fits"], tolerance)


def constant_y(X, y, params, expected, tolerance):
    assert_fits(X, y, expected["fits"], tolerance)
    path = pycore.fit_path(X, y)
    assert all(map(math.isfinite, path.alphas))
    assert not any(map(any, path.coefs))
    with refused("y is constant"):
        pycore.r2(y, path.at(0.1).predict(X))


def duplicate_columns(X, y, params, expected, tolerance):
    assert_fits(X, y, expected["fits"], tolerance)
    lasso = pycore.fit(X, y, 0.3)
    got = {
        "sum_of_first_two_coefs": sum(lasso.coef[:2]),
        "first_two_both_nonnegative": min(lasso.coef[:2]) >= 0,
        "third_coef": lasso.coef[2],
        "intercept": lasso.intercept,
        "objective": lasso.objective,
        "df": lasso.df,
    }
    assert_close(got, expected["lasso"], tolerance)
    least_squares = pycore.fit(X, y, 0)
    assert not lasso.unique
    assert not least_squares.unique
    assert_close(least_squares.coef[0], least_squares.coef[1], tolerance)


def enet_df(X, y, params, expected, tolerance):
    assert_fits(X, y, [expected["fits"][0] | {"df": expected["df"]}], tolerance)


def extreme_scores(X, y, params, expected, tolerance):
    scores = [row[0] for row in X]
    assert_close([pycore.sigmoid(score) for score in scores], expected["probability"], tolerance)
    assert_close(pycore.log_loss_from_scores(y, scores), expected["log_loss"], tolerance)


def lasso_alpha_zero(X, y, params, expected, tolerance):
    assert_fits(X, y, expected["fits"], tolerance)


def one_class_fold(X, y, params, expected, tolerance):
    with refused("fold 2 hold one class"):
        pycore.cross_validate(
            X, y, l1_ratio=0, alphas=[0.1], folds=params["folds_a"], family="binomial"
        )
    cv = pycore.cross_validate(
        X, y, l1_ratio=0, alphas=[0.1], folds=params["folds_b"], family="binomial"
    )
    assert_close([e[0] for e in cv.fold_errors], expected["folds_b"]["log_loss"], tolerance)
    for fold, auc in enumerate(expected["folds_b"]["auc"]):
        rows = list(zip(X, y, params["folds_b"], strict=True))
        train_X, train_y, _ = zip(*(row for row in rows if row[2] != fold), strict=True)
        test_X, test_y, _ = zip(*(row for row in rows if row[2] == fold), strict=True)
        scores = pycore.fit(train_X, train_y, 0.1, 0, "binomial").scores(test_X)
        if auc is None:
            with refused("one class"):
                pycore.roc_auc(test_y, scores)
        else:
            assert_close(pycore.roc_auc(test_y, scores), auc, tolerance)


def one_se_rule(X, y, params, expected, tolerance):
    cv = pycore.cross_validate(X, y, alphas=params["alphas"], folds=params["folds"])
    order = [cv.alphas.index(alpha) for alpha in params["alphas"]]
    got = {
        "fold_mse": [[errors[i] for i in order] for errors in cv.fold_errors],
        "cv_mean": [cv.mean[i] for i in order],
        "cv_se": [cv.se[i] for i in order],
        "alpha_min": cv.alpha_min,
        "alpha_1se": cv.alpha_1se,
    }
    assert_close(got, expected, tolerance)


def perfect_separation(X, y, params, expected, tolerance):
    unpenalized = pycore.fit(X, y, 0, family="binomial")
    assert unpenalized.separated
    assert not unpenalized.converged
    assert_fits(X, y, expected["fits"], tolerance, family="binomial")


def ridge_grid(X, y, params, expected, tolerance):
    alphas = pycore.fit_path(X, y, l1_ratio=0).alphas
    assert all(math.inf > a > b > 0 for a, b in pairwise(alphas))
    assert_fits(X, y, expected["fits"], tolerance)


def roc_ties(X, y, params, expected, tolerance):
    scores = [row[0] for row in X]
    curve = pycore.roc_curve(y, scores)
    assert_close(vars(curve), {key: expected[key] for key in ("auc", "fpr", "tpr")}, tolerance)
    assert pycore.roc_curve(y[::-1], scores[::-1]) == curve


def slow_correlated(X, y, params, expected, tolerance):
    assert_fits(X, y, expected["fits"], tolerance)
    swapped = [f | {k: f[k][::-1] for k in ("coef", "coef_std")} for f in expected["fits"]]
    assert_fits([row[::-1] for row in X], y, swapped, tolerance)


def tied_entry(X, y, params, expected, tolerance):
    assert_fits(X, y, expected["fits"], tolerance)
    assert_close(pycore.fit_path(X, y).alpha_max, expected["alpha_max"], tolerance)


def wide_ols(X, y, params, expected, tolerance):
    assert_fits(X, y, expected["fits"], tolerance)
    del expected["ols"]["flag"]
    assert_fits(X, y, [expected["ols"] | {"alpha": 0, "unique": False}], tolerance)
    assert "minimum norm" in pycore.fit(X, y, 0).notes[0]


def wide_posterior(X, y, params, expected, tolerance):
    posterior = pycore.posterior(X, y, math.sqrt(params["sigma2"]), math.sqrt(params["tau2"]))
    assert_close(vars(posterior), expected, tolerance)
