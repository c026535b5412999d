"""The four steps of `your-data`, and the scripts that must repeat them."""

import csv
import io
import os
import re
from pathlib import Path

import numpy as np
import pytest
from support.own_data import numeric_table, run_script, written
from support.peers import GLMNETS, OLD_SCIKIT_LEARN, run_python, run_r

from pycore.analysis import MEASURES, score
from pycore.sim import Note, Switches, Uploaded, finish

pytestmark = pytest.mark.slow

HOSTILE = ["=1+1", "<b>x</b>", '"""\\', "'); raise SystemExit #", "{y}"]
REFERENCE = os.environ.get("SHRINKAGE_REFERENCE_DIR")
NAMES = {
    "No features": "none",
    "No penalty": "ols",
    "Ridge": "ridge",
    "Lasso": "lasso",
    "Elastic net": "net",
}


@pytest.fixture(scope="module")
def analyse(book_sim):
    sim = book_sim("your-data")

    def run(text="", step="fit", **state):
        arrival = sim.control("file").sets if text else {}
        view = finish(sim.run({**arrival, "file": Uploaded(text), "step": step, **state}))
        view.to_json()
        return view

    return run


def exported(view, filename):
    return next(item for item in view.exports if item.filename == filename).text()


def words(view):
    return view.to_json()["description"]


def messy_table():
    random = np.random.default_rng(0)
    rows = [["Größe", *HOSTILE, "mixed", "gene", "Preis"]]
    for i in range(60):
        a, b, c, d = random.normal(size=4)
        money = f"{abs(2000 * b):,.2f}"
        rows.append(
            [
                "k.A." if i % 13 == 5 else f"{a:.2f}".replace(".", ",").replace("-", "−"),
                f"({money} €)" if b < 0 else f"{money} €",
                f"{10 * c:.1f}%",
                ["Süd", " süd", "two\nlines", "NA", "Nord.", "nord"][i % 6],
                f"{1e5 * d:.3E}",
                "#DIV/0!" if i == 7 else f"Rs. {i * i % 17}",
                f"{i % 7}{'.,'[i % 2]}5",
                ["AA", "Aa", "aa"][i * i % 7 % 3],
                f"{50 + 3 * a + b + c + i % 6 + random.normal():.2f}",
            ]
        )
    return (
        "Ein Titel\r\n"
        + written(dict(zip(rows[0], zip(*rows[1:], strict=True), strict=True)), ";")
        + "Summe;1;2;3;;4;5;6;;7\r\n"
    )


def with_columns(text, **more):
    header, *lines = text.splitlines()
    rows = [",".join([*(str(make(i)) for make in more.values()), x]) for i, x in enumerate(lines)]
    return "\n".join([",".join([*more, header]), *rows])


def small(family, rows=120, **more):
    return with_columns(numeric_table(rows, 4, family), **more)


def share(i):
    return "" if i == 9 else 1 + i % 5


