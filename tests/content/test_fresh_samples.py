"""What the chapters conclude from one sample holds on others. The build checks the cheaper ones."""

import numpy as np
import pytest

import pycore
from pycore.sim import finish

pytestmark = pytest.mark.slow


@pytest.fixture
def facts(book_sim):
    return lambda name, **state: finish(book_sim(name).run(state)).facts


def share(holds, samples=20):
    return np.mean([holds(seed) for seed in range(101, 101 + samples)])


def spread_of_choices(picks):
    return np.ptp([picks[name]["test"] for name in ("CV", "AIC", "BIC")])


def reach(coefs):
    return np.abs(coefs).max()


def test_unrelated_features_get_calmer_coefficients_than_near_copies(book_sim):
    from data import surge

    def holds(seed):
        pairs = (["drivers nearby", "open requests"], ["rain", "bad weather"])
        apart, alike = (surge(seed, 10).columns(pair) for pair in pairs)
        return reach(pycore.fit(apart.X, apart.y, 0).coef_std) < reach(
            pycore.fit(alike.X, alike.y, 0).coef_std
        )

    assert share(holds, 50) > 0.75


def test_the_lasso_chooses_among_body_measurements_and_ridge_shares(book_sim):
    from data import medical

    def holds(seed):
        body = medical(seed)
        y = np.divide(body.y, np.std(body.y))
        ridge, lasso = (
            pycore.fit(body.X, y, pycore.from_lambda(17.8, body.n, mix), mix).coef_std[:3]
            for mix in (0, 1)
        )
        return 0 in lasso and min(ridge) > 0.4 * max(ridge)

    assert share(holds, 50) > 0.8


def test_more_rows_never_mend_the_selection_of_the_surge_features(book_sim):
    from data import surge
    from lib.lasso.studies import recoverable

    assert share(lambda seed: recoverable(surge(seed, 10_000))) < 0.5


def test_an_even_mix_drops_features_and_is_the_same_in_any_units(facts):
    from dataclasses import replace

    from lib.estimators import NET
    from lib.trips import even_mix, split

    net = facts("four-estimators")["fits"][3]
    assert len(net.active) < 9
    rupees = split()[0]
    paise = replace(rupees, y=tuple(100 * y for y in rupees.y))
    mix = even_mix(NET, paise)
    again = pycore.fit(paise.X, paise.y, 100 * net.alpha * net.l1_ratio / mix, mix)
    assert np.allclose(np.divide(again.coef, 100), net.coef, rtol=1e-9, atol=0)


@pytest.mark.parametrize("estimator", ["ridge", "lasso", "net"])
def test_the_fold_loop_that_readers_see_is_pycores_cross_validation(facts, estimator):
    # The folds of 23 trips are unequal, so their weights matter.
    written_out = facts("cross-validation", n=23, folds=4, estimator=estimator, seed=3)["cv"]
    from lib.trips import ALPHAS, split

    train, mix = split(23)[0], written_out.fit_min.l1_ratio
    cv = pycore.cross_validate(train.X, train.y, l1_ratio=mix, alphas=ALPHAS, folds=4, seed=3)
    assert np.allclose([written_out.mean, written_out.se], [cv.mean, cv.se], rtol=1e-7, atol=0)


def test_the_elastic_nets_bands_recur_on_other_halves_of_the_spectra(book_sim):
    from data.meats import meats

    def overlap(halves, squared):
        alpha = 0.05 + squared
        fits = [pycore.fit(np.array(half.X), half.y, alpha, 0.05 / alpha) for half in halves]
        first, second = (set(fit.active) for fit in fits)
        return len(first & second) / len(first | second)

    def holds(seed):
        halves = meats().rows(pycore.Random(seed).shuffled(range(meats().n))).split(97)
        return overlap(halves, 0.001) > overlap(halves, 0)

    assert share(holds) > 0.8


def test_with_few_trips_the_criteria_disagree_more_and_the_band_is_wider(facts):
    def costlier(seed):
        few, many = (facts("four-criteria", n=n, estimator="ridge", sample=seed) for n in (20, 150))
        return spread_of_choices(few) > spread_of_choices(many)

    def wider(seed):
        few, many = (facts("cross-validation", n=n, sample=seed)["cv"] for n in (20, 150))
        return few.se[few.index_min] > many.se[many.index_min]

    def two_folds_look_worse(seed):
        two, five = (facts("cross-validation", n=20, folds=k, sample=seed)["cv"] for k in (2, 5))
        return two.mean[-1] > five.mean[-1]

    assert min(map(share, (costlier, wider, two_folds_look_worse))) > 0.75


