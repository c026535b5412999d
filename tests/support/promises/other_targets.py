"""The sims of counts, many classes and survival."""

import numpy as np

import pycore


def is_the_cv_choice(now):
    from lib.counts.people import split

    train, _ = split()
    arguments = {"y": train.data.y}
    if now.loss == "poisson":
        arguments |= {"family": "poisson", "offset": np.log(train.years) if now.offset else None}
    elif now.offset:
        arguments = {"y": train.rates, "weights": train.years}
    cv = pycore.cross_validate(train.data.X, **arguments, alphas=now.sim.main.grid())
    return now.alpha == cv.alpha_min


def looks_like_the_averages(now):
    from lib.counts.ten_digits import ten_digits

    train, _ = ten_digits()
    ink, digit = np.array(train.X), np.array(train.y)
    departures = [ink[digit == k].mean(axis=0) - ink.mean(axis=0) for k in range(10)]
    return np.corrcoef(np.ravel(departures), np.ravel(now.fit.coef))[0, 1] > 0.99


def keeps_the_fit(now):
    start = now.at(times=now.sim.control("times").default)
    return now.outcomes != start.outcomes and np.allclose(now.fit.coef, start.fit.coef)


PROMISES = {
    "counts-and-rates": {
        "Negative visits": lambda now: now.negative > 0,
        "Forget the years": lambda now: now.deviance > now.at(offset=True).deviance,
        "CV choice": is_the_cv_choice,
    },
    "many-classes": {
        "A few pixels": lambda now: 10 <= now.kept <= 50,
        "Average digits": looks_like_the_averages,
    },
    "risk-sets": {
        "Same order, other times": keeps_the_fit,
        "A tie": lambda now: now.events[0].shares == now.events[1].shares,
        "Censor A": lambda now: now.outcomes[0][1] == 0 and len(now.events) == 4,
    },
}
