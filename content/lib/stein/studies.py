"""The James–Stein rule on fresh samples, and ridge with its penalty learned from the data."""

from collections.abc import Sequence
from math import dist
from typing import Any

import numpy as np

import pycore
from lib.stein.many_means import share_kept

LAMBDAS = pycore.log_grid(1000, 0.1, 33)
ROWS, FEATURES, SIGMA, TAU = 40, 20, 3.0, 1.0


def sampled_errors(means: Sequence[float], samples: int) -> dict[str, Any]:
    """For each rule, its squared error in each sample (a row) for each mean (a column)."""
    y = np.random.RandomState(0).normal(means, size=(samples, len(means)))
    kept = np.array([[share_kept(row)] for row in y.tolist()])
    guesses = {"measured": y, "plain": kept * y, "positive": np.maximum(kept, 0) * y}
    return {rule: (guess - means) ** 2 for rule, guess in guesses.items()}


def common_share_risk(truth: Any, errors: Any, samples: int = 10_000) -> float:
    """The risk of shrinking to the mean by one share, over that of the raw measurements.

    The standard `errors` may differ. The rule takes their mean square for σ².
    """
    y = np.random.RandomState(0).normal(truth, errors, size=(samples, len(truth)))
    gaps = y - y.mean(axis=1, keepdims=True)
    removed = (len(truth) - 3) * np.mean(errors**2) / (gaps**2).sum(axis=1, keepdims=True)
    shrunk = y - np.minimum(removed, 1) * gaps
    return float(((shrunk - truth) ** 2).sum() / ((y - truth) ** 2).sum())


def world(seed: int) -> tuple[Any, Any, Any]:
    """Features, targets, and true coefficients that are drawn from the prior. No intercept."""
    random = np.random.RandomState(seed)
    X, truth = random.normal(size=(ROWS, FEATURES)), random.normal(0, TAU, FEATURES)
    return X, random.normal(X @ truth, SIGMA), truth


def log_evidence(X: Any, y: Any, lambdas: Sequence[float]) -> Any:
    """The log marginal likelihood at each λ with its best σ, apart from a constant."""
    squares, directions = np.linalg.eigh(X @ X.T)
    variances = 1 + squares / np.array(lambdas)[:, None]
    noise = ((directions.T @ y) ** 2 / variances).mean(axis=1)
    return -(len(y) * np.log(noise) + np.log(variances).sum(axis=1)) / 2


def contest(seed: int) -> dict[str, Any]:
    """Ridge's squared error in the coefficients: along the path, and at each way of choosing λ."""
    X, y, truth = world(seed)
    alphas = [lam / ROWS for lam in LAMBDAS]
    cv = pycore.cross_validate(X, y, l1_ratio=0, alphas=alphas, standardize=False, intercept=False)
    left_out = pycore.leave_one_out(X, y, alphas, standardize=False, intercept=False)
    chosen = {
        "least squares": 0.0,
        "5-fold CV": cv.alpha_min,
        "leave-one-out": left_out.alpha_min,
        "empirical Bayes": alphas[log_evidence(X, y, LAMBDAS).argmax()],
        "the true prior": pycore.from_prior(ROWS, TAU, SIGMA),
    }
    return {
        "path": [dist(coef, truth) ** 2 for coef in cv.path.coefs],
        "lambda": {way: ROWS * alpha for way, alpha in chosen.items()},
        "error": {way: dist(cv.path.at(alpha).coef, truth) ** 2 for way, alpha in chosen.items()},
    }
