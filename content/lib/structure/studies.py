"""When groups help, and how many pieces cross-validation asks for."""

from math import dist

import pycore
from data.series import noisy

GROUPS = [j // 4 for j in range(24)]
TRUTHS = {"In one group": (0, 1, 2, 3), "In four groups": (0, 4, 8, 12)}


def contest(real: tuple[int, ...], seed: int) -> tuple[float, float]:
    """The least squared error in the coefficients along the lasso's path, and the group lasso's."""
    random, truth = pycore.Random(seed, "groups"), [float(j in real) for j in range(len(GROUPS))]
    X = [random.normals(len(GROUPS)) for _ in range(40)]
    y = [random.normal(sum(row[j] for j in real), 1.5) for row in X]
    alphas = pycore.log_grid(0.8, 0.05, 9)
    lasso, grouped = (
        min(dist(coef, truth) ** 2 for coef in coefs)
        for coefs in (
            pycore.fit_path(X, y, l1_ratio=1, alphas=alphas).coefs,
            pycore.group_lasso_path(X, y, GROUPS, alphas).coefs,
        )
    )
    return lasso, grouped


def tuned_pieces(seed: int) -> list[pycore.Fused]:
    """The synthetic steps, at the best cross-validated λ and by the one-standard-error rule."""
    cv = pycore.cross_validate_fused(noisy("steps", seed), pycore.log_grid(3000, 30, 11))
    return [cv.path.at(lam) for lam in (cv.lam_min, cv.lam_1se)]
