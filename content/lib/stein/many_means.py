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


def poisson_chances(mean: float) -> dict[int, float]:
    """The chance of each count that is not vanishingly rare."""
    if mean == 0:
        return {0: 1.0}
    reach = 8 * sqrt(mean) + 10
    counts = range(max(0, int(mean - reach)), int(mean + reach))
    return {count: exp(count * log(mean) - mean - lgamma(count + 1)) for count in counts}


def expected_errors(means: Sequence[float]) -> list[float]:
    """The rule's expected squared error for each mean, exactly. A measurement's own is 1."""
    p = len(means)
    if p < 3:
        return [1.0] * p
    # The sum of squared measurements is chi-squared on p + 2k degrees of freedom, where k is
    # Poisson. Stein's lemma leaves only the averages of its inverse powers.
    shared = own = 0.0
    for count, chance in poisson_chances(dot(means, means) / 2).items():
        freedom = p + 2 * count
        shared += chance * ((p * p - 4) / freedom - 2 * (p - 2)) / (freedom - 2)
        own += chance * (p * p - 4) / (freedom * (freedom + 2))
    return [1 + shared + own * mean**2 for mean in means]
