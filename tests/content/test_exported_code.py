"""The code that a sim offers prints the fit that the sim shows, in old and new libraries."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from support.content import SIM_NAMES
from support.peers import GLMNETS, SCIKIT_LEARNS, run_python, run_r

from pycore.sim import Menu, finish

pytestmark = pytest.mark.slow

WITHOUT_CODE = {
    *("biased-can-win", "concave-penalties", "convert-penalty", "counts-and-rates"),
    *("double-descent", "early-stopping", "error-rate", "fused-lasso", "honest-intervals"),
    *("james-stein", "label-cut", "leaky-folds", "league-table", "many-classes", "meat-spectra"),
    *("phase-diagram", "risk-sets", "selection-stability", "snr-race"),
}
TESTED_ELSEWHERE = {"kernel-ridge", "penalized-spline", "your-data"}
WITH_CODE = [name for name in SIM_NAMES if name not in WITHOUT_CODE | TESTED_ELSEWHERE]
# These draw errors, sizes or probabilities, and no coefficient.
WITHOUT_COEFFICIENTS = {
    *("best-subset",),
    *("cross-validation", "degrees-of-freedom", "everything-moves", "four-classifiers"),
    *("four-criteria", "four-estimators", "threshold", "why-sigmoid"),
    *("digit-weights", "few-patients", "leave-one-out"),
}
IN_WORDS = {"decision-boundary": 0.05, "least-squares": 0.005}  # rounded, to within this share

RUN_PYTHON = """
import contextlib, io, json, pathlib, runpy, warnings
import pandas, sklearn.impute, sklearn.linear_model, sklearn.metrics, sklearn.pipeline
warnings.simplefilter("error", FutureWarning)
warnings.simplefilter("error", UserWarning)
printed = {}
for path in pathlib.Path().glob("*.py"):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(path))
    printed[path.stem] = output.getvalue()
print(json.dumps(printed))
"""
RUN_R = (
    'stern <- function(w) if (grepl("fewer than 8", conditionMessage(w))) '
    'invokeRestart("muffleWarning") else stop(w); '
    'for (f in Sys.glob("*.R")) withCallingHandlers(capture.output(source(f, local = new.env()), '
    'file = paste0(f, ".txt")), warning = stern)'
)


def states(sim):
    """The defaults, each preset, and each estimator in a menu."""
    names = ("estimator", "shape", "prior", "units")
    menus = [c for c in sim.controls if isinstance(c, Menu) and c.name in names]
    choices = [{m.name: option} for m in menus for option in m.options if option != m.default]
    return [{}, *choices, *sim.presets.values()]


@pytest.fixture(scope="module")
def scripts(book_sim, tmp_path_factory):
    """A folder of every script, and for each one's name the sim and the view that offered it."""
    folder, offered = tmp_path_factory.mktemp("scripts"), {}
    for name in WITH_CODE:
        for index, state in enumerate(states(book_sim(name))):
            view = finish(book_sim(name).run(state))
            for suffix in (".py", ".R"):
                code = [e for e in view.exports if Path(e.filename).suffix == suffix]
                assert code, (name, state, suffix)
                for which, export in enumerate(code):
                    offered[stem := f"{name}-{index}-{which}"] = name, view
                    (folder / f"{stem}{suffix}").write_text(export.text(), encoding="utf-8")
    assert len(offered) > 3 * len(WITH_CODE) > 0
    return folder, offered


@pytest.mark.parametrize("name", sorted(WITHOUT_CODE))
def test_no_code_is_offered_that_goes_untested(book_sim, name):
    exports = finish(book_sim(name).run({})).exports
    assert [each.filename for each in exports if each.filename.endswith((".py", ".R"))] == []


def gap_in(printed):
    return float(re.search(r"Largest gap from the \w+'s coefficients: (\S+)", printed)[1])


def numbers_in(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [number for item in items for number in numbers_in(item)]
    if isinstance(value, str):
        words = re.sub("− ?", "-", value)
        return [float(number) for number in re.findall(r"-?\d+\.?\d*", words)]
    return [value] if isinstance(value, float | int) else []


@pytest.mark.parametrize("release", SCIKIT_LEARNS)
def test_scikit_learn_prints_the_coefficients_that_are_on_the_page(scripts, release):
    folder, offered = scripts
    done = run_python(release, RUN_PYTHON, folder)
    assert done.returncode == 0, done.stderr
    printed = json.loads(done.stdout)
    assert printed.keys() == offered.keys()
    for stem, (name, view) in offered.items():
        coefs = [float(text) for text in re.findall(r"^  .*: (\S+)$", printed[stem], re.M)]
        assert gap_in(printed[stem]) <= 1e-6 * max(1, *map(abs, coefs)), stem
        if name not in WITHOUT_COEFFICIENTS and (name != "least-squares" or stem[-3] != "0"):
            on_page = np.array(numbers_in(view.to_json()["panels"]))
            for coef in coefs[: 12 if name == "new-city" else None]:
                near = IN_WORDS.get(name, 1e-5) * max(abs(coef), 1 if name in IN_WORDS else 0.1)
                assert np.abs(on_page - coef).min() <= near, (stem, coef)


@pytest.mark.peers
@pytest.mark.parametrize("release", GLMNETS)
def test_glmnet_gives_the_same_coefficients_with_no_warning(scripts, release):
    folder, offered = scripts
    done = run_r(release, RUN_R, folder)
    assert done.returncode == 0, done.stderr
    gaps = {stem: gap_in((folder / f"{stem}.R.txt").read_text("utf-8")) for stem in offered}
    assert {stem: gap for stem, gap in gaps.items() if not gap <= 1e-4} == {}


def downloads(view):
    tables = (export for export in view.exports if export.filename.endswith(".csv"))
    return {e.label: list(csv.DictReader(io.StringIO(e.text()))) for e in tables}


@pytest.mark.parametrize("name", [name for name in SIM_NAMES if name != "convert-penalty"])
def test_every_sim_offers_its_data(book_sim, name):
    tables = downloads(finish(book_sim(name).run({})))
    assert "Data" in tables and all(len(rows) > 3 for rows in tables.values())


@pytest.mark.parametrize("trips", ["held", "fresh"])
def test_the_thresholds_data_are_the_trips_that_it_counts(book_sim, trips):
    view = finish(book_sim("threshold").run({"trips": trips, "threshold": 0.3}))
    rows, counts = downloads(view)["Data"], view.facts["counts"]
    warned = [row["high surge"] for row in rows if float(row["probability"]) >= 0.3]
    assert (warned.count("1"), warned.count("0")) == (counts.tp, counts.fp)
    assert len(rows) == counts.tp + counts.fp + counts.tn + counts.fn


def test_a_held_out_score_can_be_had_again_from_the_downloads(book_sim):
    view = finish(book_sim("workbench").run({"estimator": "ols", "features": ["rain", "weekend"]}))
    train, test = (
        np.array([[1, *row.values()] for row in downloads(view)[label]], float)
        for label in ("Data", "Held-out data")
    )
    misses = test[:, -1] - test[:, :-1] @ np.linalg.lstsq(train[:, :-1], train[:, -1])[0]
    assert np.sqrt(np.mean(misses**2)) == pytest.approx(view.facts["test"])
