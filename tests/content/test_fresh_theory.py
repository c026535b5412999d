"""The formulas and shortcuts behind the sims on theory agree with fitting sample after sample."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso

from pycore.sim import finish

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book_sim")]


@pytest.mark.parametrize(
    ("n", "k", "p", "borrowed"),
    [(54, 5, 200, 0), (16, 2, 20, 0), (76, 10, 20, 0), (108, 5, 50, 1.1)],
)
def test_the_phase_diagram_gives_the_share_of_lassos_that_find_the_truth(n, k, p, borrowed):
    from lib.recovery.witness import ALPHA, NOISE, chance, spreads

    random, truth, found = np.random.RandomState(1), np.arange(p) < k, []
    for _ in range(600):
        X = random.normal(size=(n, p))
        X[:, k] = borrowed * X[:, :k].mean(axis=1) + (1 - borrowed**2 / k) ** 0.5 * X[:, k]
        fit = Lasso(ALPHA, fit_intercept=False, tol=1e-8).fit(X, random.normal(X @ truth, NOISE))
        found.append((np.sign(fit.coef_) == truth).all())
    assert chance(spreads(n, k), k, p, borrowed) == pytest.approx(np.mean(found), abs=0.06)


@pytest.mark.parametrize(
    ("p", "lambda_"), [(8, 0), (20, 0), (42, 0), (90, 0), (8, 1), (30, 1), (30, 10), (66, 0.1)]
)
def test_the_curves_of_double_descent_are_averages_over_samples(p, lambda_):
    from lib.double_descent.growing_model import (
        ROWS,
        plain_error,
        ridge_error,
        seen_and_unseen,
        true_coef,
    )

    random, truth = np.random.RandomState(1), np.array(true_coef("first"))
    X = random.normal(size=(600, ROWS, len(truth)))
    y = random.normal(X @ truth, 0.3)
    left, d, right = np.linalg.svd(X[:, :, :p], full_matrices=False)
    b = np.einsum("sij,si,sj,sjk->sk", left, y, d / (d * d + lambda_), right, optimize=True)
    errors = 0.3**2 + ((b - truth[:p]) ** 2).sum(axis=1) + (truth[p:] ** 2).sum()
    parts = *seen_and_unseen(list(truth), 0.3, p), p
    formula = ridge_error(*parts, lambda_) if lambda_ else plain_error(*parts)
    assert formula == pytest.approx(errors.mean(), rel=0.05)


def test_the_peak_is_there_in_most_samples():
    from lib.double_descent.growing_model import sample, true_coef

    truth = np.array(true_coef("first"))

    def error(data, p):
        b = np.linalg.lstsq(np.array(data.X)[:, :p], data.y)[0]
        return np.sum((np.pad(b, (0, len(truth) - p)) - truth) ** 2)

    samples = [sample(list(truth), 0.3, seed) for seed in range(100, 160)]
    assert np.mean([error(s, 30) > 2 * max(error(s, 8), error(s, 66)) for s in samples]) > 0.85


def test_stopping_early_is_about_as_good_as_ridge_and_is_real_descent(book_sim):
    for seed in range(100, 120):
        facts = finish(book_sim("early-stopping").run({"seed": seed})).facts
        descent, ridge = map(min, facts["errors"])
        assert 0.7 < descent / ridge < 1.3 and descent < facts["errors"][0][-1]
        X, y, b = np.array(facts["data"].X), np.array(facts["data"].y), np.zeros(2)
        Z = (X - X.mean(axis=0)) / X.std(axis=0)
        for _ in range(20):
            b += 0.1 * Z.T @ (y - Z @ b) / len(y)
        assert facts["descent"] == pytest.approx(b)


@pytest.mark.parametrize("effect", [0, 0.5, 2, -3, 6])
def test_conditional_intervals_cover_whatever_the_effect(effect):
    from lib.after_selection.intervals import REAL, reported

    halves = np.random.RandomState(1).normal(
        0, 2**0.5, (20_000 if abs(effect) < 1 else 2000, REAL, 2)
    )
    found = [
        one.covers for noise in halves.tolist() for one in reported("conditional", effect, noise)
    ]
    assert len(found) > 4000 and np.mean(found) == pytest.approx(0.95, abs=0.012)
