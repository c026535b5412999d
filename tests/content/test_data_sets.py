"""Each data set teaches its lesson over fresh seeds, and not just on one lucky draw."""

import importlib

import numpy as np
import pytest
from support.books import REPOSITORY

import pycore
from site_builder.book.code import BookCode
from site_builder.book.settings import load_book
from site_builder.core.cache import Cache
from site_builder.core.problems import Problems

pytestmark = pytest.mark.slow

SEEDS = range(40)
RIDGE, LASSO = 0, 1
SHAPES = {
    "surge": (200, 9),
    "new_city": (60, 120),
    "housing": (50, 8),
    "sparse": (50, 8),
    "medical": (50, 8),
    "six_features": (40, 6),
}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    book = load_book(REPOSITORY / "content")
    with BookCode(book, Cache(tmp_path_factory.mktemp("cache")), Problems()):
        yield importlib.import_module("data")


def tuned(sample, l1_ratio):
    cv = pycore.cross_validate(sample.X, sample.y, l1_ratio=l1_ratio)
    return cv.path.at(cv.alpha_min)


def error(fit, sample):
    return pycore.mse(sample.y, fit.predict(sample.X))


def correlation(sample, first, second):
    return pycore.correlation(sample.column(first), sample.column(second))


@pytest.mark.parametrize("name", SHAPES)
def test_a_large_sample_reveals_the_stated_truth(data, name):
    sample = getattr(data, name)()
    assert (sample.n, sample.p) == SHAPES[name]
    many = sample.fresh(2000)
    fit = pycore.fit(many.X, many.y, 0)
    errors = pycore.standard_errors(fit)
    misses = np.subtract([fit.intercept, *fit.coef], [many.true_intercept, *many.true_coef])
    assert max(abs(misses) / [errors.intercept, *errors.coef]) < 4
    assert errors.noise_sd == pytest.approx(many.noise_sd, rel=0.06)


@pytest.mark.parametrize("name", SHAPES)
def test_samples_are_seeded_and_fresh_rows_are_new(data, name):
    draw = getattr(data, name)
    assert draw(seed=3, n=30).y[:10] == draw(seed=3, n=10).y != draw(seed=4, n=10).y
    assert not set(draw(seed=3).y) & set(draw(seed=3).fresh(50, seed=3).y)


def test_taking_rows_and_columns(data):
    trips = data.surge()
    train, test = trips.split(data.SURGE_TRAINING_TRIPS)
    assert (test.n, train.X + test.X) == (50, trips.X)
    pair = trips.columns(["weekend", 1])
    assert (pair.names, pair.true_coef, pair.real_features) == (("weekend", "rain"), (0, 3), [1])
    assert pair.fresh(5).column("rain") == trips.fresh(5).column("rain")
    assert len({trips, trips.head(200)}) == 2
    with pytest.raises(ValueError, match="no feature 'snow'"):
        trips.column("snow")


def test_the_features_that_should_be_correlated_are(data):
    trips, homes, patients, city = (
        source().fresh(1000) for source in (data.surge, data.housing, data.medical, data.new_city)
    )
    assert correlation(trips, "peak hour", "rain") > 0.3
    assert correlation(trips, "peak hour", "traffic speed") < -0.6
    assert correlation(trips, "rain", "traffic speed") < -0.6
    assert correlation(trips, "rain", "bad weather") > 0.9
    assert min(correlation(homes, "floor area", rooms) for rooms in ("bedrooms", "bathrooms")) > 0.7
    assert min(correlation(patients, "BMI", other) for other in ("weight", "waist")) > 0.95
    for real, decoy in zip(city.real_features, city.decoys, strict=True):
        assert correlation(city, real, decoy) == pytest.approx(0.8, abs=0.05)
    for wanted in (0, 0.5, 0.95):
        six = data.six_features(wanted, n=2000)
        assert correlation(six, "x1", "x6") == pytest.approx(wanted, abs=0.06)


