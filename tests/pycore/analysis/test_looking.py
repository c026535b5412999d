"""What is proposed and pointed out before any fit, on tables made to have one fault each."""

import datetime

import numpy as np
import pytest
from support.own_data import numeric_table, written

import pycore
from pycore.analysis import look, misfits

N = 240


def plain(seed=0, n=N):
    random = np.random.default_rng(seed)
    a, b, noise = random.normal(size=(3, n)).round(3)
    return random, {"a": a, "b": b, "amount": (10 + a - b + noise).round(3)}


def seen(columns, **choices):
    return look(pycore.read_table(written(columns)), **choices)


def said(found, topic):
    return [caution for caution in found.cautions if caution.topic == topic]


def days(n=N, form="%Y-%m-%d"):
    return [f"{datetime.date(2023, 1, 1) + datetime.timedelta(3 * k):{form}}" for k in range(n)]


@pytest.mark.parametrize("family", ["gaussian", "binomial", "multinomial", "poisson"])
@pytest.mark.parametrize("shape", [(25, 3), (60, 400), (300, 12), (3000, 6)])
def test_clean_tables_raise_no_alarm(family, shape):
    for seed in range(5):
        table = pycore.read_table(numeric_table(*shape, family, seed))
        found = look(table, target=table.names[-1])
        assert [each.text for each in found.cautions if each.spoils or each.topic != "kind"] == []
        assert len(found.setup.features) == shape[1] and found.study.split == "random"


def test_a_guessed_target_is_called_a_guess():
    _, columns = plain()
    (guess,) = said(seen(columns), "guess")
    assert "guessed that the target is amount" in guess.text
    assert not said(seen(columns, **guess.fixes["Confirm"]), "guess")
    named = {"Salary": columns["amount"]} | columns
    labelled = columns | {"name": [f"car {k}" for k in range(N)]}
    assert [seen(each).setup.outcome.name for each in (named, labelled)] == ["Salary", "a"]


@pytest.mark.parametrize(("stray", "rows"), [("Y", N), ("yes ", N), ("Yse", N - 1)])
def test_a_stray_spelling_keeps_the_target_and_its_two_classes(stray, rows):
    _, columns = plain()
    answers = ["Yes" if value > 10 else "No" for value in columns.pop("amount")]
    answers[answers.index("Yes")] = stray
    found = seen(columns | {"bought": answers})
    assert (found.study.outcome.name, found.study.classes) == ("bought", ["No", "Yes"])
    assert len(found.study.pool.rows) == rows
    assert repr(stray.strip()) in said(found, "target")[0].text


def test_a_word_among_the_target_s_numbers_does_not_move_the_target():
    _, columns = plain()
    found = seen(columns | {"amount": ["about 9", *columns["amount"][1:]]})
    assert found.study.outcome.name == "amount" and found.study.left_out == {0: "lacking amount"}
    assert "amount has 'about 9' (line 2)" in said(found, "cells")[0].text


def test_infinities_and_codes_for_unknown_are_pointed_out():
    _, columns = plain()
    columns["a"][4], columns["b"][7] = np.inf, -999
    infinite, odd = said(seen(columns), "cells")
    assert "(inf) in a (line 6)" in infinite.text and "b has -999" in odd.text


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("when", 45000 + 7 * np.arange(N)),
        ("order date", 45000 + np.arange(N) * 37 % N),
        ("code2", [int(day) for day in days(form="%Y%m%d")]),
    ],
)
def test_dates_written_as_numbers_are_no_amounts(name, values):
    found = seen({name: values} | plain()[1])
    assert name in said(found, "dates")[0].text
    assert [feature.name for feature in found.setup.features] == ["a", "b"]


def test_salaries_in_the_range_of_serial_dates_are_amounts():
    random, columns = plain()
    found = seen({"pay": np.sort(random.integers(38_000, 47_000, N))} | columns)
    assert found.setup.uses["pay"] == "number"


