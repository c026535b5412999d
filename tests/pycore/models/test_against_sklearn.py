"""The same fits as scikit-learn, through the conversions between conventions."""

import numpy as np
import pytest
from designs import ordinary, standardized
from sklearn import linear_model, metrics

import pycore


def sklearn_fit(Z, y, alpha, mix, family):
    name, arguments = pycore.to_sklearn(alpha, len(y), mix, family)
    if name != "LinearRegression":
        arguments |= {"tol": 1e-14, "max_iter": 10**5}
    if family == "binomial":
        arguments |= {"solver": "saga" if alpha and mix else "newton-cg", "random_state": 0}
    return getattr(linear_model, name)(**arguments).fit(Z, y)


@pytest.mark.filterwarnings("ignore:.*(ine [sS]earch|penalty=None)")
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("alpha", "mix"), [(0, 0), (0.04, 0), (0.04, 0.4), (0.04, 1)])
@pytest.mark.parametrize("family", ["gaussian", "binomial"])
def test_coefficients(family, alpha, mix, standardize):
    X, y = ordinary(family=family)
    Z = standardized(X) if standardize else X - X.mean(0)
    theirs = sklearn_fit(Z, y, alpha, mix, family)
    ours = pycore.fit(X, y, alpha, mix, family, standardize)
    predicted = theirs.predict(Z) if family == "gaussian" else theirs.predict_proba(Z)[:, 1]
    assert ours.active
    assert (ours.coef_std if standardize else ours.coef) == pytest.approx(
        theirs.coef_.ravel(), abs=1e-8
    )
    assert ours.predict(X) == pytest.approx(predicted, abs=1e-8)


def test_knots_on_wide_data():
    X, y = ordinary(n=25, p=50)
    alphas, _, coefs = linear_model.lars_path(standardized(X), y - y.mean(), method="lasso")
    knots = pycore.lasso_knots(pycore.fit_path(X, y))
    assert any(event.kind == "leaves" for event in knots.events)
    assert knots.alphas == pytest.approx(alphas, abs=1e-10)
    np.testing.assert_allclose([fit.coef_std for fit in knots.fits], coefs.T, atol=1e-9)


def test_knots_stop_where_they_are_told_to():
    X, y = ordinary(n=25, p=50)
    traced = pycore.fit_path(X, y)
    whole = pycore.lasso_knots(traced)
    floor = (whole.alphas[9] + whole.alphas[10]) / 2
    for path in (traced, pycore.fit_path(X, y, l1_ratio=1, alphas=[whole.alphas[0]])):
        part = pycore.lasso_knots(path, down_to=floor)
        assert part.alphas == whole.alphas[:11]
        assert part.events == [event for event in whole.events if event.alpha > floor]


def test_metrics():
    random = np.random.default_rng(0)
    y, scores = random.integers(0, 2, 80), random.integers(-3, 4, 80) / 2
    fpr, tpr, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
    curve, counts = pycore.roc_curve(y, scores), pycore.confusion(y, scores, 0.5)
    assert (curve.fpr, curve.tpr, curve.thresholds) == (list(fpr), list(tpr), list(thresholds))
    called = scores >= 0.5
    for ours, theirs in [
        (pycore.roc_auc(y, scores), metrics.roc_auc_score(y, scores)),
        (pycore.log_loss_from_scores(y, scores), metrics.log_loss(y, 1 / (1 + np.exp(-scores)))),
        (pycore.mse(y, scores), metrics.mean_squared_error(y, scores)),
        (pycore.rmse(y, scores), metrics.root_mean_squared_error(y, scores)),
        (pycore.r2(y, scores), metrics.r2_score(y, scores)),
        (pycore.correlation(y, scores), np.corrcoef(y, scores)[0, 1]),
        (counts.accuracy, metrics.accuracy_score(y, called)),
        (counts.precision, metrics.precision_score(y, called)),
        (counts.recall, metrics.recall_score(y, called)),
        (counts.false_positive_rate, fpr[list(thresholds).index(0.5)]),
    ]:
        assert ours == pytest.approx(theirs, rel=1e-12)
    assert pycore.confusion(y, scores, np.inf).precision is None


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("mix", [0, 0.3, 1])
def test_conversions_come_back(family, mix):
    name, arguments = pycore.to_sklearn(0.2, 50, mix, family)
    assert pycore.from_sklearn(name, 50, **arguments) == pytest.approx((0.2, mix))
    assert pycore.from_glmnet(*pycore.to_glmnet(0.2, mix, 7), 7) == pytest.approx((0.2, mix))
    assert pycore.from_lambda(pycore.to_lambda(0.2, 50, mix), 50, mix) == pytest.approx(0.2)


def test_conversions_by_hand():
    assert [pycore.to_lambda(0.5, 10, mix) for mix in (0, 1)] == [5, 10]
    assert pycore.to_glmnet(0.5, 0.5, y_sd=3) == (1, 0.25)
    assert pycore.from_prior(10, 2, noise_sd=4) == 0.4
    assert pycore.from_prior(10, 2, noise_sd=4, prior="laplace") == 0.8
    assert pycore.from_sklearn("LogisticRegression", 10) == (0.1, 0)
