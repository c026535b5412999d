"""Every method, and every family, gives the same kinds of result with the same behaviour."""

import pickle
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from responses import LIKELIHOODS, drawn
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import check_estimator

import pycore
from pycore.sklearn import Classifier, Regressor

GROUPS = [0, 0, 1, 2]
VALIDATORS = {
    "lasso": pycore.cross_validate,
    "ridge": partial(pycore.cross_validate, l1_ratio=0),
    "groups": partial(pycore.cross_validate_group_lasso, groups=GROUPS),
    "mcp": pycore.cross_validate_concave,
    "relaxed": pycore.cross_validate_relaxed,
    "subsets": pycore.cross_validate_subsets,
    "pcr": pycore.cross_validate_pcr,
    "pls": pycore.cross_validate_pls,
    "loo": lambda X, y, **_: pycore.leave_one_out(X, y),
    "fused": lambda X, y, **_: pycore.cross_validate_fused(y),
}
CASES = [(name, "gaussian") for name in VALIDATORS]
CASES += [(name, family) for name in ("lasso", "groups", "mcp") for family in LIKELIHOODS]
# What each has no honest answer to. It must say why, and have all else.
NO_ERRORS = set(VALIDATORS) - {"ridge", "pcr", "loo"}


@pytest.mark.parametrize(("name", "family"), CASES)
def test_the_shared_interface(name, family):
    X, y = drawn(family, 90, 4)
    cv = VALIDATORS[name](X, y, family=family, folds=3)
    path, fit = cv.path, cv.fit_min
    assert isinstance(cv, pycore.CrossValidation) and type(path) is pycore.Path
    assert all(isinstance(each, pycore.Fit) for each in path)
    assert fit is path[np.argmin(cv.mean)] and cv.fit_1se is path[cv.index_1se]
    assert len(path) == len(cv.mean) == len(cv.se) == len(cv.fold_errors[0]) == len(path.coefs)
    assert cv.converged is path.converged is fit.converged is True
    assert fit.violation < 1e-9 and path[-1].loss < path[0].loss and not fit.separated
    assert len(fit.predict(range(90) if name == "fused" else X)) == 90
    assert list(pd.DataFrame(fit.table()))[-3:] == ["name", "coef", "coef_std"]
    assert "<table>" in fit._repr_html_() and "_min=" in repr(cv) and "Path(" in repr(path)
    assert pickle.loads(pickle.dumps(cv)).fit_min.coef == fit.coef
    assert len(cv.plot(Figure().subplots()).lines) >= 3

    if name == "pls":
        with pytest.raises(pycore.InputError, match="looking at y"):
            pycore.information_criteria(path)
    else:
        criteria = pycore.information_criteria(path, 1.0 if name == "fused" else None)
        assert 0 == round(path[0].df - (name == "fused")) < criteria.fit_bic.df + 1
        assert criteria.fit_bic.df <= criteria.fit_aic.df
    if name in NO_ERRORS:
        with pytest.raises(pycore.InputError, match=r"select|chose|looking at y|no features"):
            pycore.standard_errors(path[1])
    else:
        assert min(pycore.standard_errors(fit).coef) > 0


@pytest.mark.parametrize("name", ["relaxed", "subsets", "pcr", "pls"])
def test_a_method_for_least_squares_says_so(name):
    with pytest.raises(pycore.InputError, match="gaussian family only"):
        VALIDATORS[name](*drawn("poisson"), family="poisson")


def test_a_result_says_what_its_setting_is():
    X, y = drawn("gaussian")
    with pytest.raises(pycore.Inapplicable, match="runs over sizes"):
        _ = pycore.cross_validate_pcr(X, y).alpha_min
    assert not hasattr(pycore.cross_validate(X, y), "size_min")


@pytest.mark.parametrize("door", [pycore.fit_path, pycore.cross_validate, pycore.relaxed_path])
def test_a_third_argument_must_be_named(door):
    with pytest.raises(TypeError, match="positional"):
        door(*drawn("gaussian"), 0.3)


