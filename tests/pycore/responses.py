"""Responses of each family, and its loss's gradient, written apart from pycore's."""

import numpy as np
from designs import DESIGNS, standardized
from scipy.special import expit, softmax

NEW_FAMILIES = ["poisson", "multinomial", "cox"]
LIKELIHOODS = ["binomial", *NEW_FAMILIES]


def drawn(family, n=80, p=5, seed=0, kind="plain", classes=3):
    random = np.random.default_rng(seed)
    X = DESIGNS[kind](random, n, p)
    X, n = X * random.uniform(0.5, 4, X.shape[1]) + 2, len(X)
    score = standardized(X) @ random.normal(size=X.shape[1])
    score /= score.std() or 1
    ranks = (score + random.logistic(size=n)).argsort().argsort()
    ends = np.ceil(8 * random.exponential(np.exp(-score)))  # with many ties
    return X, {
        "gaussian": score + random.normal(size=n),
        "binomial": ranks * 2 // n,
        "multinomial": ranks * classes // n,
        "poisson": random.poisson(np.exp(0.5 + 0.6 * score)) + (ranks == n - 1),
        "cox": np.c_[ends, (random.random(n) < 0.7) | (ends == ends.min())],
    }[family]


def residuals(family, y, scores, weights):
    """Minus the derivative of the summed loss by each score."""
    if family == "cox":
        at_risk = (y[:, 0] >= y[:, :1]) * weights * np.exp(scores - scores.max())
        events = weights * y[:, 1]
        return events - events @ (at_risk / at_risk.sum(1, keepdims=True))
    if family == "multinomial":
        return weights[:, None] * ((y[:, None] == np.unique(y)) - softmax(scores, axis=1))
    mean = {"poisson": np.exp, "binomial": expit, "gaussian": np.array}[family]
    return weights * (y - mean(scores))


def correlations_on(X, y, fit, weights=None, offset=0):
    """On each standardized weight, after a check that the intercept is at rest."""
    weights = np.ones(len(X)) if weights is None else weights
    scores = X @ np.transpose(fit.coef) + fit.intercept + offset
    missed = residuals(fit.family, y, scores, weights) / weights.sum()
    assert abs(missed.sum(0)).max() < 1e-8
    centred = X - np.average(X, 0, weights)
    sds = np.sqrt(np.average(centred**2, 0, weights))
    return missed.T @ (centred / np.where(np.ptp(X, axis=0) > 0, sds, np.inf))


def net_breach(X, y, fit, factors=1, **data):
    w = np.array(fit.coef_std)
    correlations = correlations_on(X, y, fit, **data) - fit.alpha * (1 - fit.l1_ratio) * factors * w
    limits = fit.alpha * fit.l1_ratio * factors
    return np.where(
        w != 0, abs(correlations - limits * np.sign(w)), abs(correlations) - limits
    ).max()
