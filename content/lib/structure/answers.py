"""What the chapter's problems should come to."""

import numpy as np

import pycore
from data import diabetes


def false_alarms(n: int, lambda_: float, correlation: float) -> float:
    """How often pure noise gets a jump. Each series is drawn whole, from its covariance."""
    covariance = correlation ** np.abs(np.subtract.outer(range(n), range(n)))
    noise = np.random.default_rng(1).normal(size=(10_000, n)) @ np.linalg.cholesky(covariance).T
    totals = np.cumsum(noise - noise.mean(axis=1, keepdims=True), axis=1)
    return float(np.mean(np.abs(totals).max(axis=1) > lambda_))


def additive_contest() -> tuple[
    pycore.CrossValidation[pycore.GroupFit], pycore.CrossValidation, list[str]
]:
    """On the diabetes data: the group lasso on cubics, the lasso on lines, and the cubics kept."""
    patients = diabetes()
    Z = np.array(pycore.standardize(patients.X))
    blocks, groups = [], []
    for name, z in zip(patients.names, Z.T, strict=True):
        degree = 1 if name == "sex" else 3
        # The first column of Q is constant, so the others are centred.
        Q = np.linalg.qr(np.vander(z, degree + 1, increasing=True)).Q
        blocks.append(Q[:, 1:] * np.sqrt(patients.n))
        groups += [name] * degree
    alphas, folds = [8, 4, 2, 1, 0.5], [i % 5 for i in range(patients.n)]
    curves = pycore.cross_validate_group_lasso(
        np.hstack(blocks), patients.y, groups, alphas=alphas, folds=folds, standardize=False
    )
    lines = pycore.cross_validate(Z, patients.y, alphas=alphas, folds=folds, standardize=False)
    return curves, lines, sorted({groups[j] for j in curves.fit_min.active})
