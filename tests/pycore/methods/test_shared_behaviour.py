"""What all these estimators promise alike: input as `fit` takes it, and honest folds."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from designs import ordinary

import pycore


def pairs(X):
    return [j // 2 for j in range(np.shape(X)[1])]


FITS = {
    "best": lambda X, y, unit=1, **k: pycore.best_subsets(X, y, 3, **k)[-1],
    "forward": lambda X, y, unit=1, **k: pycore.forward_stepwise(X, y, 3, **k)[-1],
    "backward": lambda X, y, unit=1, **k: pycore.backward_stepwise(X, y, 3, **k)[-1],
    "pcr": lambda X, y, unit=1, **k: pycore.pcr(X, y, 2, **k),
    "pls": lambda X, y, unit=1, **k: pycore.pls(X, y, 2, **k),
    "relaxed": lambda X, y, unit=1, **k: pycore.relaxed_lasso(X, y, 0.3 * unit, 0.5, **k),
    "mcp": lambda X, y, unit=1, **k: pycore.fit_concave(X, y, 0.3 * unit, **k),
    "scad": lambda X, y, unit=1, **k: pycore.fit_concave(X, y, 0.3 * unit, "scad", **k),
    "groups": lambda X, y, unit=1, **k: pycore.group_lasso(X, y, pairs(X), 0.3 * unit, **k),
}
each_fit = pytest.mark.parametrize("fit", FITS.values(), ids=FITS)


@each_fit
def test_units_and_offsets_change_nothing(fit):
    X, y = ordinary()
    plain, scales = fit(X, y), 10.0 ** np.array([100, -100, 0, 8, -8, 3])
    for unit in (1e-170, 1e170):
        moved = fit((X + 1e6) * scales, y * unit, unit)
        assert np.array(moved.coef) * scales / unit == pytest.approx(plain.coef, rel=1e-7)
        assert moved.active == plain.active
        assert moved.converged


@each_fit
def test_frames_constants_and_weights(fit):
    X, y = ordinary()
    frame = pd.DataFrame(X, columns=[*"abcdef"]).assign(g=1.47)
    model = fit(frame, pd.Series(y))
    assert model.coef[:6] == pytest.approx(fit(X, y).coef)
    assert str(model.coef[6]) == "0.0"
    assert "'g' is constant" in model.notes[0]
    assert "a: " in repr(model)
    assert model.predict(frame.iloc[:, ::-1]) == pytest.approx(model.intercept + X @ model.coef[:6])
    counts = np.arange(len(y)) % 3
    repeated = fit(X.repeat(counts, 0), y.repeat(counts))
    assert fit(X, y, weights=counts).predict(X) == pytest.approx(repeated.predict(X))
    through_zero = fit(X, y, intercept=False)
    assert (through_zero.intercept, through_zero.converged) == (0, True)


@each_fit
def test_nothing_to_explain_or_to_explain_it_with(fit):
    X, y = ordinary(12, 4)
    for rows, target in [(X, np.full(12, 0.1)), (np.ones((12, 4)), y), (X[:1], y[:1])]:
        model = fit(rows, target)
        assert model.coef == [0, 0, 0, 0]
        assert model.intercept == pytest.approx(target.mean())
        assert model.converged


@each_fit
def test_a_wrong_answer_is_not_called_converged(fit):
    model = fit(*ordinary())
    nudged = model.solution._replace(weights=[1.0001 * w for w in model.solution.weights])
    assert not replace(model, solution=nudged).converged


@pytest.mark.parametrize("fit", [*FITS.values(), pycore.leave_one_out], ids=[*FITS, "loo"])
def test_bad_input_is_named(fit):
    X, y = ordinary()
    holed = X.copy()
    holed[4, 2] = np.nan
    for rows, target, words in [(holed, y, "NaN.* row 4, column 2"), (X, y[1:], "y has 59")]:
        with pytest.raises(pycore.InputError, match=words):
            fit(rows, target)


ALPHAS = {"alphas": [1, 0.3, 0.01]}
VALIDATED = [
    (pycore.cross_validate_subsets, pycore.best_subsets, {}),
    (partial(pycore.cross_validate_subsets, method="forward"), pycore.forward_stepwise, {}),
    (pycore.cross_validate_pcr, pycore.pcr_path, {}),
    (pycore.cross_validate_pls, pycore.pls_path, {"max_components": 3}),
    (pycore.cross_validate_concave, pycore.concave_path, ALPHAS | {"penalty": "scad"}),
    (
        pycore.cross_validate_group_lasso,
        pycore.group_lasso_path,
        ALPHAS | {"groups": [0, 0, 1, 1, 2, 2]},
    ),
    (partial(pycore.cross_validate_relaxed, gammas=[0]), pycore.relaxed_path, ALPHAS),
]


@pytest.mark.parametrize(("validate", "trace", "settings"), VALIDATED)
def test_each_fold_does_everything_afresh(validate, trace, settings):
    X, y = ordinary(41)
    cv = validate(X, y, folds=4, **settings)
    assert cv.folds == pycore.cross_validate(X, y, alphas=[1], folds=4).folds
    for fold, errors in enumerate(cv.fold_errors):
        held = np.array(cv.folds) == fold
        fits = trace(X[~held], y[~held], **settings)
        assert errors == pytest.approx([pycore.mse(y[held], fit.predict(X[held])) for fit in fits])
    assert cv.converged
    assert cv.fit_min.coef == pytest.approx(trace(X, y, **settings)[np.argmin(cv.mean)].coef)


def test_sizes_that_a_fold_cannot_reach_and_pairs_of_settings():
    X, y = ordinary(10, 20)
    cv = pycore.cross_validate_pls(X, y)
    assert cv.mean[7] == cv.mean[9]
    assert cv.size_1se <= cv.size_min <= 7
    relaxed = pycore.cross_validate_relaxed(X, y, [0, 1])
    assert relaxed.mean[::2] == pytest.approx(pycore.cross_validate(X, y).mean)
