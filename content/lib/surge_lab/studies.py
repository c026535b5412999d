"""The surge study, run again on fresh trips."""

from collections import Counter

import pycore
from data import SURGE_TRAINING_TRIPS, Dataset, surge
from lib.trips import ALPHAS, COARSE_ALPHAS, PENALTY, rmse
from pycore.linalg import transpose
from pycore.sim import Axis, Chart, Line


def lasso_habits(samples: int) -> Counter[str]:
    """In how many fresh samples the lasso's path, and its cross-validated fit, do each thing."""
    habits: Counter[str] = Counter()
    for seed in range(1, samples + 1):
        trips = surge(seed, SURGE_TRAINING_TRIPS)
        rain, speed, weather = map(trips.index, ("rain", "traffic speed", "bad weather"))
        cv = pycore.cross_validate(trips.X, trips.y, l1_ratio=1, alphas=COARSE_ALPHAS)
        tuned, events = cv.path.at(cv.alpha_min), pycore.lasso_knots(cv.path).events
        order = [event.feature for event in events]
        seen = {
            "speed enters first": order[0] == speed,
            "weather enters before rain": order.index(weather) < order.index(rain),
            "a feature leaves": any(event.kind == "leaves" for event in events),
            "drops weather": tuned.coef[weather] == 0,
            "keeps the right seven": tuned.active == trips.real_features,
            "storms are cheap": tuned.coef[weather] < 0,
            "storms are cheap unpenalized": cv.path.at(0).coef[weather] < 0,
        }
        habits.update(habit for habit, happened in seen.items() if happened)
    return habits


def rerun(rows: int, samples: int) -> list[list[float]]:
    """For each of the four estimators, each sample's RMSE on fresh trips."""
    fresh, errors = surge().fresh(300), []
    for seed in range(1, samples + 1):
        trips = surge(seed, rows)
        mixes = [0, 1, pycore.balanced_l1_ratio(0.5, pycore.sd(trips.y))]
        work = pycore.cross_validate_mixes_steps(trips.X, trips.y, mixes, alphas=ALPHAS[::4])
        tuned = pycore.finish(work)
        fits = [tuned[0].path.at(0), *(cv.path.at(cv.alpha_min) for cv in tuned)]
        errors.append([rmse(fit, fresh) for fit in fits])
    return transpose(errors)


def paired_gains(plain: pycore.Fit, rival: pycore.Fit, test: Dataset) -> list[float]:
    """How much lower the rival's squared error is on each trip."""
    guesses = zip(test.y, plain.predict(test.X), rival.predict(test.X), strict=True)
    return [(y - ours) ** 2 - (y - theirs) ** 2 for y, ours, theirs in guesses]


def unnamed_paths(title: str, l1_ratio: float) -> Chart:
    """The paths on another sample, with nothing to say whose they are."""
    trips = surge(1, SURGE_TRAINING_TRIPS)
    coefs = pycore.fit_path(trips.X, trips.y, l1_ratio=l1_ratio, alphas=ALPHAS).coefs_std
    lines = [Line(ALPHAS, values, weight=1.25) for values in transpose(coefs)]
    return Chart(PENALTY, Axis("Coefficient", -30, 30), lines, title=title, width="half")
