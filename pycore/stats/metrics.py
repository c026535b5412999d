"""How good are the predictions? And the few plain statistics that go with them."""

import math

from pycore.errors import InputError
from pycore.families.binomial import Binomial
from pycore.inputs.labels import as_categories, as_labels
from pycore.inputs.values import Values, as_flat_list, as_vector, as_weights, check_lengths
from pycore.linalg.entrywise import Array
from pycore.linalg.vectors import (
    EPSILON,
    Vector,
    add_scaled,
    dot,
    norm,
    times,
)
from pycore.problem.scaling import scaling_of


def mean(values: Values, weights: Values | None = None) -> float:
    numbers = as_vector(values, "values")
    if weights is None:
        return math.fsum(numbers) / len(numbers)
    return math.fsum(times(numbers, shares_of(weights, len(numbers))))


def sd(values: Values, weights: Values | None = None) -> float:
    """The standard deviation (ddof 0)."""
    numbers = as_vector(values, "values")
    shares = None if weights is None else shares_of(weights, len(numbers))
    return scaling_of([numbers], shares=shares).sds[0]


def correlation(a: Values, b: Values) -> float:
    columns = list(_paired(a, "a", b, "b"))
    scaling = scaling_of(columns)
    if not all(scaling.sds):
        raise InputError("The correlation is undefined, because one of the two is constant.")
    first, second = scaling.scale_columns(columns)
    return max(-1.0, min(1.0, dot(first, second) / len(first)))


def rmse(y: Values, predicted: Values, weights: Values | None = None) -> float:
    actual, guesses = _paired(y, "y", predicted, "predicted")
    if weights is None:
        return math.dist(actual, guesses) / math.sqrt(len(actual))
    roots = map(math.sqrt, shares_of(weights, len(actual)))
    return norm(times(add_scaled(actual, -1.0, guesses), roots))


def mse(y: Values, predicted: Values, weights: Values | None = None) -> float:
    actual, guesses = _paired(y, "y", predicted, "predicted")
    misses = add_scaled(actual, -1.0, guesses)
    if weights is None:
        return dot(misses, misses) / len(misses)
    return dot(times(misses, shares_of(weights, len(misses))), misses)


def r2(y: Values, predicted: Values, weights: Values | None = None) -> float:
    """The share of the variance of y that the predictions explain. It can be negative."""
    actual = as_vector(y, "y")
    if not (spread := sd(actual, weights)):
        raise InputError("R squared is undefined, because y is constant.")
    missed = rmse(actual, predicted, weights) / spread
    return 1 - missed * missed


def log_loss(
    y: Values, probabilities: Values, weights: Values | None = None, classes: Values | None = None
) -> float:
    """The mean log-loss, from what `fit.predict(X)` gives: the probability of the second class, or
    a row with one for each class. Give `fit.classes` if y may lack some of those.

    As in scikit-learn, none counts as nearer to 0 or 1 than a float's precision, so one row adds
    at most 36. `log_loss_from_scores` has no such ceiling.
    """
    given = as_flat_list(probabilities, "probabilities")
    if hasattr(given[0], "__len__") and not isinstance(given[0], str):
        rows = [as_vector(row, "probabilities") for row in given]
    else:
        rows = [[1 - p, p] for p in as_vector(given, "probabilities")]
    labels = _class_numbers(y, classes, len(rows[0]))
    check_lengths("y", len(labels), "probabilities", len(rows))
    for row, chances in enumerate(rows):
        if wrong := [chance for chance in chances if not 0 <= chance <= 1]:
            raise InputError(
                f"probabilities has {wrong[-1]:g} at row {row} (counting from 0), which is not "
                "between 0 and 1. Give fit.predict(X), or for log-odds use log_loss_from_scores."
            )
    right = (chances[label] for label, chances in zip(labels, rows, strict=True))
    return -mean([math.log(min(max(p, EPSILON), 1 - EPSILON)) for p in right], weights)


def _class_numbers(y: Values, classes: Values | None, count: int) -> list[int]:
    if classes is None and count == 2:
        return list(map(int, as_labels(y, need_both=False)[0]))
    items, present = as_categories(y, "y")
    known = present if classes is None else as_flat_list(classes, "classes")
    if len(known) != count or not set(present) <= set(known):
        raise InputError(
            f"probabilities has {count} classes, but y holds {present!s:.200}. Give "
            "classes=fit.classes, among which every label must be."
        )
    return list(map(known.index, items))


def log_loss_from_scores(y: Values, scores: Values, weights: Values | None = None) -> float:
    """The mean log-loss from log-odds, which stay exact where a probability rounds to 0 or 1."""
    labels, values = labelled_scores(y, scores, need_both=False)
    return Binomial(labels, Array(shares_of(weights, len(labels))), None).loss(Array(values))


def labelled_scores(y: Values, scores: Values, *, need_both: bool) -> tuple[Vector, Vector]:
    labels, _ = as_labels(y, need_both=need_both)
    return _paired(labels, "y", scores, "scores")


def shares_of(weights: Values | None, rows: int) -> Vector:
    numbers = [1.0] * rows if weights is None else as_weights(weights, rows, "y")
    mass = math.fsum(numbers)
    return [weight / mass for weight in numbers]


def _paired(a: Values, a_name: str, b: Values, b_name: str) -> tuple[Vector, Vector]:
    first, second = as_vector(a, a_name), as_vector(b, b_name)
    check_lengths(a_name, len(first), b_name, len(second))
    return first, second