def test_a_code_that_one_slope_misfits_badly_is_a_category_and_can_be_switched():
    random, columns = plain(n=1200)
    slot, zone = random.integers(0, 24, 1200), random.integers(1, 4, 1200)
    columns = {"slot": slot, "q7": zone} | columns
    columns["amount"] += 4 * np.isin(slot, [8, 9, 17, 18])
    misfit, remark = said(found := seen(columns), "code")
    assert misfit.text.startswith("slot has 24") and "q7" in remark.text
    assert [found.setup.uses[name] for name in ("slot", "q7")] == ["category", "number"]
    switched = seen(columns, **misfit.fixes["Fit slot as an amount"])
    errors = [each.tune().results()["lasso"].cv_error for each in (found, switched)]
    assert errors[0] < 1.1 < 1.6 < errors[1]
    assert not any("slot" in caution.text for caution in switched.cautions)


def test_a_code_that_one_slope_misfits_a_little_is_only_named():
    random, columns = plain(n=1200)
    zone = random.integers(1, 4, 1200)
    columns["amount"] += 1.0 * (zone == 2)
    (misfit,) = said(found := seen({"q7": zone} | columns), "code")
    assert found.setup.uses["q7"] == "number" and "Make q7 a category" in misfit.fixes


@pytest.mark.parametrize(
    "form",
    [np.log, lambda y: -(y**3), lambda y: (100 / y).round(2), lambda y: y.argsort().argsort()],
)
def test_the_target_in_any_monotone_form_is_named_and_left_out(form):
    _, columns = plain()
    found = seen({"other": form(columns["amount"])} | columns)
    (caution,) = said(found, "giveaway")
    assert caution.text.startswith("other gives amount away") and found.setup.uses["other"] == "out"
    kept = seen({"other": form(columns["amount"])} | columns, **caution.fixes["Use it anyway"])
    assert said(kept, "giveaway")[0].spoils and kept.setup.uses["other"] == "number"


def test_other_ways_of_giving_the_target_away():
    random, columns = plain()
    y, half = columns["amount"], random.uniform(1, 5, N).round(2)
    side = np.where(y > 10, "up", "down")
    bands = np.array(["low", "mid", "high"])[np.digitize(y, [9, 11])]
    classes = {"a": columns["a"], "b": columns["b"]}
    for table, names in [
        ({"band": bands} | columns, ["band"]),
        ({"noisy": y + random.normal(0, 0.05, N)} | columns, ["noisy"]),
        ({"p": half, "q": y - half} | columns, ["p", "q"]),
        ({"p": half, "q": y / half} | columns, ["p", "q"]),
        (classes | {"move": y, "side": side}, ["move"]),
        (classes | {"word": np.char.add(side, "ward"), "side": side}, ["word"]),
        (classes | {"fee": np.where(y > 10, half.astype(str), ""), "side": side}, ["fee"]),
    ]:
        (caution,) = said(seen(table, gaps="fill"), "giveaway")
        assert [*next(iter(caution.fixes.values()))["uses"]] == names


def lives(end=np.inf):
    random, columns = plain()
    del columns["amount"]
    life, loss = random.exponential(np.exp(-columns["a"])), random.exponential(3, N)
    loss = loss if np.isinf(end) else end
    return columns, np.minimum(life, loss).round(3), (life < loss).astype(int)


@pytest.mark.parametrize(
    ("name", "spelt", "event"),
    [
        ("status", [0, 1], 1),
        ("status", [1, 2], 2),
        ("censored", [1, 0], 0),
        ("q", ["Alive", "Dead"], "Dead"),
    ],
)
def test_a_time_and_its_status_are_survival_data(name, spelt, event):
    columns, time, ended = lives()
    table = columns | {"time": time, name: np.array(spelt)[ended]}
    outcome = seen(table).study.outcome
    assert (outcome.family, outcome.name, outcome.event) == ("cox", "time", event)
    for choices in ({"target": "time", "kind": "numbers"}, {"target": name}):
        (offer,) = said(seen(table, **choices), "survival")
        assert seen(table, **offer.fixes["Use survival analysis"]).study.family == "cox"


