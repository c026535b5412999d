"""A study's rows as a sample to fit, and any other rows as a model's scores."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from pycore.analysis.study import Study
from pycore.analysis.terms import Feature, Term, copies_among, terms_of
from pycore.errors import InputError
from pycore.families import likelihood_of
from pycore.linalg.entrywise import Array
from pycore.linalg.forms import stored
from pycore.linalg.kernels import combine, like, take
from pycore.linalg.vectors import Columns, Matrix, Vector
from pycore.models.fit import Fit
from pycore.problem.sample import Sample
from pycore.work import Work

PASSES = 10**6  # Tuning passes over the rows so often that NumPy always pays, if it is there.


@dataclass(frozen=True, eq=False)
class Design:
    study: Study
    terms: list[Term]
    copies: dict[Term, Term]  # terms that are left out, and their originals
    sample: Sample

    @cached_property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    def encode(self, cells_of: Callable[[Feature], list[Any]]) -> Work[Columns]:
        """The terms' values for some other rows."""
        columns: Matrix = []
        feature, cells = None, []
        for term in self.terms:
            if term.feature is not feature:
                feature, cells = term.feature, cells_of(term.feature)
                yield len(columns) / len(self.terms)
            columns.append(term.encode(cells))
        return like(self.sample.columns, columns)

    def predict(self, fit: Fit, columns: Columns, offset: Vector | None) -> list[Any]:
        """The family's predictions, but for survival the log of the relative risk."""
        levels = fit.intercept if isinstance(fit.intercept, list) else [fit.intercept]
        shifts, scores = offset or [0.0] * len(columns[0]), Array()
        for level, coef in zip(levels, by_class(fit.coef), strict=True):
            scores.extend(Array(combine(columns, coef, len(shifts))) + shifts + level)
        if fit.family == "cox":
            return scores.tolist()
        return likelihood_of(fit.family).mean(scores, fit.classes)


def by_class(coef: Any) -> Matrix:
    """A list of coefficients for each class, or just the one list."""
    return cast(Matrix, coef if isinstance(coef[0], list) else [coef])


def sizes(fit: Fit) -> Vector:
    """How much each term counts, per standard deviation and over all the classes."""
    return list(map(math.hypot, *by_class(fit.coef_std)))


def design_steps(study: Study, earlier: Design | None = None) -> Work[Design]:
    before = {term.feature: term for term in earlier.terms} if earlier else {}
    rows, features = study.training, study.setup.features
    terms: list[Term] = []
    listed: Matrix = []
    for done, feature in enumerate(features):
        cells = feature.cells(rows)
        for term in terms_of(feature, cells, before.get(feature)):
            terms.append(term)
            listed.append(term.encode(cells))
            yield 0.8 * done / len(features)
    if not terms:
        raise InputError("Each feature is the same in every training row.")
    columns = stored(listed, PASSES)
    del listed
    copies = copies_among(columns)
    kept = [j for j in range(len(terms)) if j not in copies]
    sample = Sample(
        take(columns, kept) if copies else columns,
        study.y(rows),
        study.classes or None,
        weights=study.weights(rows),
        offset=study.offset(rows),
        family=study.family,
    )
    originals = {terms[copy]: terms[original] for copy, original in copies.items()}
    return Design(study, [terms[j] for j in kept], originals, sample)
