"""Programs that give a group lasso's fit again. Neither scikit-learn nor glmnet has this penalty,
so they solve for it by proximal gradient descent."""

from collections.abc import Iterable
from textwrap import fill

import pycore
from data import Dataset
from pycore.sim import Export

PYTHON = """\
import numpy as np

alpha = {alpha!r}
names = [{names}]
groups = np.array([{groups}])
X = np.array([
{X}
]).reshape(-1, len(names))
y = np.array([
{y}
])

Z = (X - X.mean(axis=0)) / X.std(axis=0)
step = len(y) / np.linalg.norm(Z, 2) ** 2
b = np.zeros(len(names))
for _ in range(100_000):
    before = b
    b = b + step * Z.T @ (y - y.mean() - Z @ b) / len(y)
    for group in np.unique(groups):
        members = groups == group
        length, cut = np.linalg.norm(b[members]), step * alpha * np.sqrt(members.sum())
        b[members] *= 1 - cut / length if length > cut else 0
    if np.abs(b - before).max() < 1e-11:
        break

print("The group lasso's coefficients per standard deviation, as on the page:")
for name, value in zip(names, b):
    print(f"  {{name}}: {{value:.6g}}")
book = np.array([
{coef}
])
print("Largest gap from the book's coefficients:", np.abs(b - book).max())
"""
R = """\
alpha <- {alpha!r}
features <- c({names})
groups <- c({groups})
X <- matrix(c(
{X}
), ncol = length(features), byrow = TRUE)
y <- c(
{y}
)

Z <- scale(X, scale = sqrt(colMeans(scale(X, scale = FALSE)^2)))
step <- length(y) / svd(Z)$d[1]^2
b <- rep(0, ncol(Z))
for (iteration in 1:100000) {{
  before <- b
  b <- b + step * drop(crossprod(Z, y - mean(y) - Z %*% b)) / length(y)
  for (members in split(seq_along(b), groups)) {{
    size <- sqrt(sum(b[members]^2))
    cut <- step * alpha * sqrt(length(members))
    b[members] <- if (size > cut) b[members] * (1 - cut / size) else 0
  }}
  if (max(abs(b - before)) < 1e-11) break
}}

cat("The group lasso's coefficients per standard deviation, as on the page:\\n")
print(setNames(b, features), digits = 6)
book <- c(
{coef}
)
cat("Largest gap from the book's coefficients:", max(abs(b - book)), "\\n")
"""


def group_lasso_exports(fit: pycore.GroupFit, data: Dataset) -> list[Export]:
    return [
        Export("Group lasso in NumPy", "fit.py", lambda: _filled(PYTHON, fit, data)),
        Export("Group lasso in R", "fit.R", lambda: _filled(R, fit, data)),
    ]


def _filled(template: str, fit: pycore.GroupFit, data: Dataset) -> str:
    group_of = {j: group for group, members in fit.members.items() for j in members}
    return template.format(
        alpha=fit.alpha,
        names=", ".join(f'"{name}"' for name in data.names),
        groups=", ".join(f'"{group_of[j]}"' for j in range(data.p)),
        X=_listed(value for row in data.X for value in row),
        y=_listed(data.y),
        coef=_listed(fit.coef_std),
    )


def _listed(values: Iterable[float]) -> str:
    text = ", ".join(map(repr, values))
    return fill(text, 96, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)