def test_times_that_pile_up_at_a_study_s_end_are_offered_survival_under_any_name():
    columns, time, ended = lives(end=1.5)
    (offer,) = said(seen(columns | {"v1": ended, "v2": time}), "survival")
    assert offer.fixes["Use survival analysis"]["event"] == ("v1", 1)


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%B %d, %Y 1:05 PM"]
)
@pytest.mark.parametrize("order", ["newest last", "newest first", "shuffled"])
def test_rows_in_time_are_split_and_folded_in_time(form, order):
    random, columns = plain()
    columns = {"on": np.array(days(form=form))} | columns
    columns["amount"] += np.arange(N) / 40
    rows = {"newest last": np.arange(N), "newest first": np.arange(N)[::-1]}.get(
        order, random.permutation(N)
    )
    shuffled = {name: values[rows] for name, values in columns.items()}
    study = seen(shuffled).study
    assert sorted(rows[study.held]) == list(range(180, N))
    times = rows[study.training]
    assert all(times[learn].max() < times[test].min() for learn, test in study.folds.pairs())
    assert said(seen(shuffled, split="random"), "order")[0].spoils


def test_a_series_with_no_dates_gets_a_caution_but_a_sorted_table_does_not():
    random, columns = plain()
    wandering = columns | {"amount": columns["amount"] + random.normal(size=N).cumsum()}
    assert said(seen(wandering), "order")[0].fixes == {"Hold out the last rows": {"split": "last"}}
    for key in ("a", "amount"):
        order = columns[key].argsort()
        assert not said(seen({name: values[order] for name, values in columns.items()}), "order")


@pytest.mark.parametrize(
    ("name", "marks"),
    [("train", ["TRUE", "FALSE"]), ("is_test", [0, 1]), ("part", ["train", "val"])],
)
def test_a_column_that_marks_the_split_is_followed(name, marks):
    study = seen({name: [marks[k % 5 == 0] for k in range(N)]} | plain()[1]).study
    assert study.held == list(range(0, N, 5))


def sides_of(study):
    return dict.fromkeys(study.held, -1) | dict(zip(study.training, study.folds.parts, strict=True))


def test_copies_stay_together():
    found = seen({name: np.r_[values, values[:60]] for name, values in plain()[1].items()})
    sides = sides_of(found.study)
    assert all(sides[row] == sides[N + row] for row in range(60))
    assert "Repeated rows: 60" in said(found, "copies")[0].text


def test_rows_that_match_by_chance_are_no_copies():
    draws = np.random.default_rng(0).integers(0, 2, (4, N))
    assert not seen(dict(zip("abcy", draws, strict=True))).study.copies


@pytest.mark.parametrize(("name", "prefix"), [("patient", ""), ("ward_id", ""), ("v", "unit ")])
def test_groups_stay_together(name, prefix):
    random, columns = plain()
    group = random.permutation(N) % 60
    columns["amount"] += 2 * random.normal(size=60)[group]
    study = seen({name: [f"{prefix}{g}" for g in group]} | columns).study
    assert len({(group[row], side) for row, side in sides_of(study).items()}) == 60


def test_a_category_that_only_held_out_rows_have_is_counted_and_taken_as_average():
    _, columns = plain()
    months = [f"m{k // 20}" for k in range(N)]
    found = seen({"on": days(), "period name": months} | columns)
    assert (
        "in 60 of the 60 held-out rows: period name (m9, m10 and m11)"
        in said(found, "unseen")[0].text
    )
    analysis = found.tune()
    assert np.array(analysis.held)[:8] == pytest.approx(1 / 9)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"target": "c"}, "no column 'c'"),
        ({"uses": {"a": "out", "b": "out"}}, "No column is a feature"),
        ({"uses": {"a": "weight"}}, "negative on line"),
        ({"uses": {"a": "colour"}}, "use must be one of"),
        ({"kind": "counts"}, "can be numbers or log, but not counts"),
        ({"split": "marked"}, "No column marks"),
    ],
)
def test_a_choice_that_cannot_be_carried_out_is_refused_by_name(choices, message):
    with pytest.raises(pycore.InputError, match=message):
        seen(plain()[1], **choices).tune()


