"""Each family with each penalty, against conditions and models that are worked out elsewhere."""

import numpy as np
import pytest
from designs import DESIGNS, standardized
from responses import LIKELIHOODS, NEW_FAMILIES, correlations_on, drawn, net_breach, residuals
from scipy.optimize import approx_fprime
from sklearn import linear_model, metrics

import pycore

each_new = pytest.mark.parametrize("family", NEW_FAMILIES)


@each_new
@pytest.mark.parametrize("kind", DESIGNS)
def test_paths_and_cold_fits_are_optimal(family, kind):
    for seed, (n, p, mix) in enumerate([(30, 6, 1), (12, 16, 0.5), (12, 16, 0), (16, 9, 1)]):
        X, y = drawn(family, n, p, seed, kind, classes=3 + seed % 2)
        path = pycore.fit_path(X, y, l1_ratio=mix, alphas=[1, 0.3, 0.2, 0.02], family=family)
        for fit in [*path, pycore.fit(X, y, 0.004, mix, family)]:
            assert fit.converged
            assert net_breach(X, y, fit) < 1e-9


@each_new
@pytest.mark.parametrize(("n", "p", "mix"), [(40, 5, 1), (40, 5, 0.3), (14, 20, 0)])
def test_weights_are_repeats_and_factors_scale_the_penalty(family, n, p, mix):
    X, y = drawn(family, 3 * n // 2, p)
    counts, factors = np.arange(len(X)) % 3, np.r_[0, np.linspace(0.5, 2, p - 1)]
    settings = {"l1_ratio": mix, "family": family, "penalty_factors": factors}
    fit = pycore.fit(X, y, 0.05, weights=counts, **settings)
    repeated = pycore.fit(X.repeat(counts, 0), y.repeat(counts, 0), 0.05, **settings)
    np.testing.assert_allclose(fit.coef, repeated.coef, atol=1e-8)
    assert (fit.loss, fit.df) == pytest.approx((repeated.loss, repeated.df))
    assert net_breach(X[counts > 0], y[counts > 0], fit, factors, weights=counts[counts > 0]) < 1e-9


@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson", "cox"])
def test_an_offset_is_a_column_whose_coefficient_is_one(family):
    X, y = drawn(family)
    offset = np.random.default_rng(1).normal(size=len(X)) + 9
    path = pycore.fit_path(X, y, family=family, offset=offset)
    assert not path[0].active and path[1].active
    assert max(net_breach(X, y, fit, offset=offset) for fit in path[::20]) < 1e-9
    fit = path[50]
    assert fit.scores(X, offset) == pytest.approx(X @ fit.coef + fit.intercept + offset)
    with pytest.raises(pycore.InputError, match="give one for these rows too"):
        fit.predict(X)


@pytest.mark.parametrize("family", LIKELIHOODS)
def test_the_group_lasso_meets_its_conditions(family):
    X, y = drawn(family, 60, 7)
    labels = np.array([*"aabcccd"])
    path = pycore.group_lasso_path(X, y, labels, family=family)
    assert path.converged and not path[0].active and path[1].active
    for fit in path[3::16]:
        w, correlations = np.array(fit.coef_std), correlations_on(X, y, fit)
        for group in (labels == label for label in "abcd"):
            limit, length = fit.alpha * group.sum() ** 0.5, np.linalg.norm(w[..., group])
            miss = correlations[..., group] - limit * w[..., group] / (length or 1)
            assert np.linalg.norm(miss) <= 1e-9 + (0 if length else limit)


@pytest.mark.parametrize("family", ["binomial", "poisson", "cox"])
@pytest.mark.parametrize("penalty", ["mcp", "scad"])
def test_concave_paths_are_stationary_and_end_unpenalized(family, penalty):
    X, y = drawn(family, 100, 5)
    path = pycore.concave_path(X, y, penalty, family=family)
    assert path.converged and not path[0].active and path[1].active
    for fit in path[::9]:
        w, correlations = np.array(fit.coef_std), correlations_on(X, y, fit)
        slopes = np.array([fit.shape.slope(weight, fit.alpha) for weight in w])
        assert (
            np.where(
                w, abs(correlations - np.sign(w) * slopes), abs(correlations) - fit.alpha
            ).max()
            < 1e-9
        )
    assert path[-1].coef == pytest.approx(pycore.fit(X, y, 0, family=family).coef)


@pytest.mark.parametrize(
    ("family", "mix"), [("poisson", 0), ("multinomial", 0), ("multinomial", 0.5)]
)
def test_the_export_to_scikit_learn_is_the_same_model(family, mix):
    X, y = drawn(family)
    name, arguments = pycore.to_sklearn(0.05, len(X), mix, family)
    assert pycore.from_sklearn(name, len(X), **arguments) == pytest.approx((0.05, mix))
    solver = {"solver": "saga", "random_state": 0} if mix else {}
    peer = getattr(linear_model, name)(**arguments, **solver, tol=1e-10, max_iter=10**5)
    peer, fit = peer.fit(standardized(X), y), pycore.fit(X, y, 0.05, mix, family)
    np.testing.assert_allclose(fit.coef_std, peer.coef_, atol=1e-6)
    predict = getattr(peer, "predict_proba", peer.predict)
    np.testing.assert_allclose(fit.predict(X), predict(standardized(X)), atol=1e-6)


@pytest.mark.parametrize("family", ["poisson", "cox"])
def test_standard_errors_and_df_come_from_the_hessian(family):
    X, y = drawn(family)
    columns = X if family == "cox" else np.c_[X, np.ones(len(X))]

    def hessian(fit):
        at = np.r_[fit.coef, fit.intercept][: columns.shape[1]]
        return -approx_fprime(at, lambda b: columns.T @ residuals(family, y, columns @ b, 1), 1e-7)

    plain, ridge = (pycore.fit(X, y, alpha, 0, family) for alpha in (0, 0.3))
    errors = pycore.standard_errors(plain)
    expected = np.linalg.inv(hessian(plain)).diagonal() ** 0.5
    assert [*errors.coef, errors.intercept][: len(expected)] == pytest.approx(expected, rel=1e-4)
    curved = hessian(ridge) / len(X)
    trace = np.trace(np.linalg.solve(curved + 0.3 * np.diag(columns.var(0)), curved))
    assert ridge.df == pytest.approx(trace - (family != "cox"), rel=1e-4)


@each_new
def test_each_fold_is_scored_by_the_usual_measure(family):
    X, y = drawn(family, 50)
    cv = pycore.cross_validate(X, y, alphas=[0.05], folds=3, family=family)
    for fold, (error,) in enumerate(cv.fold_errors):
        held = np.array(cv.folds) == fold
        fit = pycore.fit(X[~held], y[~held], 0.05, family=family)
        if family == "cox":
            scores = X @ fit.coef
            whole = y[:, 1] @ (np.log((y[:, 0] >= y[:, :1]) @ np.exp(scores)) - scores)
            assert error == pytest.approx((whole - fit.loss * fit.n) / held.sum())
            continue
        ours = pycore.poisson_deviance if family == "poisson" else pycore.log_loss
        theirs = metrics.mean_poisson_deviance if family == "poisson" else metrics.log_loss
        scored = [score(y[held], fit.predict(X[held])) for score in (ours, theirs)]
        assert scored == pytest.approx([error, error])


def test_a_class_that_a_fold_lacks_is_left_out_of_its_error():
    X, y = drawn("multinomial", 40)
    labels = np.array([*"acd"])[y]
    labels[7] = "b"
    cv = pycore.cross_validate(X, labels, alphas=[0.1, 0.03], folds=4, family="multinomial")
    held = np.array(cv.folds) == cv.folds[7]
    fit, scored = (
        pycore.fit(X[~held], labels[~held], 0.03, 1, "multinomial"),
        held & (labels != "b"),
    )
    error = pycore.log_loss(labels[scored], fit.predict(X[scored]), classes=fit.classes)
    assert cv.fold_errors[cv.folds[7]][1] == pytest.approx(error)
    assert "no row of class 'b'" in cv.notes[0]
    assert cv.fit_min.classes == [*"abcd"] and cv.converged


def test_two_classes_as_a_multinomial_are_the_binomial_halved():
    X, y = drawn("binomial")
    two, one = (pycore.fit(X, y, 0.03, family=family) for family in ("multinomial", "binomial"))
    np.testing.assert_allclose(two.coef, np.outer([-0.5, 0.5], one.coef), atol=1e-9)
    assert (two.intercept[1], two.df) == pytest.approx((one.intercept / 2, one.df))


def test_survival_curves_are_breslows():
    X, y = drawn("cox", 40)
    fit = pycore.fit(X + 2000, y, 0.02, family="cox")
    risks, times = np.exp(X @ fit.coef), np.unique(y[y[:, 1] == 1, 0])
    steps = [y[y[:, 0] == time, 1].sum() / risks[y[:, 0] >= time].sum() for time in times]
    found = fit.survival(X[:3] + 2000)
    assert found.times == list(times)
    np.testing.assert_allclose(found.curves, np.exp(-np.outer(risks[:3], np.cumsum(steps))))
    between = fit.survival(X[:1] + 2000, [0, times[0] + 0.5, 1e9]).curves[0]
    assert between == pytest.approx([1, found.curves[0][0], found.curves[0][-1]])
    assert fit.intercept == 0 and len(fit.table()) == 5


def test_concordance_counts_the_pairs_that_can_be_ordered():
    X, y = drawn("cox", 40)
    scores, weights = np.round(X[:, 0]), np.arange(40) % 3
    (time, event), pairs = y.T, np.outer(weights, weights)
    outlasts = (time > time[:, None]) | ((time == time[:, None]) & (event == 0))
    pairs = pairs * outlasts * event[:, None]
    right = (1 + np.sign(scores[:, None] - scores)) / 2
    assert pycore.concordance(y, scores, weights) == pytest.approx(
        (pairs * right).sum() / pairs.sum()
    )


@pytest.mark.parametrize("family", LIKELIHOODS)
def test_partial_separation_is_named_with_its_feature(family):
    X, y = drawn(family, 150, 3)
    is_low = y[:, 1] == 0 if family == "cox" else y == 0
    X = np.c_[X, is_low & (np.arange(150) % 3 == 0)]
    with pytest.warns(pycore.FitWarning, match="separated.* by column 3, so") as caught:
        fit = pycore.fit(X, y, 0, family=family)
    assert caught[0].filename == __file__
    assert fit.separated and not fit.converged
    assert "by column 3" in repr(fit.table())
    assert pycore.fit(X, y, 1e-6, 0, family).converged


def test_a_bounded_penalty_cannot_hold_separated_classes():
    X = drawn("binomial", 30)[0]
    with pytest.warns(pycore.FitWarning, match="fits failed.*stops growing"):
        path = pycore.concave_path(X, X[:, 0] > 2, family="binomial")
    assert path[0].converged and path[-1].separated


@pytest.mark.parametrize(
    ("family", "y", "words"),
    [
        ("poisson", [0, 0, 0, 0], "Every count is zero"),
        ("poisson", [0, -1, 2, 0], r"negative count \(-1\) at row 1"),
        ("cox", [(1, 0), (2, 0), (3, 0), (4, 0)], "no events"),
        ("cox", [(1, 1), (0, 2), (3, 0), (4, 0)], r"\(0, 2\) at row 1"),
        ("cox", [1, 2, 3, 4], r"rows of \(time, event\)"),
        ("multinomial", [*"aaaa"], "holds only 'a'"),
        ("binomial", [*"abca"], 'family="multinomial"'),
        ("gaussian", [True, False, True, True], 'family="binomial"'),
        ("gaussian", np.array([1, 0, 1, 1], bool), 'family="binomial"'),
    ],
)
def test_a_response_with_no_fit_is_refused(family, y, words):
    with pytest.raises(pycore.InputError, match=words):
        pycore.fit([[1], [2], [3], [5]], y, family=family)


def test_a_fold_with_nothing_to_learn_from_is_named():
    with pytest.raises(pycore.InputError, match="fold 1: Every count is zero"):
        pycore.cross_validate(
            [[1], [2], [3], [5]], [0, 0, 1, 2], folds=[0, 0, 1, 1], family="poisson"
        )
