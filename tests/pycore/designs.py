"""Awkward data of many kinds, and an independent check of the optimality conditions."""

import numpy as np
from scipy.linalg import hadamard
from scipy.special import expit


def _normal(random, n, p):
    return random.normal(size=(n, p))


def _copies(random, n, p):
    return _normal(random, n, p)[:, random.integers(0, max(p // 2, 1), p)]


def _orthogonal_and_their_sums(random, n, p):
    columns = hadamard(8 if n < 16 else 16)[:, 1:]
    return np.hstack([columns, columns @ random.integers(-1, 2, (columns.shape[1], p))]) * 1.0


def _indicators(random, n, p):
    return np.hstack([np.eye(k)[random.permutation(n) % k] for k in random.integers(2, 5, 3)])


DESIGNS = {
    "plain": _normal,
    "correlated": lambda r, n, p: 0.03 * _normal(r, n, p) + _normal(r, n, 1),
    "copies": lambda r, n, p: _copies(r, n, p) * r.choice([-1, 1, 3.7], p),
    "near copies": lambda r, n, p: _copies(r, n, p) + 10 ** r.uniform(-12, -6) * _normal(r, n, p),
    "yes or no": lambda r, n, p: (_normal(r, n, p) > 0.7) * 1.0,
    "indicators": _indicators,
    "tied": _orthogonal_and_their_sums,
    "powers": lambda r, n, p: r.uniform(-9, -3, (n, 1)) ** np.arange(1, min(p, 8) + 1),
    "with a constant": lambda r, n, p: np.c_[_normal(r, n, p), np.full(n, 1.47)],
}


def awkward(kind, n, p, seed, family="gaussian"):
    """Half of the targets are whole-number mixes of the columns, which is what makes ties."""
    random = np.random.default_rng(seed)
    X = DESIGNS[kind](random, n, p)
    y = standardized(X) @ random.integers(-1, 2, X.shape[1]) + seed % 2 * random.normal(size=len(X))
    if family == "gaussian":
        return X, y
    return X, (y.argsort().argsort() >= len(y) // 2) * 1.0


def ordinary(n=60, p=6, seed=0, family="gaussian"):
    random = np.random.default_rng(seed)
    Z = random.normal(size=(n, p)) + 0.7 * random.normal(size=(n, 1))
    y = Z[:, :3] @ [2, -1.5, 1][:p] + 2 * random.normal(size=n)
    X = Z * random.uniform(0.2, 5, p) + random.uniform(-9, 9, p)
    return X, (y + 3 if family == "gaussian" else (y > 0.5) * 1.0)


def standardized(X):
    return (X - X.mean(0)) / np.where(np.ptp(X, axis=0) > 0, X.std(0), np.inf)


def breach(X, y, fit, standardize=True):
    """The worst breach of the optimality conditions, over the largest gradient at zero."""
    Z = standardized(X) if standardize else X - X.mean(0)
    weights = np.array(fit.coef_std if standardize else fit.coef)
    scores = fit.intercept + X @ fit.coef
    residuals = y - (expit(scores) if fit.family == "binomial" else scores)
    correlations = Z.T @ residuals / len(y) - fit.alpha * (1 - fit.l1_ratio) * weights
    l1 = fit.alpha * fit.l1_ratio
    breaches = np.where(
        weights != 0, abs(correlations - l1 * np.sign(weights)), abs(correlations) - l1
    )
    return max(breaches.max(), abs(residuals.mean())) / largest_gradient(Z, y)


def largest_gradient(Z, y):
    return abs(Z.T @ (y - y.mean())).max() / len(y)