def test_a_fit_that_keeps_nothing_says_where_something_enters():
    X, y = drawn("gaussian")
    for door in (pycore.fit, pycore.fit_concave, partial(pycore.group_lasso, groups=[*GROUPS, 2])):
        alpha = float(re.search(r"alpha of (\S+)\.$", repr(door(X, y, alpha=9).table()))[1])
        assert (
            door(X, y, alpha=alpha * 0.9999).active and not door(X, y, alpha=alpha * 1.0001).active
        )


def test_names_stay_text_in_a_notebook_and_a_plot():
    X, y = drawn("gaussian", p=3)
    names = ["<b>bold</b>", r"$\oops$", "_hidden"]
    path = pycore.fit_path(pd.DataFrame(X, columns=names), y)
    assert "<b>" not in path[-1]._repr_html_() and "&lt;b&gt;bold" in path[-1]._repr_html_()
    ax = path.plot(Figure().subplots())
    ax.figure.draw_without_rendering()
    assert len(ax.get_legend().get_texts()) == 3
    assert {tuple(line.get_ydata()) for line in ax.lines} >= set(zip(*path.coefs_std, strict=True))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "estimator", [Regressor(), Regressor(0.01, family="poisson"), Classifier()]
)
def test_scikit_learns_own_checks(estimator):
    check_estimator(estimator)


def test_estimators_in_a_pipeline_and_a_search():
    X, y = drawn("multinomial", 60, 2)
    labels, expand = np.array([*"xyz"])[y], PolynomialFeatures(include_bias=False)
    grid = {"classifier__alpha": [0.02, 9.0], "classifier__l1_ratio": [0.5]}
    search = GridSearchCV(make_pipeline(expand, Classifier()), grid, cv=3).fit(X, labels)
    own = pycore.fit(expand.fit_transform(X), labels, 0.02, 0.5, "multinomial")
    np.testing.assert_allclose(search.predict_proba(X), own.predict(expand.transform(X)))
    frame = pd.DataFrame({"size": X[:, 0], "kind": labels})
    model = Regressor(l1_ratio=0).fit(frame, X[:, 1])
    assert model.alpha_ == pycore.cross_validate(frame, X[:, 1], l1_ratio=0).alpha_min
    assert model.predict(frame) == pytest.approx(model.fit_.predict(frame))
    with pytest.warns(pycore.FitWarning, match="'new' at row 0.*commonest"):
        assert (
            model.predict(frame.assign(kind="new")) == model.predict(frame.assign(kind="x"))
        ).all()


@pytest.mark.slow
def test_the_recipe_for_a_family_takes_one_file_and_one_line(tmp_path):
    home = Path(pycore.__file__).parent
    recipe = (home.parent / "docs/pycore-methods.md").read_text(encoding="utf-8")
    families = shutil.copytree(home, tmp_path / "pycore") / "families"
    (families / "gamma.py").write_text(re.search(r"```python\n(.*?)```", recipe, re.S)[1])
    registry = families / "__init__.py"
    registry.write_text(registry.read_text().replace('"cox"]', '"cox", "gamma"]'))
    code = """if True:
        import numpy as np, pycore
        from sklearn.linear_model import GammaRegressor
        random = np.random.default_rng(0)
        X = np.array(pycore.standardize(random.normal(size=(200, 4))))
        y = random.gamma(3, np.exp(X[:, 0] - X[:, 1]))
        theirs = GammaRegressor(alpha=0.1, tol=1e-10).fit(X, y)
        ours = pycore.fit(X, y, 0.1, 0, "gamma")
        np.testing.assert_allclose(ours.predict(X), theirs.predict(X), rtol=1e-6)
        cv = pycore.cross_validate_group_lasso(X, y, [0, 0, 1, 1], family="gamma")
        assert cv.converged and cv.fit_1se.active_groups == [0]
        assert pycore.standard_errors(ours).coef[0] > 0
    """
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
