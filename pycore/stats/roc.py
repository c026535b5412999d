"""Judge a classifier at one threshold, and at all of them."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from pycore.errors import InputError
from pycore.inputs.values import Values, as_number, as_weights
from pycore.linalg.vectors import Vector
from pycore.stats.metrics import labelled_scores


@dataclass(frozen=True)
class Confusion:
    """Counts of rows. A rate with no rows to count is None."""

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> float:
        return (self.tp + self.tn) / (self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> float | None:
        return _rate(self.tp, self.fp)

    @property
    def recall(self) -> float | None:
        return _rate(self.tp, self.fn)

    @property
    def false_positive_rate(self) -> float | None:
        return _rate(self.fp, self.tn)


def _rate(these: int, others: int) -> float | None:
    return these / (these + others) if these + others else None


def confusion(y: Values, scores: Values, threshold: float = 0.5) -> Confusion:
    """Call a row positive when its score or probability is at least the threshold."""
    labels, values = labelled_scores(y, scores, need_both=False)
    cut = threshold if threshold in (math.inf, -math.inf) else as_number(threshold, "threshold")
    counts = Counter((bool(label), v >= cut) for label, v in zip(labels, values, strict=True))
    return Confusion(
        tp=counts[True, True],
        fp=counts[False, True],
        fn=counts[True, False],
        tn=counts[False, False],
    )


@dataclass(frozen=True)
class Roc:
    """The origin, and then one point for each distinct score, from the highest down."""

    thresholds: Vector
    fpr: Vector
    tpr: Vector
    auc: float


def roc_curve(y: Values, scores: Values, weights: Values | None = None) -> Roc:
    """Rows with equal scores cross the threshold together, so a tie moves the curve diagonally."""
    labels, values = labelled_scores(y, scores, need_both=True)
    sizes = [1.0] * len(labels) if weights is None else as_weights(weights, len(labels), "y")
    counts: defaultdict[tuple[float, float], float] = defaultdict(float)
    for value, label, size in zip(values, labels, sizes, strict=True):
        counts[value, label] += size
    thresholds = sorted(set(values), reverse=True)
    false, true, twice_area = [0.0], [0.0], 0.0
    for threshold in thresholds:
        false.append(false[-1] + counts[threshold, 0.0])
        true.append(true[-1] + counts[threshold, 1.0])
        twice_area += (false[-1] - false[-2]) * (true[-1] + true[-2])
    if not (false[-1] and true[-1]):
        raise InputError("Every row of one class has a weight of zero, so there is no ROC curve.")
    return Roc(
        thresholds=[math.inf, *thresholds],
        fpr=[count / false[-1] for count in false],
        tpr=[count / true[-1] for count in true],
        auc=twice_area / (2 * false[-1] * true[-1]),
    )


def roc_auc(y: Values, scores: Values, weights: Values | None = None) -> float:
    """The chance that a positive row outscores a negative one, with a tie counting one half."""
    return roc_curve(y, scores, weights).auc
