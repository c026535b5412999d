"""Code that repeats a PCR or PLS fit in scikit-learn and in R."""

import json
from collections.abc import Iterable, Mapping
from textwrap import fill

import pycore
from data import Dataset
from lib.estimators import RIDGE
from lib.exports import OWN_UNITS, code_exports
from pycore.sim import Export

IN_PYTHON = {
    "PCR": """\
pca = PCA(k, svd_solver="full").fit(X)
coef = LinearRegression().fit(pca.transform(X), y).coef_ @ pca.components_""",
    "PLS": "coef = PLSRegression(k, scale=False).fit(X, y).coef_.ravel()",
}
IN_R = {
    "PCR": "directions <- svd(Z)$v[, seq_len(k), drop = FALSE]",
    "PLS": """\
directions <- NULL
left <- Z  # what the components so far do not explain
for (step in seq_len(k)) {
  v <- crossprod(left, y - mean(y))
  directions <- cbind(directions, v / sqrt(sum(v^2)))
  left <- qr.resid(qr(Z %*% directions), Z)
}""",
}


def three_scripts(fits: Mapping[str, pycore.Fit], data: Dataset) -> list[Export]:
    """For ridge, PCR and PLS, each under its own name. None of them standardizes."""
    ridge = code_exports(fits[RIDGE.label], data, OWN_UNITS, standardize=False, label=RIDGE.label)
    return [*ridge, *_scripts("PCR", fits["PCR"], data), *_scripts("PLS", fits["PLS"], data)]


def _scripts(method: str, fit: pycore.Fit, data: Dataset) -> list[Export]:
    assert isinstance(fit, pycore.Components)
    return [
        Export(f"{method} in scikit-learn", "fit.py", lambda: _python(method, fit, data)),
        Export(f"{method} in R", "fit.R", lambda: _r(method, fit, data)),
    ]


def _listed(values: Iterable[float]) -> str:
    text = ", ".join(repr(float(value)) for value in values)
    return fill(text, 96, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)


def _python(method: str, fit: pycore.Components, data: Dataset) -> str:
    return f"""\
import numpy as np
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

names = {list(data.names)!r}
X = np.array([
{_listed(value for row in data.X for value in row)}
]).reshape({data.n}, {data.p})
y = np.array([
{_listed(data.y)}
])

k = {fit.components}
{IN_PYTHON[method]}
print("Coefficients of {method}, as on the page:")
for name, value in zip(names, coef):
    print(f"  {{name}}: {{value:.6g}}")

book = np.array([
{_listed(fit.coef)}
])
print("Largest gap from the book's coefficients:", np.abs(coef - book).max())
"""


def _r(method: str, fit: pycore.Components, data: Dataset) -> str:
    return f"""\
X <- matrix(c(
{_listed(value for row in data.X for value in row)}
), nrow = {data.n}, byrow = TRUE)
y <- c(
{_listed(data.y)}
)

k <- {fit.components}
Z <- scale(X, scale = FALSE)
{IN_R[method]}
coef <- drop(directions %*% qr.solve(Z %*% directions, y - mean(y)))
names(coef) <- c({", ".join(map(json.dumps, data.names))})
cat("Coefficients of {method}, as on the page:\\n")
print(coef, digits = 6)

book <- c(
{_listed(fit.coef)}
)
cat("Largest gap from the book's coefficients:", max(abs(coef - book)), "\\n")
"""
