"""The sims of least squares, ridge, the lasso, the elastic net and their uses."""

from math import isclose

import pycore


def just_empty(slider, kept):
    """Nothing is left, and a hundredth of a per cent less would keep something."""
    return lambda now: not kept(now) and kept(now.at(**{slider: now.state[slider] * 0.9999}))


def cheapest_expected(now):
    """No threshold has a lower expected cost, if the probabilities are right."""

    def cost(threshold):
        return sum(1 - q if q >= threshold else now.miss * q for q in now.chances)

    return isclose(now.threshold, 1 / (1 + now.miss)) and all(
        cost(now.threshold) <= cost(other) for other in now.costs
    )


def cross_validated(now):
    from data import new_city

    city, grid = new_city(now.seed), now.sim.main.grid()
    return pycore.cross_validate(city.X, city.y, l1_ratio=now.fit.l1_ratio, alphas=grid)


def unrelated_at_the_source(now):
    from data import surge

    trips = surge().fresh(5000)
    pair = (trips.column(key.replace("-", " ")) for key in (now.first, now.second))
    return abs(pycore.correlation(*pair)) < 0.05


def any_of(coefs):
    return any(coefs.values())


def near(first, second, tolerance):
    return all(abs(a - b) < tolerance for a, b in zip(first, second, strict=True))


