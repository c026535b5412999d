"""The verdict, its intervals and diagnostics, and predictions for a second table."""

import numpy as np
import pytest
from scipy import stats
from support.own_data import numeric_table, written

import pycore
from pycore.analysis import judge, look, misfits, refit, stability, survival_by_risk
from pycore.analysis.scoring import student

pytestmark = pytest.mark.slow


def analysed(text, **choices):
    return look(
        pycore.read_table(text if isinstance(text, str) else written(text)), **choices
    ).tune()


def lasso(text, **choices):
    return analysed(text, **choices).results()["lasso"]


def columns_of(X, y):
    return {f"x{j}": column for j, column in enumerate(X.T)} | {"y": y}


@pytest.mark.parametrize("family", ["gaussian", "binomial", "multinomial", "poisson", "cox"])
def test_a_signal_is_found_and_its_features_are_firm(family):
    analysis = analysed(numeric_table(600, 6, family))
    verdict, result = judge(analysis), analysis.results()["lasso"]
    assert (analysis.study.family, verdict.finding) == (family, "useful")
    assert 0 < verdict.gains["none"].low < verdict.gains["none"].value
    assert stability(result).shares[:2] == [1, 1] and not misfits(result)


@pytest.mark.parametrize("classes", [False, True])
def test_noise_is_seldom_taken_for_a_signal(classes):
    verdicts = []
    for seed in range(20):
        random = np.random.default_rng(seed)
        X, y = random.normal(size=(200, 5)), random.normal(size=200)
        verdicts.append(judge(analysed(columns_of(X, y > 0 if classes else y))))
    nothing = [each for each in verdicts if each.finding == "nothing"]
    assert len(nothing) >= 17 and all("Nothing was found" in str(each) for each in nothing)
    assert not any(each.finding == "useful" for each in verdicts)


@pytest.mark.parametrize("grouped", [False, True])
def test_the_interval_holds_the_error_on_fresh_rows_about_as_often_as_it_says(grouped):
    hits = 0
    for seed in range(150):
        random = np.random.default_rng(seed)
        X, group = random.normal(size=(800, 2)), np.arange(800) // (5 if grouped else 1)
        y = X[:, 0] + 0.8 * random.normal(size=800)[group] + 0.6 * random.normal(size=800)
        analysis = analysed({"subject": group} | columns_of(X, y))
        fit, found = analysis.results()["lasso"].fit, judge(analysis).scores["RMSE"]
        hits += (
            found.low
            < np.sqrt(1 + fit.intercept**2 + (fit.coef[0] - 1) ** 2 + fit.coef[1] ** 2)
            < found.high
        )
    assert 0.89 < hits / 150 < 0.995


def test_student_s_t():
    degrees = [2, 3, 4, 9, 39]
    assert list(map(student, degrees)) == pytest.approx(stats.t.ppf(0.975, degrees), rel=0.01)


def test_what_is_said_of_the_penalty_follows_the_errors():
    for shape, words, holds in [
        ((70, 40), "The penalty helps", lambda ratio: ratio > 1.5),
        ((2000, 4), "makes little difference", lambda ratio: abs(ratio - 1) < 0.01),
    ]:
        analysis = analysed(numeric_table(*shape))
        results = analysis.results()
        assert words in str(judge(analysis))
        assert holds(results["ols"].cv_error / results["lasso"].cv_error)


def test_a_rare_category_of_one_class_is_named_and_not_called_a_perfect_split():
    random = np.random.default_rng(0)
    x = random.normal(size=300)
    y = np.where(x + random.normal(size=300) > 0, "yes", "no")
    craft = np.where((y == "no") & (np.arange(300) % 25 == 0), "yacht", "none")
    seen = look(pycore.read_table(written({"x": x, "craft": craft, "y": y})))
    assert "only one class in craft: yacht" in str(seen)
    said = str(judge(seen.tune()))
    assert "no finite coefficient for craft: yacht" in said and "perfectly" not in said


def test_a_bend_a_fan_a_drift_and_overdispersion_are_noticed():
    random = np.random.default_rng(0)
    X, noise = random.uniform(0, 3, (800, 2)), random.normal(size=800)
    x = X[:, 0]
    for y, choices, words in [
        (x**2 + noise / 3, {}, "bend"),
        (np.exp(x + noise / 2), {}, "A log may suit"),
        (x + noise + np.arange(800) / 200, {"split": "last"}, "too low"),
        (random.poisson(np.exp(x / 2 + noise)), {"kind": "counts"}, "times as much as Poisson"),
    ]:
        assert words in " ".join(misfits(lasso(columns_of(X, y), **choices)))


def test_the_observed_survival_curves_are_kaplan_and_meier_s():
    result = lasso(numeric_table(400, 3, "cox"))
    study, high = result.design.study, survival_by_risk(result)[-1]
    times, events = np.array(study.y(study.held))[np.argsort(result.predictions)[67:]].T
    curve = stats.ecdf(stats.CensoredData.right_censored(times, events == 0)).sf
    assert high.observed == pytest.approx(curve.evaluate(high.times))
    assert np.abs(np.subtract(high.observed, high.predicted)).max() < 0.2


