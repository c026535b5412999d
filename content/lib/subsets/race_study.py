"""Five methods on thousands of small samples at once. Chapter subsets checks these against pycore.

Arrays have one entry for each sample, and then for each signal-to-noise ratio.
"""

from typing import Any, NamedTuple

import numpy as np

from lib.subsets.race_entrants import COLORS, FEATURES, ROWS, SAMPLES, SNRS

SHARES = np.logspace(0, -2.5, 25)  # of the α at which the lasso is empty
RIDGE_ALPHAS, GAMMAS = np.logspace(2, -3, 25), (1, 0.75, 0.5, 0.25, 0)
BITS = 1 << np.arange(FEATURES)


class Draws(NamedTuple):
    covariance: Any
    truth: Any
    sds: Any  # of the noise, at each ratio
    X: Any
    noise: Any

    @staticmethod
    def of(real: int, correlation: float, samples: int, seed: int) -> "Draws":
        """The real features are evenly spaced. Correlation falls as a power of the distance."""
        random, places = np.random.default_rng(seed), np.arange(FEATURES)
        covariance = correlation ** np.abs(places[:, None] - places)
        truth = 1.0 * (places % (FEATURES // real) == 0)
        X = random.normal(size=(samples, ROWS, FEATURES)) @ np.linalg.cholesky(covariance).T
        sds = np.sqrt(truth @ covariance @ truth / np.array(SNRS))
        return Draws(covariance, truth, sds, X, random.normal(size=(samples, ROWS)))

    @property
    def y(self) -> Any:
        return (self.X @ self.truth)[:, None] + self.sds[:, None] * self.noise[:, None]


def _solved(gram: Any, kept: Any, sides: Any) -> Any:
    """Solve among the kept features, for each right-hand side in the last axis."""
    square = np.where(kept[..., None] & kept[..., None, :], gram, np.eye(FEATURES))
    return np.linalg.solve(square, sides * kept[..., None])


def _subsets(draws: Draws, Z: Any) -> tuple[Any, Any]:
    """The best subset and the forward one at each size, from the RSS of every subset."""
    parts = np.stack([draws.X @ draws.truth, draws.noise], axis=-1)
    table = np.concatenate([Z, parts - parts.mean(axis=1, keepdims=True)], axis=-1)
    left = (table.transpose(0, 2, 1) @ table)[:, None]
    for _ in range(FEATURES):  # Each subset so far splits in two: without this feature, and with.
        rest, edge = left[..., 1:, 1:], left[..., 1:, :1]
        left = np.concatenate([rest, rest - edge * left[..., :1, 1:] / left[..., :1, :1]], axis=1)
    mixes = np.array([[1, sd, sd, sd * sd] for sd in draws.sds])
    rss = mixes @ left.reshape(len(Z), -1, 4).transpose(0, 2, 1)
    sizes = np.array([code.bit_count() for code in range(2**FEATURES)])
    codes = (np.flatnonzero(sizes == size) for size in range(FEATURES + 1))
    best = [own[rss[..., own].argmin(axis=-1)] for own in codes]
    forward = best[:1]
    for _ in range(FEATURES):
        now = forward[-1][..., None]
        options = np.where(now & BITS, np.inf, np.take_along_axis(rss, now | BITS, axis=-1))
        forward.append(forward[-1] | BITS[options.argmin(axis=-1)])
    return np.array(best)[..., None] & BITS > 0, np.array(forward)[..., None] & BITS > 0


def _lassos(gram: Any, correlations: Any) -> tuple[Any, Any]:
    """The lasso and its refit at each α. Sweeps guess the signs, and one solve then proves them."""
    grams = np.repeat(gram, len(SNRS), axis=0)
    flat = correlations.reshape(-1, FEATURES)
    path = np.zeros((len(SHARES), *flat.shape, 2))
    for k, share in enumerate(SHARES[1:], 1):
        alphas, open_ = share * np.abs(flat).max(axis=1), np.arange(len(flat))
        w, sweeps = path[k - 1, ..., 0].copy(), 2
        while len(open_):
            G, c, a = grams[open_], flat[open_], alphas[open_]
            for j in list(range(FEATURES)) * sweeps:
                z = w[:, j] + c[:, j] - np.einsum("ij,ij->i", G[:, j], w)
                w[:, j] = z - np.minimum(np.maximum(z, -a), a)
            path[k, open_] = both = _solved(
                G, w != 0, np.stack([c - a[:, None] * np.sign(w), c], -1)
            )
            left = np.abs(c - (G @ both[..., :1])[..., 0])
            wrong = ((both[..., 0] * w < 0) | (left > a[:, None] * (1 + 1e-9))).any(axis=1)
            open_, w, sweeps = open_[wrong], w[wrong], 2 * sweeps
    return path[..., 0].reshape(-1, *correlations.shape), path[..., 1].reshape(
        -1, *correlations.shape
    )


def candidates(draws: Draws) -> dict[str, Any]:
    """Each method's coefficients, with one more axis in front for its settings."""
    scales = draws.X.std(axis=1, keepdims=True)
    Z = (draws.X - draws.X.mean(axis=1, keepdims=True)) / scales
    gram, correlations = Z.transpose(0, 2, 1) @ Z / ROWS, draws.y @ Z / ROWS
    best, forward = (
        _solved(gram[:, None], kept, correlations[..., None])[..., 0] for kept in _subsets(draws, Z)
    )
    lasso, refit = _lassos(gram, correlations)
    relaxed = np.concatenate([gamma * lasso + (1 - gamma) * refit for gamma in GAMMAS])
    ridge = correlations @ np.linalg.inv(
        gram + RIDGE_ALPHAS[:, None, None, None] * np.eye(FEATURES)
    )
    return {
        name: w / scales
        for name, w in zip(COLORS, (best, forward, lasso, relaxed, ridge), strict=True)
    }


def race(real: int, correlation: float, samples: int = SAMPLES, seed: int = 0) -> dict[str, Any]:
    """For each method, once it is tuned on as many rows again: the percentage by which its exact
    test MSE exceeds the noise, and how many features it keeps."""
    train, tuning = (Draws.of(real, correlation, samples, 2 * seed + k) for k in (0, 1))
    results = {}
    for name, coefs in candidates(train).items():
        levels = train.y.mean(axis=-1) - (coefs @ train.X.mean(axis=1)[..., None])[..., 0]
        misses = coefs @ tuning.X.transpose(0, 2, 1) + (levels[..., None] - tuning.y)
        chosen = (
            np.einsum("...i,...i", misses, misses).argmin(axis=0),
            *np.indices(levels.shape[1:]),
        )
        gaps = coefs[chosen] - train.truth
        excess = ((gaps @ train.covariance) * gaps).sum(axis=-1) + levels[chosen] ** 2
        results[name] = 100 * excess / train.sds**2, np.count_nonzero(coefs[chosen], axis=-1)
    return results


def summary(real: int, correlation: float) -> dict[str, dict[str, list[float]]]:
    return {
        name: {
            "excess": excess.mean(axis=0).round(1).tolist(),
            "se": (excess.std(axis=0, ddof=1) / SAMPLES**0.5).round(1).tolist(),
            "kept": kept.mean(axis=0).round(1).tolist(),
        }
        for name, (excess, kept) in race(real, correlation).items()
    }