PROMISES = {
    "biased-can-win": {
        "best": lambda now: all(
            now.exact[2] < now.at(lambda_=now.lambda_ * k).exact[2] for k in (0.99, 1.01)
        ),
        "A strong signal": lambda now: now.effect / now.noise >= 3,
        "No signal": lambda now: now.effect == 0,
    },
    "convergence": {
        "stops": lambda now: now.now.change <= now.tolerance < now.sweeps[now.sweep - 1].change,
        "Stopped too soon": lambda now: now.stop and now.false,
        "Flat, but not finished": lambda now: (
            now.now.objective < 1.001 * now.exact.objective and now.error > 0.1
        ),
    },
    "cross-validation": {
        "Fifteen trips": lambda now: len(now.cv.folds) == 15,
        "Leave one out": lambda now: set(now.cv.fold_sizes) == {1},
        "Two tiny folds": lambda now: now.cv.fold_sizes == [10, 10],
    },
    "decision-boundary": {
        "One feature left": lambda now: len(now.fit.active) == 1,
        "Separated classes": lambda now: now.accuracy == 1,
    },
    "degrees-of-freedom": {
        "Ridge at α = 1": lambda now: (now.estimator, now.alpha) == ("ridge", 1),
        "The lasso at α = 1": lambda now: now.alpha == 1 and now.df == now.kept,
    },
    "diabetes-path": {
        "HDL leaves": lambda now: (
            "HDL" not in now.kept and "HDL" in now.at(position=now.position - 1e-4).kept
        ),
    },
    "everything-moves": {
        "all zero": just_empty("alpha", lambda now: now.alive),
        "Almost no penalty": lambda now: now.charge < now.loss / 100,
        "Nothing left to charge": lambda now: now.alive == now.charge == 0,
    },
    "four-classifiers": {
        "A rare event": lambda now: now.baseline > 0.9,
        "Separated classes": lambda now: now.separated,
    },
    "four-criteria": {
        "Twenty trips": lambda now: now.n == 20,
        "Too few for AIC": lambda now: "AIC" not in now.facts,
    },
    "four-estimators": {"Fifteen trips": lambda now: now.fits[0].n == 15},
    "geometry": {
        "least squares": lambda now: (
            now.lambda_ == 0 < now.at(t=now.t * 0.9999).lambda_
            and near(now.coef, (now.b1, now.b2), 1e-9)
        ),
        "On a side": lambda now: all(now.coef) and now.lambda_ > 0,
        "Within budget": lambda now: now.lambda_ == 0,
    },
    "grouping": {
        "Pure lasso": lambda now: now.net == now.lasso,
        "Pure ridge": lambda now: now.l1_ratio == 0,
        "No group": lambda now: now.correlation == 0,
    },
    "label-cut": {
        "Even classes": lambda now: now.baseline < 0.55,
        "A rare event": lambda now: 0 < now.high < 8,
    },
    "least-squares": {
        "The best line": lambda now: now.best and isclose(now.rss, now.least),
        "One stray point": lambda now: now.line[1] < 0,
        "Bunched in x": lambda now: max(now.x) - min(now.x) < 1,
    },
    "logistic-paths": {
        "all zero": just_empty("alpha", lambda now: now.fit.active),
        "A useless feature wins": lambda now: (
            "rain" in now.dropped and "bad weather" not in now.dropped
        ),
        "No features left": lambda now: not now.fit.active,
    },
    "matrices": {
        "Almost least squares": lambda now: min(now.coverage) > 0.94,
        "Precise and wrong": lambda now: max(now.se) < 1 and min(now.coverage) < 0.01,
    },
    "near-copies": {
        "Unrelated gauges": lambda now: now.correlation == 0,
        "A fair share": lambda now: near(now.ridge, (1, 1), 0.35),
        "Metres, unstandardized": lambda now: now.units == "m" and abs(now.ridge[1]) < 0.01,
    },
    "new-city": {
        "5-fold choice": lambda now: now.alpha == cross_validated(now).alpha_min,
        "one SE": lambda now: now.alpha == cross_validated(now).alpha_1se,
        "Too light": lambda now: len(now.noise) > 30,
        "Too heavy": lambda now: now.error > now.plain,
        "Ridge at its lightest": lambda now: now.alpha == 0.1 and len(now.fit.active) == 120,
    },
    "ols-falls-over": {"Unrelated features": unrelated_at_the_source},
    "one-signal": {"halves b": lambda now: isclose(now.b, now.ols / 2)},
    "path-lab": {
        "lowest error": lambda now: isclose(now.error, min(now.errors)),
        "all zero": just_empty("lambda", lambda now: now.kept),
        "Ridge instead": lambda now: len(now.kept) == 6 and now.estimator == "ridge",
        "Only the real three": lambda now: now.kept == ["x1", "x2", "x3"],
        "Tangled features": lambda now: now.correlation >= 0.9,
    },
    "posterior-contours": {
        "The data take over": lambda now: near(now.mode, now.ols, 0.1),
        "A mode of zeros": lambda now: now.mode == [0, 0],
    },
    "prior-to-posterior": {
        "An open mind": lambda now: isclose(now.mean, now.alone[0], rel_tol=0.02),
        "A closed mind": lambda now: abs(now.mean) < abs(now.alone[0]) / 4,
        "Too sure of the data": lambda now: now.sd < now.at(noise=30).sd / 2,
    },
    "ridge-vs-lasso": {
        "ridge's best": lambda now: now.lambda_ == now.facts["best"][0],
        "lasso's best": lambda now: now.lambda_ == now.facts["best"][1],
        "lasso empty": just_empty("lambda", lambda now: any(now.lasso)),
    },
    "selection-stability": {
        "One half only": lambda now: set(now.often.values()) == {0, 100},
        "A light penalty": lambda now: sum(now.often.values()) > 1500,
    },
    "soft-threshold": {
        "−λ/2": lambda now: now.lasso == now.hard == 0 > now.at(z=now.z - 1e-4).lasso,
        "λ/2": lambda now: now.lasso == now.hard == 0 < now.at(z=now.z + 1e-4).lasso,
        "Caught on the kink": lambda now: now.lasso == 0 != now.z,
        "A strong signal": lambda now: now.lasso > now.ridge,
    },
    "surge-paths": {
        "5-fold choice": lambda now: now.alpha == now.choice,
        "all zero": just_empty("alpha", lambda now: any_of(now.coef)),
        "A useless feature wins": lambda now: now.coef["bad weather"] > 0 == now.coef["rain"],
        "Nearly the lasso": lambda now: now.dropped == now.at(estimator="lasso").dropped,
    },
    "threshold": {
        "from the costs": cheapest_expected,
        "Follow the costs": cheapest_expected,
        "Never warn": lambda now: now.counts.tp == now.counts.fp == 0,
    },
    "why-sigmoid": {
        "A rarer event": lambda now: sum(now.curve) < sum(now.at(cut=100).curve) / 2,
        "A weak feature": lambda now: near(now.line, now.curve, 0.03),
    },
    "workbench": {
        "all zero": just_empty("alpha", lambda now: any_of(now.coef)),
        "A light lasso": lambda now: sum(map(bool, now.coef.values())) == 7,
        "Too heavy": lambda now: now.test > 1.5 * now.at(estimator="ols").test,
        "Bad weather alone": lambda now: list(now.coef) == ["bad weather"],
    },
    "your-data": {
        "chosen": lambda now: now.fit.alpha == now.results[now.estimator].fit.alpha,
        "Too good to be true": lambda now: "Deposit may give the target away" in str(now.look),
        "Predict the future": lambda now: min(now.study.held) > max(now.study.training),
    },
}
