"""What the chapters on practice conclude holds on other seeds, and their printed scripts run."""

import re
import textwrap

import numpy as np
import pytest
from support.content import CONTENT
from support.peers import GLMNETS, SCIKIT_LEARNS, run_python, run_r

import pycore
from pycore.sim import finish

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("book_sim")]

ABOUT_LASSO_CV = """
usual = models["usual"][-1]
print("kept", np.count_nonzero(usual.coef_))
print("last", int(usual.alpha_ == usual.alphas_.min()))
print("alpha", usual.alpha_)
"""


def test_on_spectra_shrinkage_halves_the_error_of_least_squares():
    from lib.workflow.studies import study

    splits = [study(seed).errors for seed in range(100, 105)]
    usual = {name: np.median([errors[name] for errors in splits]) for name in splits[0]}
    for name in ("Ridge", "Lasso"):
        assert 0.35 < usual[name] / usual["Least squares"] < 0.65


def test_on_spectra_ridge_is_only_a_little_ahead_of_forward_selection():
    """Selection varies so much from split to split that ten of them can double the gap."""
    from lib.workflow.plan import GRIDS, rmse, split
    from lib.workflow.studies import LARGEST_SIZE

    errors = []
    for seed in range(100, 140):
        train, held = split(seed)
        X, y = np.array(train.X), train.y
        ridge = pycore.cross_validate(X, y, l1_ratio=0, alphas=GRIDS["ridge"])
        forward = pycore.cross_validate_subsets(X, y, method="forward", max_size=LARGEST_SIZE)
        errors.append([rmse(ridge.fit_min, held), rmse(forward.fit_min, held)])
    by_ridge, by_forward = np.transpose(errors)
    assert 0.85 < np.median(by_ridge) / np.median(by_forward) < 0.95
    assert 0.65 <= np.mean(by_ridge < by_forward) <= 0.75


def test_on_spectra_the_misses_of_ridge_are_curved_and_those_of_least_squares_wild():
    from lib.workflow.plan import split

    for seed in range(100, 110):
        train, held = split(seed)
        X, actual = np.array(train.X), np.array(held.y)
        ridge = np.array(pycore.fit(X, train.y, 3e-7, l1_ratio=0).predict(held.X))
        plain = abs(actual - pycore.fit(X, train.y, 0).predict(held.X))
        assert np.polyfit(ridge, actual - ridge, 2)[0] < 0
        assert plain.max() > 4 * np.median(plain)


def test_least_squares_on_the_ten_measurements_beats_ridge_on_64_and_ties_the_lasso():
    from lib.real_data.few_patients import GRIDS, measured, split

    ratios = {method.key: [] for method in GRIDS}
    for seed in range(100, 130):
        train, test = split(65, seed)
        plain = pycore.fit(measured(train).X, train.y, 0).predict(measured(test).X)
        for method, grid in GRIDS.items():
            X, mix = np.array(train.X), method.l1_ratio
            fit = pycore.cross_validate(X, train.y, l1_ratio=mix, alphas=grid).fit_min
            ratio = pycore.rmse(test.y, fit.predict(test.X)) / pycore.rmse(test.y, plain)
            ratios[method.key].append(ratio)
    assert np.mean(np.array(ratios["ridge"]) > 1) > 0.6
    assert np.median(ratios["lasso"]) == pytest.approx(1, abs=0.04)


def script(language):
    chapter = (CONTENT / "chapters/17-workflow.md").read_text(encoding="utf-8")
    (code,) = re.findall(rf"^ +```{language}\n(.*?)^ +```$", chapter, re.M | re.S)
    return textwrap.dedent(code)


@pytest.fixture
def downloads(book_sim, tmp_path):
    for export in finish(book_sim("meat-spectra").run({})).exports:
        (tmp_path / export.filename).write_text(export.text(), encoding="utf-8")
    return tmp_path


def test_each_download_of_the_spectra_carries_the_permission_note(downloads):
    from data.meats import permission_note

    texts = [file.read_text(encoding="utf-8") for file in downloads.iterdir()]
    assert len(texts) == 2 and all(permission_note() in text for text in texts)


@pytest.mark.parametrize("release", SCIKIT_LEARNS)
def test_the_scikit_learn_script_does_what_the_chapter_says(downloads, release):
    from lib.workflow.studies import study

    done = run_python(release, script("python") + ABOUT_LASSO_CV, downloads)
    assert done.returncode == 0, done.stderr
    printed = {name: float(value) for name, value in map(str.split, done.stdout.splitlines())}
    ours = study(0)
    assert printed["ridge"] == pytest.approx(ours.errors["Ridge"], rel=1e-3)
    assert printed["lasso"] == pytest.approx(ours.errors["Lasso"], rel=1e-3)
    assert "did not converge" in done.stderr and printed["last"]
    assert printed["kept"] > 50 and len(ours.tuned["Lasso"].path.at(printed["alpha"]).active) < 10
    assert 1.7 < printed["usual"] / ours.errors["Lasso"] < 2.3


@pytest.mark.peers
@pytest.mark.parametrize("release", GLMNETS)
def test_the_r_script_does_what_the_chapter_says(downloads, release):
    from lib.workflow.studies import study

    (downloads / "study.R").write_text(script("r"), encoding="utf-8")
    done = run_r(release, 'options(warn = 2); source("study.R")', downloads)
    assert done.returncode == 0, done.stderr
    usual, ridge = map(str.split, done.stdout.splitlines())
    ours = study(0).errors
    assert usual[-1] == "TRUE" and float(usual[1]) > 4 / 3 * ours["Ridge"]
    assert ridge[-1] == "FALSE" and float(ridge[1]) == pytest.approx(ours["Ridge"], rel=1e-3)
