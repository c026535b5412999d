"""Print, for each split and size, each method's held-out RMSE and the α that 5-fold CV chose.

This is too much work for a browser. Chapter real-data checks it against pycore.
"""

import json
from typing import Any

import numpy as np
from sklearn.linear_model import lasso_path
from threadpoolctl import threadpool_limits

import pycore
from lib.estimators import LASSO, OLS, RIDGE, Estimator
from lib.real_data.few_patients import GRIDS, SIZES, SPLITS, split


def predictions(method: Estimator, alphas: Any, X: Any, y: Any, new: Any) -> Any:
    """A column for each α."""
    Z, centred = (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean()
    if method is LASSO:
        Z = np.asfortranarray(Z)
        coefs = lasso_path(Z, centred, alphas=alphas, max_iter=10**5, check_input=False)[1]
    elif method is RIDGE:
        values, V = np.linalg.eigh(Z.T @ Z)
        coefs = V @ ((V.T @ Z.T @ centred)[:, None] / (values[:, None] + len(y) * alphas))
    else:
        coefs = np.linalg.lstsq(Z, centred[:, None], rcond=1e-10)[0]
    return y.mean() + (new - X.mean(axis=0)) / X.std(axis=0) @ coefs


def choice(method: Estimator, X: Any, y: Any) -> float:
    folds, alphas, total = np.array(pycore.assign_folds(len(y), 5, 0)), np.array(GRIDS[method]), 0
    for out in (folds == fold for fold in range(5)):
        guesses = predictions(method, alphas, X[~out], y[~out], X[out])
        total += ((guesses - y[out, None]) ** 2).sum(axis=0)
    return float(alphas[np.argmin(total)])


def results(seed: int) -> dict[str, Any]:
    train, test = split(SIZES[-1], seed)
    rows, targets, new = np.array(train.X), np.array(train.y), np.array(test.X)
    errors: dict[str, list[float]] = {
        key: [] for key in ("mean", "ten", OLS.key, RIDGE.key, LASSO.key)
    }
    chosen: dict[str, list[float]] = {OLS.key: [], RIDGE.key: [], LASSO.key: []}
    for X, y in ((rows[:n], targets[:n]) for n in SIZES):
        errors["mean"].append(round(pycore.rmse(test.y, [y.mean()] * test.n), 2))
        on_ten = predictions(OLS, None, X[:, :10], y, new[:, :10])[:, 0]
        errors["ten"].append(round(pycore.rmse(test.y, on_ten), 2))
        for method in (OLS, RIDGE, LASSO):
            alpha = 0.0 if method is OLS else choice(method, X, y)
            guesses = predictions(method, np.array([alpha]), X, y, new)[:, 0]
            errors[method.key].append(round(pycore.rmse(test.y, guesses), 2))
            chosen[method.key].append(float(f"{alpha:.6g}"))
    return {"errors": errors, "alphas": chosen}


with threadpool_limits(1):  # on matrices this small, threads only wait for each other
    print(json.dumps([results(seed) for seed in range(SPLITS)]))
