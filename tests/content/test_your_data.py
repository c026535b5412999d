"""The analysis of a reader's table, and the script that must reproduce it."""

import csv
import io
import os
import sys
from pathlib import Path

import numpy as np
import pytest
from support.own_data import numeric_table, run_script
from support.peers import SCIKIT_LEARNS, run_python

from pycore.sim import Note, Uploaded, finish

HOSTILE = ["=1+1", "<b>x</b>", '"""\\', "'); raise SystemExit #", "{y}"]
REFERENCE = os.environ.get("SHRINKAGE_REFERENCE_DIR")


@pytest.fixture(scope="module")
def analyse(book_sim):
    sim = book_sim("your-data")

    def run(text="", filename="", encoding="", **state):
        file = Uploaded(text)
        file.filename, file.encoding = filename, encoding
        view = finish(sim.run({"file": file, **state}))
        view.to_json()
        return view

    return run


def exported(view, filename):
    return next(item for item in view.exports if item.filename == filename).text()


def written(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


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
    return "Ein Titel\r\n" + written(rows, ";") + "Summe;1;2;3;;4;5;6;;7\r\n"


def check_script(view, folder):
    ran = run_script(exported(view, "analysis.py"), folder)
    ours = list(csv.DictReader(io.StringIO(exported(view, "coefficients.csv"))))
    for name, theirs in ran["coefficients"].items():
        page = [float(row["Coefficient"]) for row in ours if row["Estimator"] == name]
        assert theirs == pytest.approx(page, rel=1e-6, abs=1e-9)
    errors = [r.held_error for r in view.facts["results"].values() if not r.fit.separated]
    assert list(ran["held_out"].values())[: len(errors)] == pytest.approx(errors, rel=1e-6)
    assert any(view.facts["results"]["lasso"].fit.coef)
    assert ran["gap"] < 1e-6
    return ran


@pytest.mark.parametrize(
    "state",
    [{}, {"gaps": "fill", "penalty": 3, "rule": "1se", "split": "last"}, {"example": "classes"}],
)
def test_the_script_reproduces_the_example(analyse, tmp_path, state):
    view = analyse(**state)
    (tmp_path / "table.csv").write_text(exported(view, "table.csv"), encoding="utf-8-sig")
    assert len(check_script(view, tmp_path)["MODELS"]) == 4 + ("penalty" in state)


@pytest.mark.parametrize(("gaps", "encoding"), [("drop", "utf-16le"), ("fill", "utf-8")])
def test_the_script_reads_a_messy_file_and_its_names_stay_text(analyse, tmp_path, gaps, encoding):
    text, filename = messy_table(), "it's {mine}.csv"
    (tmp_path / filename).write_bytes(("\ufeff" + text).encode(encoding))
    view = analyse(text, filename, encoding, gaps=gaps, target="Preis")
    terms = [name.partition(": ")[0] for name in check_script(view, tmp_path)["table"].index]
    assert set(terms) == {"(intercept)", "Größe", *HOSTILE, "mixed", "gene"}
    for name in ("coefficients.csv", "reading.csv"):
        cells = {cell for row in csv.reader(io.StringIO(exported(view, name))) for cell in row}
        assert "'=1+1" in cells
        assert "=1+1" not in cells


def with_a_copied_column(text):
    header, *lines = text.splitlines()
    return "\n".join([f"copy,{header}", *(f"{line.partition(',')[0]},{line}" for line in lines)])


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(numeric_table(40, 45), id="wide"),
        pytest.param(with_a_copied_column(numeric_table(60, 4)), id="copied column"),
        pytest.param(with_a_copied_column(numeric_table(90, 3, True)), id="copied, two classes"),
        pytest.param(
            written([["a", "b", "y"], *([i % 7, i * 1.5, 1 + (i > 14)] for i in range(30))]),
            id="separated",
        ),
    ],
)
def test_the_script_reproduces_awkward_fits(analyse, tmp_path, text):
    (tmp_path / "table.csv").write_text(text)
    check_script(analyse(text), tmp_path)


def weighted_table(classes, weights):
    header, *lines = numeric_table(80, 4, classes).splitlines()
    return "\n".join([f"count,{header}", *(f"{weights(i)},{x}" for i, x in enumerate(lines))])


