"""AIC and BIC: the training error, plus a price for each degree of freedom."""

import math
from dataclasses import dataclass
from typing import Any

from pycore.errors import InputError
from pycore.inputs.values import positive
from pycore.linalg.vectors import Vector
from pycore.models.fit import Fit
from pycore.models.paths import Path, follow
from pycore.tuning.search import search
from pycore.work import Work, finish


@dataclass(frozen=True, repr=False)
class Criteria:
    path: Path[Any]
    df: Vector
    aic: Vector
    bic: Vector

    def __repr__(self) -> str:
        name, settings = self.path.method.setting, self.path.named(self.path.method.setting)
        aic, bic = (settings[values.index(min(values))] for values in (self.aic, self.bic))
        return f"Criteria(AIC is lowest at {name} {aic:.6g}, and BIC at {bic:.6g})"

    @property
    def alphas(self) -> Vector:
        return self.path.alphas

    @property
    def fit_aic(self) -> Any:
        return self.path[self.aic.index(min(self.aic))]

    @property
    def fit_bic(self) -> Any:
        return self.path[self.bic.index(min(self.bic))]

    @property
    def alpha_aic(self) -> float:
        return self.alphas[self.aic.index(min(self.aic))]

    @property
    def alpha_bic(self) -> float:
        return self.alphas[self.bic.index(min(self.bic))]

    @property
    def curve(self) -> Vector:
        """For a search. AIC goes further than BIC. It is shifted so that a fall of 1 matters."""
        return [1000 + value - min(self.aic) for value in self.aic]


def information_criteria(path: Path[Any], noise_sd: float | None = None) -> Criteria:
    """misfit + 2 df and misfit + log(n) df along a path, where df leaves out the intercept.

    The misfit is n log(RSS / n); or RSS / noise_sd^2 if the noise is known; or, for the other
    families, 2 n times the mean loss. A default grid is extended if AIC is still falling fast.
    """

    def judged(path: Path[Any]) -> Criteria:
        misfits = [_misfit(fit, noise_sd) for fit in path]
        aic, bic = (
            [misfit + price * df for misfit, df in zip(misfits, path.dfs, strict=True)]
            for price in (2.0, math.log(path[0].observations))
        )
        return Criteria(path, path.dfs, aic, bic)

    def extend(found: Criteria, alphas: Vector) -> Work[Criteria]:
        more = yield from follow(path.method, alphas, found.path[-1].solution)
        return judged(found.path.extended(more))

    found = judged(path)
    can_go_on = path.is_default and path.method.setting == "alpha"
    return finish(search(found, extend, tries_zero=False)) if can_go_on else found


def _misfit(fit: Fit, noise_sd: float | None) -> float:
    if fit.family != "gaussian":
        if noise_sd is not None:
            raise InputError(f"The {fit.family} family has no noise_sd.")
        if fit.separated:
            raise InputError(f"AIC and BIC are undefined at alpha {fit.alpha:g}. {fit.trouble}")
        return 2 * fit.observations * fit.loss
    rmse = math.sqrt(2 * fit.loss)
    if noise_sd is not None:
        return fit.observations * (rmse / positive(noise_sd, "noise_sd")) ** 2
    features = sum(map(bool, fit.problem.scaling.sds))
    spare = fit.n - fit.problem.has_intercept
    if features >= spare and finish(fit.problem.qr()).rank >= spare:
        raise InputError(
            f"AIC and BIC do not apply: {features} features can fit {fit.n} rows exactly, so "
            "n log(RSS/n) falls without limit. Use cross-validation, or give noise_sd."
        )
    if rmse <= 1e-13 * fit.problem.target_sd:
        raise InputError(f"AIC and BIC are undefined: at alpha {fit.alpha:g} the fit is exact.")
    return 2 * fit.observations * math.log(rmse)