@pytest.mark.parametrize(("name", "winner"), [("sparse", LASSO), ("medical", RIDGE)])
def test_the_expected_method_usually_predicts_better(data, name, winner):
    draw = getattr(data, name)
    test = draw().fresh(1000)
    wins = [
        error(tuned(draw(seed), winner), test) < error(tuned(draw(seed), 1 - winner), test)
        for seed in SEEDS
    ]
    assert wins[0], "the sample that the book opens with should be a typical one"
    assert np.mean(wins) >= 0.7


@pytest.mark.parametrize("l1_ratio", [RIDGE, LASSO])
def test_surge_cross_validation_is_flat_with_many_trips_and_a_u_with_few(data, l1_ratio):
    def rises(n):
        """For each seed, the error at the two ends of the grid over the least error."""
        samples = [data.surge(seed).head(n) for seed in SEEDS[:20]]
        means = [pycore.cross_validate(s.X, s.y, l1_ratio=l1_ratio).mean for s in samples]
        return np.array([np.array([mean[0], mean[-1]]) / min(mean) for mean in means])

    assert rises(150)[:, 1].max() < 1.05
    for n in (15, 20, 25):
        lower_end = rises(n).min(axis=1)
        assert min(lower_end[0], np.median(lower_end)) > 1.1


def test_least_squares_is_wild_on_a_dozen_trips(data):
    def miss(sample, alpha):
        fit = pycore.fit(sample.X, sample.y, alpha, RIDGE)
        return np.linalg.norm(np.subtract(fit.coef_std, sample.true_coef_std))

    samples = [data.surge(seed).head(12) for seed in SEEDS]
    assert np.median([miss(sample, 0) / miss(sample, 0.3) for sample in samples]) > 3


def test_the_cut_gives_usable_classes(data):
    test = data.surge().fresh(1000)
    for seed in SEEDS:
        train = data.surge(seed).head(data.SURGE_TRAINING_TRIPS)
        labels = train.labels(data.SURGE_CUT)
        fit = pycore.fit(train.X, labels, 0, family="binomial")
        assert 0.3 < np.mean(labels) < 0.6
        assert fit.converged
        assert pycore.roc_auc(test.labels(data.SURGE_CUT), fit.scores(test.X)) > 0.85


def test_in_the_new_city_the_lasso_finds_most_of_the_six(data):
    test, found = data.new_city().fresh(300), []
    for seed in SEEDS[:10]:
        trips = data.new_city(seed)
        lasso = tuned(trips, LASSO)
        found.append(len(set(lasso.active) & set(trips.real_features)))
        assert error(lasso, test) < error(pycore.fit(trips.X, trips.y, 0), test)
    assert min(found) >= 4 and np.mean(found) >= 5


def test_the_real_sets(data):
    diabetes, cancer = data.diabetes(), data.breast_cancer()
    assert (diabetes.n, diabetes.p, cancer.n, cancer.p, sum(cancer.y)) == (442, 10, 569, 30, 212)
    events = pycore.lasso_knots(pycore.fit_path(diabetes.X, diabetes.y)).events
    assert diabetes.names[events[0].feature] == "BMI"
    assert [event.sign for event in events if diabetes.names[event.feature] == "HDL"] == [-1, -1, 1]
    with pytest.raises(ValueError, match="real data"):
        diabetes.fresh(1)


def test_the_spectra_unpack_to_their_published_values(data):
    from data.meats import meat_file, meats

    file = meat_file()
    assert (file.n, file.p, meats().n, meats("protein").X) == (215, 100, 193, meats().X)
    assert (file.X[0][:3], file.X[-1][-1]) == ((2.61776, 2.61814, 2.61859), 3.34622)
    assert [meat_file(name).y[-1] for name in ("water", "fat", "protein")] == [41, 47.8, 11.6]


def test_the_notices_give_the_terms_of_every_real_set(data):
    from data.meats import permission_note

    notices = (REPOSITORY / "THIRD_PARTY_NOTICES.md").read_text(encoding="utf-8")
    assert permission_note() in " ".join(notices.replace("\n>", "\n").split())
    assert notices.count("[CC BY 4.0]") == 2
    for pattern in ("*.csv", "*.txt"):
        for file in (REPOSITORY / "content/data").glob(pattern):
            assert f"content/data/{file.name}" in notices