def test_on_wide_data_cross_validation_keeps_a_long_list_and_ridge_gains_little(book_sim):
    from data import new_city
    from lib.wide_data.new_city import fresh_rmse

    long, cleaner, worse, gains = [], [], [], []
    for city in map(new_city, range(1, 21)):
        cv = pycore.cross_validate(city.X, city.y, l1_ratio=1, alphas=pycore.log_grid(16, 0.8, 9))
        best, simple = cv.path.at(cv.alpha_min), cv.path.at(cv.alpha_1se)
        long.append(len(best.active) > 12)
        cleaner.append(len(simple.active) < len(best.active))
        worse.append(fresh_rmse(simple, city) > fresh_rmse(best, city))
        ridge = pycore.fit_path(city.X, city.y, l1_ratio=0, alphas=[3, 1, 0.3, 0.1, 0.01, 0]).fits
        errors = [fresh_rmse(fit, city) for fit in ridge]
        gains.append(1 - min(errors) / errors[-1])
    assert np.mean(long) > 0.8 and np.mean(cleaner) > 0.8 and np.mean(worse) > 0.5
    assert np.median(gains) < 0.06


def test_a_stable_noise_feature_is_a_rare_fluke(book_sim):
    from lib.wide_data.studies import stable_features

    tally = stable_features(alpha=7.75, often=0.6, samples=60)
    assert tally["noise on top"] == 0 and tally["noise"] < 6
    assert 20 <= tally["decoy"] <= 30 and round(tally["real"] / 60) == 3


@pytest.mark.parametrize("seed", range(10))
def test_on_wide_data_some_penalty_wins_for_the_coefficients_and_within_the_span(seed):
    random = np.random.default_rng(seed)
    X, truth, sigma = random.normal(size=(6, 15)), random.normal(size=15), 1.0

    def error(lambda_):
        """The expected outer product of the estimate's miss."""
        weights = X.T @ np.linalg.inv(X @ X.T + lambda_ * np.eye(6))
        bias = weights @ X @ truth - truth
        return np.outer(bias, bias) + sigma**2 * weights @ weights.T

    saved = error(0) - error(sigma**2 / (truth @ truth))
    assert np.trace(saved) > 0 and np.linalg.eigvalsh(X @ saved @ X.T).min() > 0
    assert np.linalg.eigvalsh(saved).min() < 0


def test_the_threshold_from_the_costs_beats_one_half(book_sim):
    from data import surge

    judge = surge().fresh(400, seed=1)

    def holds(seed):
        trips = surge(seed, 150)
        chances = pycore.fit(trips.X, trips.labels(100), 0.0178, 0, "binomial").predict(judge.X)
        wary, half = (pycore.confusion(judge.labels(100), chances, t) for t in (0.2, 0.5))
        return wary.fp + 4 * wary.fn < half.fp + 4 * half.fn

    assert share(holds) > 0.9


def test_the_three_penalties_usually_make_much_the_same_classifier(book_sim):
    from data import surge

    judge = surge().fresh(400, seed=1)

    def holds(seed):
        trips = surge(seed, 150)
        tuned = pycore.cross_validate_mixes_steps(
            trips.X, trips.labels(100), [0, 1, 0.5], alphas=[0.03, 0.01, 0.003], family="binomial"
        )
        fits = [cv.path.at(cv.alpha_min) for cv in finish(tuned)]
        return np.ptp([pycore.log_loss(judge.labels(100), f.predict(judge.X)) for f in fits]) < 0.02

    assert share(holds, 10) > 0.5


def test_the_solvers_finish_in_the_same_order(facts):
    def ranked(seed):
        solvers = ("coordinate", "proximal", "subgradient")
        errors = [facts("convergence", sweep=100, solver=s, seed=seed)["error"] for s in solvers]
        return errors == sorted(errors)

    def ridge_is_quicker_when_heavy(seed):
        light, heavy = (
            facts("convergence", estimator="ridge", alpha=a, seed=seed) for a in (0.1, 3)
        )
        return heavy["stop"] < (light["stop"] or 100) / 2

    assert share(ranked) > 0.9 and share(ridge_is_quicker_when_heavy) == 1


def test_the_findings_on_real_data_do_not_hang_on_the_folds(book_sim):
    from data import breast_cancer, diabetes

    def no_penalty_needed(seed):
        alphas = [*pycore.log_grid(10, 0.001, 13), 0]
        cv = pycore.cross_validate(
            diabetes().X, diabetes().y, l1_ratio=1, alphas=alphas, folds=10, seed=seed
        )
        return min(cv.mean) > 0.98 * cv.mean[-1]

    def separated(seed):
        cancer = breast_cancer()
        folds = pycore.assign_folds(cancer.n, 4, seed, cancer.y)
        train = cancer.rows(i for i, fold in enumerate(folds) if fold)
        return pycore.fit(train.X, train.y, 0, family="binomial").separated

    assert share(no_penalty_needed) == 1 and share(separated, 3) == 1
