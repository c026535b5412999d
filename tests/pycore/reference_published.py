"""Results from textbooks, papers, NIST and glmnet, read from the folder of reference data."""

import csv
import json
import math
from pathlib import Path

from reference_tools import assert_close, assert_fits

import pycore

HEART = ["sbp", "tobacco", "ldl", "famhist", "obesity", "alcohol", "age"]


def published_cases(folder):
    cases = json.loads(Path(folder, "published.json").read_text(encoding="utf-8"))["cases"]
    methods = json.loads(Path(folder, "methods.json").read_text(encoding="utf-8"))["cases"]
    weighted = [case for case in methods if case["method"] == "fit"]
    return {case["id"]: case for case in cases} | {
        f"weighted-{k}": case | {"data": f"{case['data']}.csv"} for k, case in enumerate(weighted)
    }


def check_published(folder, case):
    with Path(folder, "data", case["data"]).open(encoding="utf-8", newline="") as file:
        rows = [{name: float(v) for name, v in row.items()} for row in csv.DictReader(file)]
    X, y = features_and_target(case["data"], rows)
    if "weights" in case:
        return weighted(
            *features_and_target(case["data"], [r for r in rows if r.get("train", 1)]), case
        )
    expected, penalty = dict(case["expected"]), case["penalty"]
    if case["id"].startswith(("prostate-esl", "prostate-ridge")):
        got = prostate_table(case["id"], X, y, [row["train"] for row in rows], penalty)
    else:
        if case["data"] == "prostate.csv":
            X, y = features_and_target(case["data"], [row for row in rows if row["train"]])
        family = "binomial" if case["data"] == "saheart.csv" else "gaussian"
        if fits := expected.pop("fits", None):
            assert_fits(X, y, fits, case["tolerance"], l1_ratio=penalty["l1_ratio"], family=family)
        got = (path_facts if fits else RECIPES[case["id"]])(X, y, penalty, family)
    assert_close(got, expected, case["tolerance"])
    unrounded = {key: value for key, value in case.get("exact", {}).items() if key in got}
    assert_close(got, unrounded, {"rel": 1e-8, "abs": 1e-10})


def weighted(X, y, case):
    expected = {key: case[key] for key in ("alpha", "l1_ratio", "intercept", "coef")}
    options = {key: case[key] for key in ("family", "penalty_factors")}
    weights = [1 + row % 3 for row in range(len(y))]
    assert_fits(X, y, [expected], {"abs": 1e-6, "zeros": "exact"}, weights=weights, **options)


def features_and_target(file, rows):
    target = {"prostate.csv": "lpsa", "saheart.csv": "chd"}.get(file, "y")
    names = HEART if target == "chd" else [n for n in rows[0] if n not in (target, "train")]
    return [[row[name] for name in names] for row in rows], [row[target] for row in rows]


def unpenalized(X, y, penalty, family):
    fit = pycore.fit(X, y, 0, family=family)
    errors = pycore.standard_errors(fit)
    beta, se = [fit.intercept, *fit.coef], [errors.intercept, *errors.coef]
    got = {"beta": beta, "se": se, "z": [b / s for b, s in zip(beta, se, strict=True)]}
    if family == "gaussian":
        return got | {"residual_sd": errors.noise_sd, "r2": pycore.r2(y, fit.predict(X))}
    return got | {
        "auc": pycore.roc_auc(y, fit.predict(X)),
        "log_loss": pycore.log_loss(y, fit.predict(X)),
        "auc_of_raw_age_with_ties": pycore.roc_auc(y, [row[-1] for row in X]),
    }


