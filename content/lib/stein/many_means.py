"""Many means, each measured once with a standard error of 1, and the James–Stein rule for them."""

from collections.abc import Sequence
from math import exp, lgamma, log, sqrt

from lib.quantiles import normal_quantile
from pycore.linalg import dot, norm


def true_means(count: int, spread: float) -> list[float]:
    """Laid out like a bell curve, with exactly this root mean square."""
    places = [normal_quantile((j + 0.5) / count) for j in range(count)] if count > 1 else [1.0]
    return [spread * place * sqrt(count) / norm(places) for place in places]


def share_kept(measured: Sequence[float]) -> float:
    return 1 - max(len(measured) - 2, 0) / dot(measured, measured)


def expected_errors(means: Sequence[float]) -> list[float]:
    """The rule's expected squared error for each mean, exactly. A measurement's own is 1."""
    p, half = len(means), dot(means, means) / 2
    if p < 3:
        return [1.0] * p
    # The sum of squared measurements is chi-squared on p + 2k degrees of freedom, where k is
    # Poisson with mean `half`. Stein's lemma leaves only the averages of its inverse powers.
    reach = 8 * sqrt(half) + 10
    counts = range(max(0, int(half - reach)), int(half + reach))
    chances = {k: exp(k * log(half) - half - lgamma(k + 1)) for k in counts} if half else {0: 1.0}
    mixture = [(p + 2 * k, chance) for k, chance in chances.items()]
    shared = sum(w * ((p * p - 4) / m - 2 * (p - 2)) / (m - 2) for m, w in mixture)
    own = sum(w * (p * p - 4) / (m * (m + 2)) for m, w in mixture)
    return [1 + shared + own * mean**2 for mean in means]
