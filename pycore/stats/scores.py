"""The usual scores for counts and for times to an event."""

import math
from bisect import bisect_left
from itertools import groupby

from pycore.errors import InputError
from pycore.families.cox import Cox
from pycore.families.poisson import Poisson
from pycore.inputs.values import Values, as_vector, check_lengths
from pycore.linalg.entrywise import Array
from pycore.stats.metrics import shares_of


def poisson_deviance(y: Values, predicted: Values, weights: Values | None = None) -> float:
    """The mean deviance of counts from their predicted means."""
    counts, means = Poisson.read(y)[0], as_vector(predicted, "predicted")
    check_lengths("y", len(counts), "predicted", len(means))
    if (least := min(means)) <= 0:
        raise InputError(
            f"A predicted mean must be positive, but one is {least:g}: give fit.predict(X)."
        )
    likelihood = Poisson(counts, Array(shares_of(weights, len(counts))), None)
    return likelihood.error(Array(map(math.log, means)))


def concordance(y: Values, scores: Values, weights: Values | None = None) -> float:
    """Harrell's C: of the pairs in which one row is known to fail first, the share in which that
    row has the higher score. A tie in the scores counts one half."""
    rows, risks = Cox.read(y)[0], as_vector(scores, "scores")
    check_lengths("y", len(rows), "scores", len(risks))
    shares, levels = shares_of(weights, len(rows)), sorted(set(risks))
    outlasting, right, pairs = _RunningTotals(len(levels)), 0.0, 0.0
    # From the latest time back. A row censored at the time of an event outlasted it.
    order = sorted(range(len(rows)), key=lambda i: (-rows[i][0], rows[i][1]))
    for (_, event), tied in groupby(order, key=rows.__getitem__):
        ranks = [(bisect_left(levels, risks[i]), shares[i]) for i in tied]
        for rank, share in ranks if event else []:
            right += share * (outlasting.below(rank) + outlasting.below(rank + 1)) / 2
            pairs += share * outlasting.below(len(levels))
        for rank, share in ranks:
            outlasting.add(rank, share)
    if not pairs:
        raise InputError(
            "The concordance is undefined: no row is known to have outlasted an event."
        )
    return right / pairs


class _RunningTotals:
    """A Fenwick tree, in which adding at a rank and summing below one both take log n steps."""

    def __init__(self, size: int) -> None:
        self.parts = [0.0] * (size + 1)

    def add(self, rank: int, amount: float) -> None:
        rank += 1
        while rank < len(self.parts):
            self.parts[rank] += amount
            rank += rank & -rank

    def below(self, rank: int) -> float:
        total = 0.0
        while rank:
            total += self.parts[rank]
            rank -= rank & -rank
        return total
