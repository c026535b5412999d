"""pycore beside scikit-learn and SciPy. This runs when the book is built, never in a browser."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from scipy.linalg import lstsq
from scipy.optimize import lsq_linear, minimize
from scipy.special import expit
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import ElasticNet, LogisticRegression, Ridge, RidgeCV
from sklearn.preprocessing import StandardScaler

import pycore
from data import Dataset

STRENGTHS = (0.5, 0.1, 0.02)
"""The penalties tried, as shares of the α at which the lasso is empty."""


def largest_gap(
    data: Dataset, l1_ratio: float | None, labels: list[int] | None = None
) -> float | None:
    """The largest difference in a standardized coefficient, over the largest such coefficient.

    An `l1_ratio` of None means no penalty. There is no gap where there is no finite fit.
    """
    y: Any = data.y if labels is None else labels
    Z = StandardScaler().fit_transform(np.array(data.X))
    top = np.abs(Z.T @ (np.array(y) - np.mean(y))).max() / data.n
    gaps = []
    for alpha in [0.0] if l1_ratio is None else [float(share * top) for share in STRENGTHS]:
        ours = pycore.fit(
            data.X, y, alpha, l1_ratio or 0, "gaussian" if labels is None else "binomial"
        )
        if ours.separated:
            return None
        theirs = (_linear if labels is None else _logistic)(Z, np.array(y), alpha, l1_ratio or 0)
        gaps.append(float(np.abs(ours.coef_std - theirs).max() / np.abs(theirs).max()))
    return max(gaps)


def weighted_gap(data: Dataset, l1_ratio: float, intercept: bool) -> float:
    """The same for a linear fit whose rows have uneven weights."""
    X, y, weights = np.array(data.X), np.array(data.y), 1.0 + np.arange(data.n) % 4
    Z = StandardScaler(with_mean=intercept).fit(X, sample_weight=weights).transform(X)
    alpha = 0.05 * float(y.std())
    ours = pycore.fit(data.X, data.y, alpha, l1_ratio, weights=weights, intercept=intercept)
    model = (
        ElasticNet(alpha=alpha, l1_ratio=l1_ratio, tol=1e-14, max_iter=10**6)
        if l1_ratio
        else Ridge(alpha=weights.sum() * alpha, solver="svd")
    )
    theirs = model.set_params(fit_intercept=intercept).fit(Z, y, sample_weight=weights).coef_
    return float(np.abs(ours.coef_std - theirs).max() / np.abs(theirs).max())


def large_table(rows: int, features: int) -> tuple[Any, Any]:
    """Large enough that pycore works on it with NumPy."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, features)) + random.normal(size=(rows, 1))
    return X, X[:, :5] @ [2, -1.5, 1, -1, 0.5] + random.normal(size=rows)


def large_gap(X: Any, y: Any, l1_ratio: float) -> float:
    ours = pycore.fit(X, y, 0.2, l1_ratio)
    theirs = _linear(StandardScaler().fit_transform(X), y, 0.2, l1_ratio)
    return float(np.abs(ours.coef_std - theirs).max() / np.abs(theirs).max())


def other_gaps(data: Dataset) -> dict[str, float]:
    """The same measure for each of the other estimators, on data with independent columns."""
    X, y = data.X, np.array(data.y) - np.mean(data.y)
    Z, columns = StandardScaler().fit_transform(np.array(X)), range(data.p)
    alpha, groups = 0.1 * float(np.abs(Z.T @ y).max()) / data.n, np.arange(data.p) // 3

    def on(features: Any) -> Any:
        w = np.zeros(data.p)
        w[list(features)] = lstsq(Z[:, list(features)], y)[0]
        return w

    def best(subsets: Any) -> Any:
        return min(map(on, subsets), key=lambda w: np.sum((y - Z @ w) ** 2))

    forward, backward = np.zeros(data.p), on(columns)
    for _ in range(4):
        forward = best({*np.flatnonzero(forward), j} for j in columns)
    for size in range(data.p - 1, 3, -1):
        backward = best(combinations(np.flatnonzero(backward), size))
    axes, lasso = PCA(3).fit(Z).components_, _linear(Z, y, alpha, 1)
    gamma = 2 + 2 / float(np.linalg.eigvalsh(Z.T @ Z / data.n)[0])  # convex, so one minimum
    weak = alpha / 20
    peer = RidgeCV([data.n * 0.1], store_cv_results=True).fit(Z, y)
    pairs = {
        "Best subset": (pycore.best_subsets(X, y)[4].coef_std, best(combinations(columns, 4))),
        "Forward selection": (pycore.forward_stepwise(X, y)[4].coef_std, forward),
        "Backward selection": (pycore.backward_stepwise(X, y)[4].coef_std, backward),
        "Relaxed lasso": (pycore.relaxed_lasso(X, y, alpha).coef_std, on(np.flatnonzero(lasso))),
        "PCR": (pycore.pcr(X, y, 3).coef_std, lstsq(Z @ axes.T, y)[0] @ axes),
        "PLS": (pycore.pls(X, y, 3).coef_std, PLSRegression(3, scale=False).fit(Z, y).coef_),
        "Group lasso": (
            pycore.group_lasso(X, y, groups, alpha).coef_std,
            _grouped(Z, y, alpha, groups),
        ),
        "MCP": (
            pycore.fit_concave(X, y, weak, "mcp", gamma).coef_std,
            _reweighted(Z, y, weak, lambda size: weak - size / gamma),
        ),
        "SCAD": (
            pycore.fit_concave(X, y, weak, "scad", gamma).coef_std,
            _reweighted(Z, y, weak, lambda size: (gamma * weak - size) / (gamma - 1)),
        ),
        "Fused lasso": (pycore.fused_lasso(y[:60], y.std()), _fused(y[:60], y.std())),
        "Leave-one-out": (
            np.square(pycore.leave_one_out(X, y, [0.1]).residuals[0]),
            peer.cv_results_.ravel(),
        ),
    }
    return {name: float(np.abs(a - b).max() / np.abs(b).max()) for name, (a, b) in pairs.items()}