def test_a_time_is_known_by_its_ending_or_by_its_status_s_name():
    columns, time, ended = lives()
    other = {"rtime": np.minimum(time, np.roll(time, 1)), "recur": np.roll(ended, 1)}
    found = seen(columns | other | {"dtime": time, "death": ended})
    assert (found.study.outcome.name, found.study.outcome.status.name) == ("dtime", "death")
    assert said(found, "survival")[1].fixes == {
        "Leave them out": {"uses": dict.fromkeys(other, "out")}
    }
    (offer,) = said(seen(columns | {"edrel": time + 1 - ended, "rel": ended}), "survival")
    assert offer.spoils and offer.fixes["Use survival analysis"]["target"] == "edrel"
    loans = seen(columns | {"Time": time, "Status": np.where(ended, "good", "bad")}, target="Time")
    assert loans.study.family == "gaussian" and not said(loans, "survival")


def test_a_panel_is_offered_whole_units_or_later_times():
    _, columns = plain()
    table = {"land": [f"L{k // 12}" for k in range(N)], "year": 2000 + np.arange(N) % 12} | columns
    by_unit, by_time = (
        seen(table, **fix).study for fix in said(seen(table), "groups")[0].fixes.values()
    )
    assert len(by_unit.held) == 12 * len({row // 12 for row in by_unit.held})
    assert {row % 12 for row in by_time.held} == {9, 10, 11}


def test_a_file_that_is_roughly_sorted_by_its_target_keeps_a_random_split():
    random, columns = plain()
    order = (columns["amount"] + random.normal(0, 0.4, N)).argsort()
    table = {name: values[order] for name, values in columns.items()}
    assert not said(seen(table), "order")[0].spoils
    assert said(seen(table, split="last"), "order")[0].spoils


@pytest.mark.parametrize("name", ["time", "futime"])
def test_a_blood_test_is_not_taken_for_the_follow_up(name):
    random, columns = plain()
    followed = {name: random.integers(1, 4000, N), "status": random.integers(0, 2, N)}
    found = seen(followed | columns | {"protime": random.normal(11, 1, N).round(1)})
    assert (found.study.outcome.name, found.study.family) == (name, "cox")


def test_a_few_gaps_are_a_caution_if_their_rows_differ_in_the_target():
    random, columns = plain(n=1000)
    luck = random.random(1000)
    for lost, is_said in [((columns["amount"] > 11) & (luck < 0.2), True), (luck < 0.05, False)]:
        assert 20 < lost.sum() < 100
        found = seen(columns | {"a": np.where(lost, "", columns["a"])}, target="amount")
        assert any("differ in amount" in each.text for each in said(found, "gaps")) == is_said


def test_years_of_school_are_an_amount_and_a_proposed_group_is_named():
    random, columns = plain()
    years = random.integers(0, 19, N)
    assert seen({"school": years} | columns).setup.uses["school"] == "number"
    found = seen({"school": np.sort(years)} | columns)
    (remark,) = said(found, "groups")
    assert found.setup.uses["school"] == "group"
    assert remark.fixes == {"It is a feature": {"uses": {"school": "number"}}}


def test_a_row_that_makes_much_of_the_error_is_named():
    _, columns = plain()
    found = seen(columns)
    assert misfits(found.tune().results()["lasso"]) == []
    row = found.study.held[3]
    columns["a"][row] = 40
    said_of_it = misfits(seen(columns).tune().results()["lasso"])
    assert said_of_it[0].startswith(f"Line {row + 2} alone makes")