WEIGHTED = {"uses": ["weight:w"]}
CASES = {
    "the example": ("", {"gaps": "fill", "rule": "1se", "split": "last"}),
    "a log": ("", {"kind": "log", "estimator": "net"}),
    "messy": (messy_table(), {"gaps": "fill", "target": "Preis"}),
    "wide": (numeric_table(40, 45), {"estimator": "ridge"}),
    "weights and groups": (small("gaussian", w=share, subject=lambda i: i // 4), WEIGHTED),
    "a new category and a copy": (
        small("gaussian", kind=lambda i: f"-{i // 20}a", u=lambda i: i % 7, v=lambda i: -(i % 7)),
        {"split": "last"},
    ),
    "two classes": (small("binomial", w=share), WEIGHTED),
    "three classes": (small("multinomial"), {}),
    "counts": (small("poisson", exposure=share), {"estimator": "ridge"}),
    "survival": (small("cox", w=share), WEIGHTED),
}
IN_SCIKIT_LEARN = [name for name in CASES if name != "survival"]


def taken_away(analyse, name, folder):
    text, state = CASES[name]
    view = analyse(text, "use", **state)
    (folder / "tidy.csv").write_text(exported(view, "tidy.csv"), encoding="utf-8-sig")
    assert view.facts["model"].fit.active
    return view


def check_results(view, found, tolerance):
    """`found` has each estimator's alpha, and its cross-validated and held-out errors."""
    assert len(found) >= 3
    for name, (alpha, *errors) in found.items():
        ours = view.facts["results"][NAMES[name]]
        study = ours.design.study
        held = score(study, MEASURES[study.family][0], ours.predictions)
        assert errors == pytest.approx([ours.cv_error, held], rel=tolerance), name
        assert name == "No features" or alpha == pytest.approx(ours.fit.alpha), name


@pytest.mark.parametrize(
    "name",
    [IN_SCIKIT_LEARN[0], *(pytest.param(n, marks=pytest.mark.slow) for n in IN_SCIKIT_LEARN[1:])],
)
def test_the_scikit_learn_script_repeats_the_tuning_the_scores_and_the_refit(
    analyse, tmp_path, name
):
    view = taken_away(analyse, name, tmp_path)
    ran = run_script(exported(view, "analysis.py"), tmp_path)
    check_results(view, {name: each.values() for name, each in ran["found"].items()}, 1e-5)
    assert ran["gap"] < 1e-5


@pytest.mark.peers
@pytest.mark.parametrize("name", ["the example", "two classes", "three classes", "counts"])
def test_the_script_runs_on_an_older_scikit_learn(analyse, tmp_path, name):
    script = exported(taken_away(analyse, name, tmp_path), "analysis.py")
    done = run_python(OLD_SCIKIT_LEARN, script + "assert gap < 1e-5", tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.peers
@pytest.mark.parametrize("release", GLMNETS)
@pytest.mark.parametrize("name", CASES)
def test_the_r_script_repeats_the_tuning_the_scores_and_the_refit(analyse, tmp_path, name, release):
    view = taken_away(analyse, name, tmp_path)
    (tmp_path / "analysis.R").write_text(exported(view, "analysis.R"), encoding="utf-8")
    code = 'source("analysis.R"); write.csv(results, "found.csv"); stopifnot(gap < 1e-4)'
    done = run_r(release, code, tmp_path)
    assert done.returncode == 0, done.stderr
    _, *rows = csv.reader((tmp_path / "found.csv").read_text().splitlines())
    check_results(view, {name: map(float, cells) for name, *cells in rows}, 1e-4)


def test_names_from_the_file_stay_text_in_every_download(analyse):
    view = analyse(messy_table(), "use", gaps="fill", target="Preis", new=Uploaded(messy_table()))
    for name in ("coefficients.csv", "reading.csv", "tidy.csv", "predictions.csv"):
        cells = {cell for row in csv.reader(io.StringIO(exported(view, name))) for cell in row}
        assert "'=1+1" in cells and "=1+1" not in cells
    report = exported(view, "report.html")
    assert "&lt;b&gt;x" in report and "<b>x" not in report and not re.search("http|src=", report)


def test_the_predictions_come_beside_their_rows_with_the_problems(analyse):
    view = analyse(step="use")
    rows = list(csv.DictReader(io.StringIO(exported(view, "predictions.csv"))))
    assert [row["Flat"] for row in rows] == ["F-3001", "F-3002", "F-3003"]
    assert [float(row["Predicted Rent"]) for row in rows] == [
        v[0] for v in view.facts["predictions"].values
    ]
    assert [bool(row["Problems"]) for row in rows] == [False, True, True]
    refused = analyse(step="use", new=Uploaded("a,b\n1,2\n"))
    assert "Nothing could be predicted. The model needs" in words(refused)


@pytest.mark.parametrize("example", ["rents", "classes", "counts", "survival"])
def test_each_example_has_its_family_and_no_caution(analyse, example):
    family = {"rents": "gaussian", "classes": "binomial", "counts": "poisson", "survival": "cox"}
    view = analyse(step="judge", example=example)
    assert view.facts["study"].family == family[example]
    assert not any(isinstance(panel, Note) and panel.tone == "caution" for panel in view.panels)


def test_a_caution_stands_in_the_later_steps_until_its_button_is_pressed(analyse):
    (caution,) = (
        p
        for p in analyse(step="look", example="leak").panels
        if getattr(p, "tone", "") == "caution"
    )
    for step in ("fit", "judge"):
        assert caution.text in words(analyse(step=step, example="leak"))
        assert "Deposit" not in words(
            analyse(step=step, example="leak", **caution.actions["Leave it out"])
        )


@pytest.mark.skipif(
    not REFERENCE,
    reason="other people's data is not in the repository: set SHRINKAGE_REFERENCE_DIR",
)
@pytest.mark.parametrize(
    ("name", "target", "family", "features"),
    [
        ("diabetes", "y", "gaussian", 10),
        ("eyedata", "trim32", "gaussian", 200),
        ("hitters", "Salary", "gaussian", 19),
        ("nist_longley", "y", "gaussian", 6),
        ("nist_norris", "y", "gaussian", 1),
        ("prostate", "lpsa", "gaussian", 8),
        ("saheart", "chd", "binomial", 9),
        ("randhie", "mdvis", "poisson", 9),
        ("veteran", "time", "cox", 8),
        ("wine", "cultivar", "multinomial", 13),
    ],
)
def test_published_data_loads_and_fits_as_it_is(analyse, name, target, family, features):
    file = Path(REFERENCE, "data", f"{name}.csv")
    facts = analyse(file.read_text(encoding="utf-8")).facts
    study, cells = facts["study"], np.loadtxt(file, delimiter=",", skiprows=1)
    assert [column.values for column in study.table.columns] == cells.T.tolist()
    assert (
        study.outcome.name,
        study.family,
        len(facts["fit"].coef_std[0] if family == "multinomial" else facts["fit"].coef),
    ) == (target, family, features)
    assert len(study.training) + len(study.held) == len(cells)
    assert all(
        result.fit.converged or not result.has_answer for result in facts["results"].values()
    )
    assert facts["fit"].active


def test_every_column_is_accounted_for(analyse):
    rows = range(1, 25)
    columns = {
        "": rows,
        "CustomerID": [7 * i % 31 for i in rows],
        "name": [f"p{i}" for i in rows],
        "born": [f"{i}/1/84" for i in rows],
        "same": [1] * 24,
        "size": [i % 4 for i in rows],
        "y": ["" if i == 6 else i * i % 11 for i in rows],
        "train": [i % 3 > 0 for i in rows],
    }
    view = analyse(written(columns), "look")
    reading = {row[0]: row[1] for row in csv.reader(io.StringIO(exported(view, "reading.csv")))}
    assert reading == {
        "Column or line": "Use",
        **dict.fromkeys(["Column 1", "CustomerID", "name"], "Left out: an identifier"),
        "born": "Left out: dates",
        "same": "Left out: one value only",
        "size": "Number",
        "y": "Target",
        "train": "Split marks: it marks the training rows",
        "Line 7": "Left out: lacking y",
    }
    assert view.facts["look"].study.held == [2, 8, 11, 14, 17, 20, 23]
    size = next(item for item in view.panels[-1].items if item.name == "size")
    assert (size.text, size.counts) == ("Numbers, 0 to 3; no gaps", [6] * 4)


def test_every_column_of_a_wide_table_is_on_some_page(analyse):
    text = numeric_table(60, 400)
    pages = next(menu for menu in analyse(text, "look").controls if menu.name == "page").options
    lists = [analyse(text, "look", page=page).panels[-1] for page in pages]
    assert all(isinstance(each, Switches) for each in lists)
    assert sorted(item.name for each in lists for item in each.items) == sorted(
        text.split()[0].split(",")
    )
    assert "x0" in analyse(text).facts["results"]["lasso"].design.names


def test_choices_that_no_longer_apply_give_way(analyse):
    text = small("poisson", w=share, v=lambda i: 1 + i % 3)
    uses = ["weight:w", "weight:v", "category:gone", "exposure:x0"]
    setup = (
        analyse(text, "look", target="x1", kind="counts", event="a = 1", uses=uses)
        .facts["look"]
        .setup
    )
    assert (setup.outcome.kind, setup.uses["w"], setup.uses["v"]) == ("numbers", "number", "weight")


@pytest.mark.parametrize(
    ("text", "state", "message"),
    [
        ("PK\x03\x04", {}, "Excel workbook"),
        ("x\n1\n2\n3\n", {}, "needs a target"),
        ("x,y\n1,2\n2,5\n3,4\n", {}, "3 rows to train on"),
        (numeric_table(20, 3), {"uses": ["out:"]}, "No column is a feature"),
        (numeric_table(20, 3), {"split": "column"}, "No column marks"),
        (small("gaussian", w=lambda i: 5 - i), WEIGHTED, "negative on line 8"),
        (
            "x,y\n" + "".join(f"{i},{i == 3}\n" for i in range(12)),
            {},
            "two classes with at least three",
        ),
        ("x,y\n" + "".join(f"{i},{i > 8}\n" for i in range(12)), {"split": "last"}, "the same in"),
    ],
    ids=range(8),
)
def test_a_table_that_cannot_be_fitted_gets_a_note_and_keeps_its_columns(
    analyse, text, state, message
):
    view = analyse(text, **state)
    assert message in words(view) and "step" in view.idle
    assert isinstance(view.panels[-1], Switches) or text[0] == "P" or "," not in text


def test_a_long_fit_waits_for_a_choice_and_a_sample_is_labelled(analyse, tmp_path, monkeypatch):
    text = numeric_table(12_000, 3, "binomial")
    analyse(text, "look")
    monkeypatch.setattr("lib.your_data.cost.PATIENCE", 1)
    asked = analyse(text)
    assert "will take about" in asked.panels[0].text and not asked.facts
    assert list(asked.panels[0].actions.values()) == [{"rows": "all"}, {"rows": "sample"}]

    view = analyse(text, rows="sample")
    study = view.facts["study"]
    assert f"a random sample of {len(study.training):,} rows" in words(view)
    assert len(study.held) == 3000 and not set(study.held) & set(study.training)
    assert "a random sample" in exported(analyse(text, "use", rows="sample"), "coefficients.csv")