def _proximal(Z: Any, y: Any, shrink: Callable[[Any, Any, float], Any]) -> Any:
    """Gradient steps on the loss, each followed by `shrink(new, old, step)`, until they stop."""
    gram, correlations = Z.T @ Z / len(y), Z.T @ y / len(y)
    w, step = np.zeros(len(correlations)), 1 / float(np.linalg.eigvalsh(gram)[-1])
    for _ in range(100_000):
        old, w = w, shrink(w + step * (correlations - gram @ w), w, step)
        if np.abs(w - old).max() <= 1e-14 * np.abs(w).max():
            break
    return w


def _grouped(Z: Any, y: Any, alpha: float, groups: Any) -> Any:
    def shrink(w: Any, _: Any, step: float) -> Any:
        shares = 1 - step * alpha * np.sqrt(np.bincount(groups) / np.bincount(groups, w * w))
        return w * np.maximum(shares, 0)[groups]

    return _proximal(Z, y, shrink)


def _reweighted(Z: Any, y: Any, alpha: float, slope: Callable[[Any], Any]) -> Any:
    """Soft thresholding, by the penalty's slope at the last weights."""

    def shrink(w: Any, old: Any, step: float) -> Any:
        return np.sign(w) * np.maximum(abs(w) - step * slope(abs(old)).clip(0, alpha), 0)

    return _proximal(Z, y, shrink)


def _fused(y: Any, lam: float) -> Any:
    """By its dual, which is least squares within a box."""
    steps = np.diff(np.eye(len(y)), axis=0).T
    return y - steps @ lsq_linear(steps, y, (-lam, lam), method="bvls", tol=1e-14).x


def _linear(Z: Any, y: Any, alpha: float, l1_ratio: float) -> Any:
    if not alpha:
        return lstsq(Z, y - y.mean(), cond=1e-10)[0]
    if not l1_ratio:
        return Ridge(alpha=len(y) * alpha, solver="svd").fit(Z, y).coef_
    return ElasticNet(alpha=alpha, l1_ratio=l1_ratio, tol=1e-14, max_iter=10**6).fit(Z, y).coef_


def _logistic(Z: Any, y: Any, alpha: float, l1_ratio: float) -> Any:
    n, p = Z.shape
    if not l1_ratio:
        C = 1 / (n * alpha) if alpha else np.inf
        return LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(Z, y).coef_[0]
    absolute, squared = alpha * l1_ratio, alpha * (1 - l1_ratio)

    def objective(v: Any) -> tuple[float, Any]:
        """Smooth, once each coefficient is written as a positive part less a negative part."""
        w = v[:p] - v[p:-1]
        scores = Z @ w + v[-1]
        misses = (expit(scores) - y) / n
        slope = Z.T @ misses + squared * w
        loss = np.mean(np.logaddexp(0, scores) - y * scores)
        total = loss + absolute * v[:-1].sum() + squared / 2 * w @ w
        return total, np.concatenate([absolute + slope, absolute - slope, [misses.sum()]])

    bounds = [(0, None)] * (2 * p) + [(None, None)]
    strict = {"ftol": 0, "gtol": 1e-12, "maxcor": 50}
    v = minimize(objective, np.zeros(2 * p + 1), jac=True, bounds=bounds, options=strict).x
    return v[:p] - v[p:-1]