@pytest.mark.slow
@pytest.mark.parametrize("release", SCIKIT_LEARNS)
@pytest.mark.parametrize("classes", [False, True])
def test_a_column_of_weights_reaches_the_fits_the_scores_and_the_script(
    analyse, tmp_path, classes, release
):
    text = weighted_table(classes, lambda i: "" if i == 9 else 40 * (i % 11) ** 2)
    (tmp_path / "table.csv").write_text(text)
    view = analyse(text, weights="count", gaps="fill")
    ran = check_script(view, tmp_path)
    assert ran["weights"].max() == pytest.approx(100 * ran["weights"].min())
    assert ran["per_sd"]["Lasso"].tolist() == pytest.approx(view.facts["fit"].coef_std, abs=1e-7)
    done = run_python(release, exported(view, "analysis.py") + "assert gap < 1e-6", tmp_path)
    assert done.returncode == 0, done.stderr
    assert view.facts["study"].names == ["x0", "x1", "x2", "x3"]
    said = view.to_json()["description"]
    assert "line 11, lacking count" in said and "5 more, where count is 0" in said


@pytest.mark.parametrize("unit", [1e-6, 1e3, 1e9])
def test_the_elastic_net_is_the_same_real_mix_in_any_units(analyse, unit):
    cells = np.loadtxt(io.StringIO(numeric_table(60, 15)), delimiter=",", skiprows=1)
    header = [*(f"x{j}" for j in range(15)), "y"]
    plain, other = (
        analyse(written([header, *(cells * [*[1] * 15, u]).tolist()])).facts["results"]["net"].fit
        for u in (1, unit)
    )
    assert np.array(other.coef) / unit == pytest.approx(plain.coef, rel=1e-5)
    assert 0 < len(other.active) < 15 and other.df < 0.98 * len(other.active)


def test_the_script_tells_the_region_na_from_a_gap(analyse, tmp_path):
    regions = ['"EU"', '"NA"', "NA", '"APAC"', '"EU"']
    text = "region,x,y\n" + "".join(
        f"{regions[i % 5]},{i % 7},{i % 5 + i % 3}\n" for i in range(50)
    )
    (tmp_path / "table.csv").write_text(text)
    terms = check_script(analyse(text, gaps="fill"), tmp_path)["table"].index
    assert {"region: NA", "region: (missing)"} < set(terms)


def test_the_script_reads_rows_that_stop_short(analyse, tmp_path):
    lines = numeric_table(40, 3).splitlines()
    lines[5::9] = [line.rpartition(",")[0] for line in lines[5::9]]
    text = "\n".join(["y,a,b,c", *lines[1:]])
    (tmp_path / "table.csv").write_text(text)
    view = analyse(text, gaps="fill")
    assert "4 rows stop short" in view.to_json()["description"]
    check_script(view, tmp_path)


@pytest.mark.skipif(
    not REFERENCE,
    reason="other people's data is not in the repository: set SHRINKAGE_REFERENCE_DIR",
)
@pytest.mark.parametrize(
    ("name", "target", "features"),
    [
        ("diabetes", "y", 10),
        ("eyedata", "trim32", 200),
        ("hitters", "Salary", 19),
        ("nist_longley", "y", 6),
        ("nist_norris", "y", 1),
        ("prostate", "lpsa", 8),
        ("saheart", "chd", 9),
    ],
)
def test_published_data_loads_and_fits_as_it_is(analyse, name, target, features):
    file = Path(REFERENCE, "data", f"{name}.csv")
    facts = analyse(file.read_text(encoding="utf-8"), rows="all").facts
    study, cells = facts["study"], np.loadtxt(file, delimiter=",", skiprows=1)
    assert [column.values for column in study.table.columns] == cells.T.tolist()
    assert (study.choices.target.name, len(study.terms)) == (target, features)
    assert len(study.training) + len(study.held) == len(cells)
    assert [result.converged for result in facts["results"].values()] == [True] * 4
    assert facts["fit"].active


