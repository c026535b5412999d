"""pycore beside scikit-learn, and how its time and memory grow with the rows.

The contestants take turns, and each keeps its best CPU time, since noise only ever adds.
"""

import os
import platform
import time
import tracemalloc
import warnings
from functools import partial
from unittest.mock import patch

# One thread each: CPU time would otherwise count a BLAS thread that only spins.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import sklearn
from sklearn.linear_model import (
    ElasticNetCV,
    LassoCV,
    LogisticRegression,
    LogisticRegressionCV,
    Ridge,
    RidgeCV,
    enet_path,
    lasso_path,
)

import pycore
from pycore.linalg import forms


def sample(n, p, correlation=0.5, seed=0, noise=1.5):
    """Standardized columns that are all equally correlated, of which six count."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, p)) * (1 - correlation) ** 0.5
    X += random.normal(size=(n, 1)) * correlation**0.5
    X = (X - X.mean(0)) / X.std(0)
    y = X[:, :6] @ [2, -1.5, 1, -1, 0.8, 0.5] + noise * random.normal(size=n)
    return X, y - y.mean()


def best_times(jobs, rounds):
    def seconds(job):
        start = time.process_time()
        job()
        return time.process_time() - start

    return np.min([[seconds(job) for job in jobs] for _ in range(rounds)], axis=0)


def race(label, ours, theirs, rounds, limit=None):
    a, b = best_times([ours, theirs], rounds)
    verdict = f"  (at most {limit}: {'met' if a / b <= limit else 'MISSED'})" if limit else ""
    print(f"{label:<58}{1000 * a:8.1f} ms /{1000 * b:8.1f} ms = {a / b:5.2f}{verdict}")


def grid(X, y, depth, l1_ratio=1):
    top = abs(X.T @ (y - y.mean())).max() / len(y) / l1_ratio
    return pycore.log_grid(top, top * depth)


def lasso(n, p, depth, limit, **settings):
    X, y = sample(n, p)
    rows, values, alphas = X.tolist(), y.tolist(), grid(X, y, depth)
    race(
        f"Lasso path, {n} x {p}, {settings or 'defaults'}",
        lambda: pycore.fit_path(rows, values, alphas=alphas).coefs,
        lambda: lasso_path(X, y, alphas=alphas, **settings),
        rounds=25,
        limit=limit,
    )
    race(
        f"Lasso 5-fold CV, {n} x {p}, {settings or 'defaults'}",
        lambda: pycore.cross_validate(rows, values, alphas=alphas).alpha_min,
        lambda: LassoCV(alphas=alphas, cv=5, **settings).fit(X, y),
        rounds=5,
    )


def over_draws(label, pairs, rounds, limit):
    """`pairs` holds our job and theirs for each draw of the data."""
    times = np.array([best_times(pair, rounds) for pair in pairs])
    ratios = times[:, 0] / times[:, 1]
    ours, theirs = 1000 * times[ratios.argmax()]
    verdict = (
        f"  (at most {limit}: {'met' if ratios.max() <= limit else 'MISSED'})" if limit else ""
    )
    print(
        f"{label:<44}median {np.median(ratios):5.2f}, worst {ratios.max():5.2f} "
        f"({ours:.1f} ms / {theirs:.1f} ms){verdict}",
        flush=True,
    )


def our_path(X, y, l1_ratio, alphas):
    return pycore.fit_path(X, y, l1_ratio=l1_ratio, alphas=alphas).coefs


def our_cv(X, y, l1_ratio, alphas):
    return pycore.cross_validate(X, y, l1_ratio=l1_ratio, alphas=alphas).alpha_min


def their_path(X, y, l1_ratio, alphas):
    if l1_ratio:
        return enet_path(X, y, l1_ratio=l1_ratio, alphas=alphas, tol=1e-10)
    # One copy of y for each penalty is how to get them all from a single decomposition.
    copies = np.tile(y[:, None], len(alphas))
    return Ridge(len(y) * np.array(alphas), solver="svd").fit(X, copies)


def their_cv(X, y, l1_ratio, alphas):
    if l1_ratio:
        return ElasticNetCV(l1_ratio=l1_ratio, alphas=alphas, cv=5, tol=1e-10).fit(X, y)
    return RidgeCV(len(y) * np.array(alphas), cv=5).fit(X, y)


def small_lasso(noise):
    pairs = []
    for correlation in (0, 0.3, 0.5, 0.9):
        for seed in range(4):
            X, y = sample(60, 120, correlation, seed, noise)
            rest = y, 1, grid(X, y, 1e-2)
            pairs.append([partial(our_path, X.tolist(), *rest), partial(their_path, X, *rest)])
    with patch.object(forms, "LARGE", np.inf):
        over_draws(f"Lasso path, 60 x 120, pure, noise {noise}", pairs, rounds=3, limit=1.5)


def wide(name, l1_ratio, rounds):
    jobs = []
    for correlation in (0, 0.5, 0.9):
        X, y = sample(60, 2000, correlation)
        alphas = grid(X, y, 1e-2, l1_ratio) if l1_ratio else pycore.log_grid(2e5, 1e-4)
        jobs.append((X, y, l1_ratio, alphas))
    paths = [[partial(our_path, *job), partial(their_path, *job)] for job in jobs]
    over_draws(f"{name} path, 60 x 2,000", paths, rounds, limit=2)
    cv = [partial(our_cv, *jobs[1]), partial(their_cv, *jobs[1])]
    race(f"{name} 5-fold CV, 60 x 2,000", *cv, rounds=1)


def logistic(name, l1_ratio, solver):
    X, y = sample(150, 9)
    y = (y > 0) * 1
    rows, labels, alphas = X.tolist(), y.tolist(), grid(X, y, 1e-3, l1_ratio or 0.01)
    strengths = [1 / (len(y) * alpha) for alpha in alphas]
    settings = {"solver": solver, "tol": 1e-10, "max_iter": 10_000, "random_state": 0}

    def warm_path():
        model = LogisticRegression(l1_ratio=l1_ratio, warm_start=True, **settings)
        return [model.set_params(C=C).fit(X, y).coef_ for C in strengths]

    tuner = LogisticRegressionCV(
        Cs=strengths, l1_ratios=[l1_ratio], cv=5, scoring="neg_log_loss", **settings
    )
    race(
        f"Logistic {name} path, 150 x 9, {solver}",
        lambda: (
            pycore.fit_path(rows, labels, l1_ratio=l1_ratio, alphas=alphas, family="binomial").coefs
        ),
        warm_path,
        rounds=3,
    )
    race(
        f"Logistic {name} 5-fold CV, 150 x 9, {solver}",
        lambda: (
            pycore.cross_validate(
                rows, labels, l1_ratio=l1_ratio, alphas=alphas, family="binomial"
            ).alpha_min
        ),
        lambda: tuner.fit(X, y),
        rounds=3,
    )


def peak_memory(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(label, function, p, family, points):
    def job(n):
        X, y = sample(n, p)
        y = y if family == "gaussian" else (y > 0) * 1
        rows, values, alphas = X.tolist(), y.tolist(), grid(X, y, 1e-3)[:: 100 // points]
        return lambda: function(rows, values, alphas=alphas, family=family)

    jobs = [job(2000), job(20_000)]
    small, large = best_times(jobs, rounds=5)
    little, much = (peak_memory(job) / 1e6 for job in jobs)
    print(
        f"{label:<34} time x{large / small:4.1f} ({small:.2f} s to {large:.2f} s), "
        f"memory x{much / little:4.1f} ({little:.1f} MB to {much:.1f} MB)"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(f"pycore / scikit-learn {sklearn.__version__}, CPython {platform.python_version()}")
    lasso(150, 9, depth=1e-3, limit=0.5)
    for noise in (1.5, 1, 0.3):
        small_lasso(noise)
    wide("Ridge", 0, rounds=15)
    wide("Lasso", 1, rounds=3)
    wide("Elastic net", 0.5, rounds=1)
    logistic("ridge", 0, "lbfgs")
    logistic("lasso", 1, "saga")
    print("From 2,000 rows to 20,000")
    growth("Lasso path, 30 columns", pycore.fit_path, 30, "gaussian", points=100)
    growth("Lasso 5-fold CV, 30 columns", pycore.cross_validate, 30, "gaussian", points=100)
    growth("Logistic lasso, 10 alphas, 9 columns", pycore.fit_path, 9, "binomial", points=10)
