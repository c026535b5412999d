"""The chapter's findings, looked for again in fresh tables of flats."""

from dataclasses import dataclass
from functools import cached_property

from lib.your_data.example import example_text
from lib.your_data.workflow import Request, look_at
from pycore import finish
from pycore.analysis import MEASURES, Result, Study, score


def held_error(result: Result) -> float:
    study = result.design.study
    return score(study, MEASURES[study.family][0], result.predictions) or 0.0


def misses(result: Result) -> list[float]:
    """For each held-out row, the actual value less the predicted one."""
    study = result.design.study
    return [a - b for a, b in zip(study.y(study.held), result.predictions, strict=True)]


@dataclass(frozen=True)
class Repeat:
    study: Study
    results: dict[str, Result]

    @property
    def lasso(self) -> Result:
        return self.results["lasso"]

    @cached_property
    def per_sd(self) -> dict[str, float]:
        return dict(zip(self.lasso.design.names, self.lasso.fit.coef_std, strict=True))

    @property
    def has_a_flat_floor(self) -> bool:
        """Whether the weakest penalty is within a standard error of the best."""
        cv = self.lasso.cv
        return cv.mean[-1] < cv.mean[cv.index_min] + cv.se[cv.index_min]

    @property
    def too_low(self) -> float:
        """The share of the held-out rows for which the lasso predicts too little."""
        return sum(miss > 0 for miss in misses(self.lasso)) / len(self.study.held)

    @property
    def spread(self) -> float:
        """How far apart the four estimators' held-out errors lie."""
        errors = [held_error(result) for key, result in self.results.items() if key != "none"]
        return max(errors) - min(errors)


def repeats(example: str, tables: int, split: str = "random", seed: int = 0) -> list[Repeat]:
    """The figure's own analysis, on tables other than the one that it shows."""
    asked, found = Request(split=split, seed=seed), []
    for table in range(1, tables + 1):
        analysis = finish(look_at(example_text(example, table), asked, is_example=True)).tune()
        found.append(Repeat(analysis.study, analysis.results()))
    return found