def prostate_table(name, X, y, in_training, penalty):
    """The book standardizes all 97 rows with ddof 1, and only then splits them."""
    Z = [[z * math.sqrt(1 - 1 / len(y)) for z in row] for row in pycore.standardize(X)]
    train, test = ([i for i, t in enumerate(in_training) if t == part] for part in (1, 0))
    X, target = [Z[i] for i in train], [y[i] for i in train]
    got = {} if penalty else unpenalized(X, target, None, "gaussian")
    if name.endswith("subset"):
        fit = pycore.fit([row[:2] + [0] * 6 for row in X], target, 0)
    elif name.endswith("lasso"):
        path = pycore.fit_path(X, target)
        budget = penalty["l1_fraction_of_ols"] * pycore.budget_for_alpha(path, 0)
        fit = path.at(pycore.alpha_for_budget(path, budget))
    elif name.endswith("3.3-ridge"):
        # The book's slopes have no intercept, which is what adding each row's mirror image gives.
        mean = pycore.mean(target)
        X, target = X + [[-z for z in row] for row in X], target + [2 * mean - v for v in target]
        fit = five_df_ridge(X, target)
    else:
        fit = five_df_ridge(X, target) if penalty else pycore.fit(X, target, 0)
    assert_close(fit.alpha, (penalty or {}).get("alpha", 0), {"rel": 1e-9})
    predicted = fit.predict([Z[i] for i in test])
    squares = [(y[i] - guess) ** 2 for i, guess in zip(test, predicted, strict=True)]
    return got | {
        "beta": [fit.intercept, *fit.coef],
        "df": fit.df,
        "test_mse": pycore.mean(squares),
        "test_se": pycore.sd(squares) / math.sqrt(len(test) - 1),
    }


def five_df_ridge(X, y):
    path = pycore.fit_path(X, y, l1_ratio=0, standardize=False)
    return path.at(pycore.alpha_for_df(path, 5))


def path_facts(X, y, penalty, family):
    path = pycore.fit_path(X, y, l1_ratio=penalty["l1_ratio"], family=family)
    if family == "gaussian" or penalty["l1_ratio"] < 1:
        return {"alpha_max": path.alpha_max}
    order = sorted(HEART, key=lambda name: -entry_alpha(path, HEART.index(name)))
    return {"alpha_max": path.alpha_max, "entry_order": order}


def entry_alpha(path, feature):
    """Two features can enter between the same two points of the grid, so bisect."""
    first = next(i for i, fit in enumerate(path.fits) if feature in fit.active)
    high, low = path.alphas[first - 1 : first + 1]
    for _ in range(8):
        middle = (low + high) / 2
        low, high = (middle, high) if feature in path.at(middle).active else (low, middle)
    return low


def cross_validated(X, y, penalty, family):
    folds = [row % (5 if family == "binomial" else 10) for row in range(len(y))]
    cv = pycore.cross_validate(
        X, y, l1_ratio=penalty["l1_ratio"], alphas=penalty["alphas"], folds=folds, family=family
    )
    choices = {"alpha_min": cv.alpha_min, "alpha_1se": cv.alpha_1se}
    return {"cv_mean": cv.mean, "cv_se": cv.se} | choices


def exact_path(X, y, penalty, family):
    path, unit = pycore.fit_path(X, y), math.sqrt(len(y))
    knots = pycore.lasso_knots(path)
    at_1000 = path.at(pycore.alpha_for_budget(path, 1000 / unit))
    return {
        "alphas": knots.alphas,
        "coef_std": [fit.coef_std for fit in knots.fits],
        "events": [(e.feature + 1) * (1 if e.kind == "enters" else -1) for e in knots.events],
        "ols_l1_norm_paper_units": pycore.budget_for_alpha(path, 0) * unit,
        "active_at_l1_norm_1000": [j + 1 for j in at_1000.active],
    }


def criteria(X, y, penalty, family):
    path = pycore.fit_path(X, y, l1_ratio=penalty["l1_ratio"], alphas=penalty["alphas"])
    found = pycore.information_criteria(path)
    choices = {"alpha_aic": found.alpha_aic, "alpha_bic": found.alpha_bic}
    return vars(found) | choices | {"rss": [fit.rss for fit in path.fits]}


def posterior(X, y, penalty, family):
    noise_sd = math.sqrt(penalty["sigma2"])
    found = pycore.posterior(X, y, noise_sd, math.sqrt(penalty["tau2"]))
    errors = pycore.standard_errors(pycore.fit(X, y, found.alpha, 0), noise_sd)
    return {"mean": found.mean, "posterior_sd": found.sd, "ridge_sampling_se": errors.coef_std}


RECIPES = {
    "prostate-cv": cross_validated,
    "diabetes-lars-order": exact_path,
    "diabetes-knots": exact_path,
    "diabetes-aic-bic-lasso": criteria,
    "diabetes-aic-bic-ridge": criteria,
    "diabetes-posterior": posterior,
    "saheart-esl-4.2": unpenalized,
    "saheart-esl-4.2-z": unpenalized,
    "saheart-auc": unpenalized,
    "saheart-cv": cross_validated,
    "nist-norris": unpenalized,
    "nist-longley": unpenalized,
}