def test_nothing_is_learned_from_the_held_out_rows():
    def results(spoil):
        random = np.random.default_rng(2)
        x, kind = random.normal(size=40).round(2), np.array(list("abc" * 14)[:40])
        y = x + (kind == "b") + random.normal(size=40)
        if spoil:
            x[30:], kind[30:], y[30:] = 1e6, "z", -y[30:]
        cells = ["" if i % 9 == 0 else value for i, value in enumerate(x)]
        return analysed({"x": cells, "kind": kind, "y": y}, split="last", gaps="fill").results()

    for ours, theirs in zip(results(False).values(), results(True).values(), strict=True):
        assert (ours.cv.alphas, ours.cv.mean) == (theirs.cv.alphas, theirs.cv.mean)
        assert (ours.fit.intercept, ours.fit.coef) == (theirs.fit.intercept, theirs.fit.coef)


@pytest.mark.parametrize("unit", [1e-6, 1e9])
def test_the_elastic_net_is_the_same_real_mix_in_any_units(unit):
    random = np.random.default_rng(1)
    X = random.normal(size=(60, 15))
    y = X[:, 0] - X[:, 1] + random.normal(size=60)
    plain, other = (analysed(columns_of(X, y * u)).results()["net"].fit for u in (1, unit))
    assert np.array(other.coef) / unit == pytest.approx(plain.coef, rel=1e-5)
    assert 0 < len(other.active) < 15 and other.df < 0.98 * len(other.active)


@pytest.fixture(scope="module")
def shops():
    random = np.random.default_rng(0)
    size, zone, lift = (
        random.uniform(20, 90, 200),
        random.integers(1, 4, 200),
        random.random(200) < 0.4,
    )
    y = size / 10 + 3 * (zone == 2) + 2 * lift + random.normal(size=200)
    table = {"Floor area": size, "zone": zone, "lift": np.where(lift, "Yes", "No"), "y": y}
    return table, refit(lasso(table, uses={"zone": "category"}))


def test_the_refit_has_all_the_rows_and_the_tuned_penalty(shops):
    table, model = shops
    frame = pycore.read_table(written(table | {"zone": [f"z{zone}" for zone in table["zone"]]}))
    expected = pycore.fit(frame, "y", model.judged.fit.alpha).predict(frame)
    found = model.predict(pycore.read_table(written(table)))
    assert [row[0] for row in found.values] == pytest.approx(expected) and not found.problems
    inside = [low < y < high for y, (_, low, high) in zip(table["y"], found.values, strict=True)]
    assert 0.8 < np.mean(inside) < 0.99


def test_a_second_file_is_matched_by_name_and_its_problems_are_named_by_line(shops):
    text = """New shops

LIFT;note;zone;floor_area
Yes;plain;2;50,5
y;spelt otherwise;2;50,5
Yes;gap;2;
Yes;new;north;50,5
Yes;word;2;big
No;far;1;5000
"""
    found = shops[1].predict(pycore.read_table(text))
    (first,) = shops[1].predict(pycore.read_table("zone,lift,Floor area\n2,Yes,50.5")).values
    assert (
        found.values[0] == found.values[1] == pytest.approx(first) and found.values[4] == [None] * 3
    )
    assert found.problems == {
        6: ["Floor area is missing, so its mean is used"],
        7: ["zone is 'north', which is new, so it counts as average"],
        8: ["Floor area is 'big', not a number"],
        9: ["Floor area is 5000, far outside the fitted rows"],
    }
    with pytest.raises(pycore.InputError, match="needs Floor area and lift, but"):
        shops[1].predict(pycore.read_table("zone,size\n1,2\n"))


def test_predictions_from_a_log_are_means_in_the_target_s_own_units():
    random = np.random.default_rng(0)
    X = random.normal(size=(4000, 2))
    model = refit(lasso(columns_of(X, np.exp(X[:, 0] + random.normal(size=4000))), kind="log"))
    ((mean, low, high),) = model.predict(pycore.read_table("x0,x1\n1,0")).values
    assert np.log([mean, low, high]) == pytest.approx([1.5, 1 - 1.645, 1 + 1.645], abs=0.15)


def test_an_exposure_scales_the_predicted_count():
    random = np.random.default_rng(0)
    x, years = random.normal(size=600), random.uniform(0.1, 3, 600)
    model = refit(lasso({"x": x, "exposure": years, "y": random.poisson(years * np.exp(x / 2))}))
    found = model.predict(pycore.read_table("x,exposure\n0,1\n0,10\n0,0"))
    assert [row[0] for row in found.values] == [
        pytest.approx(1, rel=0.1),
        pytest.approx(10, rel=0.1),
        None,
    ]


def test_a_great_gain_on_a_few_uneven_groups_is_never_called_nothing():
    random = np.random.default_rng(0)
    size = np.repeat(np.exp(1.5 * random.normal(size=11)), 20) * random.uniform(0.7, 1.3, 220)
    y = size * np.repeat(random.uniform(0.7, 1.3, 11), 20)
    for seed in range(8):
        verdict = judge(analysed({"firm": np.arange(220) // 20, "size": size, "y": y}, seed=seed))
        assert verdict.finding != "nothing" and "only 3 groups" in str(verdict)


def test_in_survival_only_a_category_with_no_event_is_blamed():
    random = np.random.default_rng(0)
    x, status = random.normal(size=200), (np.arange(200) % 4 > 0).astype(int)
    kind = np.select(
        [np.arange(200) % 20 == 0, np.arange(200) % 20 == 1], ["never", "always"], "usual"
    )
    table = {"x": x, "kind": kind, "status": status, "time": random.exponential(np.exp(-x))}
    assert "no finite coefficient for kind: never, where" in str(judge(analysed(table)))
