"""Paths of 100 penalties beside glmnet 5, for every family, on one thread.

Both are given the same raw data and the same alphas, and each keeps its best CPU time. Run
`make test-peers` first, to install R. Give a seed to draw other data.
"""

import sys
import tempfile
from pathlib import Path

from bench_pycore import best_times  # first, as it limits NumPy's threads

# isort: split
import numpy as np

import pycore

sys.path.append(str(Path(__file__).parents[1]))
from support.peers import run_r

FAMILIES = ["gaussian", "binomial", "poisson", "multinomial", "cox"]
SHAPES = {"small": (250, 25), "tall": (8000, 60), "wide": (120, 1500)}
TIMING = """
suppressMessages(library(glmnet))
X <- matrix(readBin("X", "double", {n} * {p}), {n}); y <- readBin("y", "double", 2 * {n})
lambda <- readBin("lambda", "double", 100)
if ("{family}" == "cox") y <- survival::Surv(y[1:{n}], y[-(1:{n})])
for (thresh in c(1e-12, 1e-7)) {{
  path <- function() glmnet(X, y, "{family}", alpha = {mix}, lambda = lambda, cox.ties = "breslow",
    control = list(thresh = thresh, maxit = 1e7))
  once <- system.time(fit <- path())[[1]]
  calls <- max(1, round(0.2 / max(once, 0.005)))
  rounds <- replicate(if (once > 3) 0 else 3, system.time(for (i in 1:calls) path())[[1]] / calls)
  cat(if (once > 3) once else min(rounds), length(fit$lambda), "")
}}
"""


def draw(family, n, p, random):
    """Neighbouring columns are correlated, each has its own units, and eight of them count."""
    correlation, Z = random.uniform(0.2, 0.8), random.normal(size=(n, p))
    for j in range(1, p):
        Z[:, j] = correlation * Z[:, j - 1] + (1 - correlation**2) ** 0.5 * Z[:, j]

    def signal():
        score = Z[:, random.choice(p, 8, replace=False)] @ random.normal(size=8)
        return score / score.std()

    if family == "gaussian":
        y = 2 * signal() + random.normal(size=n)
    elif family == "binomial":
        y = (2 * signal() > random.logistic(size=n)) * 1.0
    elif family == "poisson":
        y = random.poisson(np.exp(0.5 + 0.7 * signal())) * 1.0
    elif family == "multinomial":
        y = np.argmax([1.5 * signal() + random.gumbel(size=n) for _ in range(4)], axis=0) * 1.0
    else:
        failure, end = random.exponential(np.exp(-signal())), random.exponential(3, n)
        y = np.c_[np.ceil(100 * np.minimum(failure, end)), failure <= end]
    return Z * random.uniform(0.5, 20, p) + random.uniform(-5, 5, p), y


def glmnet_times(family, X, y, l1_ratio, alphas):
    y_sd = y.std() if family == "gaussian" else 1.0
    lambdas, mixes = zip(*(pycore.to_glmnet(a, l1_ratio, y_sd) for a in alphas), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, values in {"X": X.T, "y": y.T, "lambda": np.array(lambdas)}.items():
            values.tofile(Path(folder, name))
        code = TIMING.format(n=len(X), p=X.shape[1], family=family, mix=mixes[0])
        done = run_r("5", code, folder)
    assert not done.returncode, done.stderr
    exact, reached, usual, _ = map(float, done.stdout.split())
    return exact, usual, int(reached)


def ratios(family, shape, l1_ratio, random):
    X, y = draw(family, *SHAPES[shape], random)
    settings = {"family": family, "l1_ratio": l1_ratio}
    path = pycore.fit_path(X, y, **settings)
    assert path.converged
    (ours,) = best_times([lambda: pycore.fit_path(X, y, alphas=path.alphas, **settings).coefs], 3)
    exact, usual, reached = glmnet_times(family, X, y, l1_ratio, path.alphas)
    short = f"  (glmnet gave up after {reached})" if reached < 100 else ""
    print(
        f"{family:<12}{shape:<6}l1_ratio {l1_ratio:<4}{1000 * ours:8.1f} ms /{1000 * exact:9.1f} "
        f"ms = {ours / exact:5.2f}, and {ours / usual:5.2f} at its default{short}",
        flush=True,
    )
    return ours / exact, ours / usual


if __name__ == "__main__":
    random = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else 2027)
    for l1_ratio in (1, 0.5):
        found = [ratios(family, shape, l1_ratio, random) for family in FAMILIES for shape in SHAPES]
        for label, own in zip(("thresh=1e-12", "its default"), np.transpose(found), strict=True):
            print(
                f"l1_ratio {l1_ratio}, {label}: median {np.median(own):.2f}, worst {own.max():.2f}"
            )
