"""The sims of the chapters on why it works."""

from math import dist


def least(errors):
    return min((p for p in errors if errors[p]), key=errors.get)


PROMISES = {
    "james-stein": {
        "Only two": lambda now: len(now.measured) == 2 and now.shrunk == now.measured,
        "Far apart": lambda now: now.kept > 0.9 and min(now.expected) > 0.9,
        "One is harmed": lambda now: max(now.expected[:-1]) < 1 and now.expected[-1] > 2,
    },
    "league-table": {
        "Let the marks choose": lambda now: 3 < now.penalty < 30 and now.error < now.raw_error,
        "Equal schools": lambda now: (
            len(set(now.units.sizes)) == 1 and now.pooled_ranks == now.raw_ranks
        ),
        "No real differences": lambda now: len(set(now.schools.truth)) == 1 and now.error < 1,
    },
    "error-rate": {
        "Far more features": lambda now: (
            now.features > 5 * now.rows and now.error < 2 * now.at(features=32).error
        ),
        "Correlated": lambda now: (
            now.error > 3 * now.at(correlation=0).error
            and now.in_cone < now.at(correlation=0).in_cone
        ),
        "Out of the cone": lambda now: now.inside < now.at(multiple=2).inside / 2,
    },
    "phase-diagram": {
        "Too few rows": lambda now: now.chance < 3 and now.at(rows=4 * now.rows).chance > 95,
        "Far more features than rows": lambda now: now.features > 50 * now.rows and now.chance > 99,
        "No number of rows is enough": lambda now: max(map(max, now.curves.values())) < 50,
    },
    "concave-penalties": {
        "Nearly the lasso": lambda now: 0 < dist(now.coef, now.lasso) < 0.1,
        "Two answers": lambda now: dist(now.coef, now.other) > 0.5,
    },
    "honest-intervals": {
        "Nothing is real": lambda now: not any(one.truth or one.covers for one in now.shown),
        "Strong effects": lambda now: now.coverage > 80 > now.at(signal=1).coverage,
    },
    "double-descent": {
        "The peak": lambda now: (
            now.features == now.data.n and now.plain[now.features] is None and now.error > 5
        ),
        "Widest is best": lambda now: least(now.plain) == now.features == now.data.p,
        "No peak": lambda now: max(now.shrunk.values()) < now.guessing,
    },
    "early-stopping": {
        "Run to the end": lambda now: dist(now.descent, now.ols) < 1e-3,
        "Too long a step": lambda now: (
            dist(now.at(steps=20).descent, now.ols) > 10 * dist(now.descent, now.ols)
        ),
    },
}