def test_nothing_is_learned_from_the_held_out_rows(analyse):
    def table(spoil):
        random = np.random.default_rng(2)
        rows = [["x", "kind", "y"]]
        for i in range(40):
            x, kind = round(random.normal(), 2), "abc"[i % 3]
            row = ["" if i % 9 == 0 else x, kind, round(x + i % 3 + random.normal(), 2)]
            rows.append([1e6 + i, "cz"[i % 2], -i] if spoil and i >= 30 else row)
        return analyse(written(rows), split="last", gaps="fill").facts

    plain, spoilt = table(False), table(True)
    assert plain["study"].names == spoilt["study"].names == ["x", "kind: b", "kind: c"]
    for ours, theirs in zip(plain["results"].values(), spoilt["results"].values(), strict=True):
        assert (ours.cv.alphas, ours.cv.mean) == (theirs.cv.alphas, theirs.cv.mean)
        assert (ours.fit.intercept, ours.fit.coef) == (theirs.fit.intercept, theirs.fit.coef)
        assert ours.held_error != theirs.held_error


def test_identifiers_dates_and_split_marks_are_left_out_with_a_note(analyse):
    header = ["", "CustomerID", "name", "day", "order date", "year", "same", "size", "y", "train"]
    header.append("age")
    rows = [
        [i, 7 * i % 31, f"p{i}", f"{i}/1/24", 45000 + i, 1990 + i, 1, i % 4, i * i % 11, i % 3 > 0]
        for i in range(1, 25)
    ]
    rows = [[*row, 2024 - row[5]] for row in rows]
    rows[3][7], rows[5][8] = "about 3", ""
    view = analyse(written([header, *rows]), split="column")
    reading = {row[0]: row[1] for row in csv.reader(io.StringIO(exported(view, "reading.csv")))}
    assert reading == {
        "Column or line": "Use",
        **dict.fromkeys(["Column 1", "CustomerID", "name"], "Left out: an identifier"),
        "day": "Left out: dates",
        "order date": "Left out: dates, written as numbers",
        "year": "Feature",
        "same": "Left out: one value only",
        "size": "Left out: line 5 has 'about 3', not a number",
        "age": "Left out: it repeats year",
        "y": "Target",
        "train": "Left out: it marks training rows",
        "Line 7": "Left out: lacking y",
    }
    assert view.facts["study"].held == [2, 8, 11, 14, 17, 20, 23]


@pytest.mark.parametrize(
    ("text", "state", "message"),
    [
        ("PK\x03\x04", {}, "Excel workbook"),
        ("x\n1\n2\n3\n", {}, "needs a target"),
        ("x,y\n1,2\n2,5\n3,4\n", {}, "2 rows to train on"),
        (numeric_table(20, 3), {"features": []}, "No features"),
        (numeric_table(20, 3), {"split": "column"}, "No column marks"),
        (weighted_table(False, lambda i: 5 - i), {"weights": "count"}, "negative on line 8"),
        (numeric_table(8, 301), {}, "301 columns, counting each indicator, and the limit is 300"),
        ("x,y\n" + "".join(f"{i},{i == 3}\n" for i in range(12)), {"split": "last"}, "two of each"),
        ("x,y\n" + "".join(f"{i},{i > 9}\n" for i in range(12)), {"split": "last"}, "the same in"),
    ],
    ids=range(9),
)
def test_a_table_that_cannot_be_fitted_gets_a_note(analyse, text, state, message):
    note = analyse(text, **state).panels[0]
    assert isinstance(note, Note)
    assert message in note.text


@pytest.mark.parametrize("size", [(3750, 30, False), (3750, 30, True), (1500, 250, False)])
def test_ordinary_tables_need_no_question(analyse, size):
    cost = sys.modules["lib.own.cost"]
    assert cost.seconds(*size) < cost.PATIENCE


def test_a_long_fit_waits_for_a_choice_and_a_sample_is_labelled(analyse, tmp_path, monkeypatch):
    monkeypatch.setattr("lib.own.cost.PATIENCE", 2)
    text = numeric_table(8000, 3, classes=True)
    asked = analyse(text)
    assert "will take about" in asked.panels[0].text
    assert list(asked.panels[0].actions.values()) == [{"rows": "all"}, {"rows": "sample"}]
    assert not asked.facts

    view = analyse(text, rows="sample")
    study = view.facts["study"]
    assert (
        f"a random sample of {len(study.training):,} of the 6,000" in view.to_json()["description"]
    )
    assert len(study.held) == 2000
    assert not set(study.held) & set(study.training)
    assert "a random sample" in exported(view, "coefficients.csv")
    (tmp_path / "table.csv").write_text(text)
    check_script(view, tmp_path)
