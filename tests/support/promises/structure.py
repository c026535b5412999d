"""The sims of subsets and structured penalties."""

from support.promises.foundations import just_empty


def best_score(now):
    return now.score[now.size] == (max if now.criterion == "r2" else min)(now.score)


def just_merged(pieces):
    return just_empty("lambda", lambda now: now.pieces > pieces)


def staircase(now):
    levels = list(dict.fromkeys(now.fit))
    return now.data == "slope" and len(levels) > 5 and levels == sorted(levels)


PROMISES = {
    "best-subset": {"best score": best_score},
    "snr-race": {
        "A clear signal": lambda now: (
            now.snr > 5 and now.excess["Best subset"] < now.excess["Lasso"]
        ),
        "Everything matters": lambda now: now.real == "12" and now.first == "Ridge",
    },
    "group-lasso": {
        "Measure from the Centre": lambda now: (
            "Centre" not in now.grouped and "Station" in now.grouped
        ),
        "No baseline": lambda now: len(now.grouped) == 5,
        "no groups": just_empty("alpha", lambda now: now.groups),
    },
    "fused-lasso": {
        "A single jump": lambda now: now.after == [1898],
        "A staircase": staircase,
        "two pieces": just_merged(2),
        "flat": just_merged(1),
    },
}
