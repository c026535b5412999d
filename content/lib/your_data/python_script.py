"""A scikit-learn script that repeats the page's analysis from the tidy table.

Whatever came from the file enters it through `repr` alone, so it stays text.
"""

from collections.abc import Iterable

from lib.exports import ALLOW_MIX, FULL_RANK
from lib.your_data.tidy import LEADING, TIDY, indicators
from pycore.analysis import Analysis, Model, by_class, label

NAMES = {"ols": "No penalty", "ridge": "Ridge", "lasso": "Lasso", "net": "Elastic net"}

LEAST_SQUARES = f'''\
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error


def trained(X, rows, alphas, mix):
    """A model for each alpha in turn. Ridge's own alpha is n times the book's."""
    net = ElasticNet(l1_ratio=mix, tol=1e-10, max_iter=100_000, warm_start=True)
    for alpha in alphas:
        if mix:
            model = net.set_params(alpha=alpha)
        elif alpha:
            model = Ridge(alpha=len(X) * alpha, solver="svd")
        else:
            model = LinearRegression({FULL_RANK})
        yield model.fit(X, y[rows], sample_weight=weights[rows] / weights[rows].mean())


def loss(model, X, rows):
    return mean_squared_error(y[rows], model.predict(X), sample_weight=weights[rows])


MEASURE, shown = "RMSE", np.sqrt
'''

LOGISTIC = f'''\
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss


def trained(X, rows, alphas, mix):
    """A model for each alpha in turn. C is 1 / (n * alpha)."""
    model = LogisticRegression(tol=1e-10, max_iter=10_000, warm_start=True)
    # Where the classes are almost split, saga stops short and warns. The R script does better.
    if mix:  # Before 1.8, l1_ratio is ignored without a penalty by name.
        allow_mix = dict({ALLOW_MIX})
        model.set_params(solver="saga", l1_ratio=mix, tol=1e-8, random_state=0, **allow_mix)
    for alpha in alphas:
        model.set_params(C=1 / (len(X) * alpha) if alpha else np.inf)
        yield model.fit(X, y[rows], sample_weight=weights[rows] / weights[rows].mean())


def loss(model, X, rows):
    known = np.isin(y[rows], model.classes_)  # A class that did not train cannot be scored.
    chances, own = model.predict_proba(X[known]), weights[rows][known]
    return log_loss(y[rows][known], chances, sample_weight=own, labels=model.classes_)


MEASURE, shown = "log-loss", float
'''

POISSON = '''\
from sklearn.linear_model import PoissonRegressor
from sklearn.metrics import mean_poisson_deviance


def trained(X, rows, alphas, mix):
    """A model for each alpha in turn. With an exposure it is fitted to the rates."""
    sizes = weights[rows] * exposure[rows]
    model = PoissonRegressor(tol=1e-10, max_iter=10_000, warm_start=True)
    for alpha in alphas:
        model.set_params(alpha=alpha * weights[rows].sum() / sizes.sum())
        yield model.fit(X, y[rows] / exposure[rows], sample_weight=sizes)


def loss(model, X, rows):
    counts = model.predict(X) * exposure[rows]
    return mean_poisson_deviance(y[rows], counts, sample_weight=weights[rows])


MEASURE, shown = "deviance", float
'''

ANALYSIS = f'''\
table = pd.read_csv(PATH, dtype=str, keep_default_na=False)
fold, weights, exposure, y = (table.iloc[:, j].to_numpy(float) for j in (2, 3, 4, 5))
y = np.log(y) if LOG else y
training, held = (table.iloc[:, 1].to_numpy() == part for part in ("training", "held out"))


def encoded(indicators, rows):
    """A gap, or a category that these rows lack, gets their mean."""
    columns = {{}}
    for position in range({len(LEADING)}, table.shape[1]):
        name, cells = table.columns[position], table.iloc[:, position]
        if position not in indicators:
            columns[name] = cells.replace("", "nan").astype(float)
        for category in indicators.get(position, []):
            own = (cells == category).astype(float)
            columns[f"{{name}}: {{category}}"] = own.where(cells.isin(cells[rows]))
    X = pd.DataFrame(columns)
    return X.fillna(X[rows].mean())


def scaled(X, rows):
    return StandardScaler().fit(X[rows], sample_weight=weights[rows]).transform(X)


def errors(X, learn, test, alphas, mix):
    Z = scaled(X, learn)
    return [loss(model, Z[test], test) for model in trained(Z[learn], learn, alphas, mix)]


def tuned(X, alphas, mix):
    """The chosen alpha, and its cross-validated loss."""
    tests = [fold == k for k in FOLDS]
    learns = [training & ((fold < k) if FORWARD else (fold != k)) for k in FOLDS]
    each = np.array([errors(X, *rows, alphas, mix) for rows in zip(learns, tests)])
    sizes = [weights[test].sum() for test in tests]
    mean = np.average(each, axis=0, weights=sizes)
    se = np.sqrt(np.average((each - mean) ** 2, axis=0, weights=sizes) / (len(FOLDS) - 1))
    best = np.argmax(mean <= mean.min() + (se[mean.argmin()] if RULE == "1se" else 0))
    return alphas[best], mean[best]


X = encoded(INDICATORS, training)
contest = {{"No features": (0 * X.iloc[:, :1], 0, [1.0])}}
contest |= {{name: (X, *settings) for name, settings in ESTIMATORS.items()}}
found = {{}}
for name, (own, mix, alphas) in contest.items():
    alpha, cv = tuned(own.to_numpy(), alphas, mix)
    (error,) = errors(own.to_numpy(), training, held, [alpha], mix)
    found[name] = {{"alpha": alpha, "CV": shown(cv), "held out": shown(error)}}
results = pd.DataFrame(found).T
print(f"The chosen penalties, and their {{MEASURE}}:", results.to_string(), sep="\\n")

everything = np.ones(len(table), bool)
X = encoded(FINAL_INDICATORS, everything)
Z = scaled(X.to_numpy(), everything)
(model,) = trained(Z, everything, [found[CHOSEN]["alpha"]], ESTIMATORS[CHOSEN][0])
per_sd = pd.DataFrame(np.atleast_2d(model.coef_).T, index=X.columns, columns=CLASSES)
print(f"{{CHOSEN}} on all the rows, per standard deviation:", per_sd.to_string(), sep="\\n")

if ON_THE_PAGE:  # The gap is a share of the largest coefficient.
    page = np.array(ON_THE_PAGE).reshape(len(CLASSES), -1).T
    gap = np.abs(per_sd.to_numpy() - page).max() / (np.abs(page).max() or 1)
    print(f"Largest gap from the page's coefficients: {{gap:.1e}}")
'''


def listed(numbers: Iterable[float], indent: str = "    ") -> str:
    texts = [repr(number) for number in numbers]
    rows = (", ".join(texts[k : k + 4]) for k in range(0, len(texts), 4))
    return f"\n{indent}" + f",\n{indent}".join(rows)


def contest(analysis: Analysis, rule: str) -> dict[str, tuple[float, list[float]]]:
    """Each estimator that has an answer, with its mix and the penalties that were tried."""
    return {
        NAMES[key]: (result.fit.l1_ratio, result.cv.alphas)
        for key, result in analysis.results(rule).items()
        if key != "none" and result.cv_error is not None
    }


def python_script(analysis: Analysis, rule: str, estimator: str, model: Model) -> str:
    study, estimators, chosen = analysis.study, contest(analysis, rule), NAMES[estimator]
    on_page, remark = [value for coef in by_class(model.fit.coef_std) for value in coef], ""
    if study.family == "poisson":
        estimators = {name: each for name, each in estimators.items() if not each[0]}
        chosen, on_page = "Ridge", on_page if estimator == "ridge" else []
        remark = "\nFor counts, scikit-learn has ridge alone. The R script has the other penalties."
    grids = "".join(
        f"    {name!r}: ({mix!r}, [{listed(alphas, 8 * ' ')},\n    ]),\n"
        for name, (mix, alphas) in estimators.items()
    )
    classes = model.design.study.classes if model.fit.family == "multinomial" else ["coefficient"]
    family = {"gaussian": LEAST_SQUARES, "poisson": POISSON}.get(study.family, LOGISTIC)
    imports, _, functions = family.partition("\n\n\n")
    return f'''\
"""Repeats the page's analysis: the tuning, the held-out scores, and the refit to all the rows.

Download the page's tidy table, and run this beside it, or name it: python analysis.py PATH
It needs pandas and scikit-learn 1.6 or later.{remark}
"""

import os
import sys

import numpy as np
import pandas as pd
{imports}
from sklearn.preprocessing import StandardScaler

PATH = sys.argv[1] if len(sys.argv) > 1 else {TIDY!r}
if not os.path.exists(PATH):
    sys.exit(f"There is no {{PATH}} here. Download the tidy table from the page's last step.")

LOG = {study.outcome.kind == "log"}
CLASSES = {list(map(label, classes))!r}
FOLDS = {study.folds.tested}
FORWARD = {study.folds.forward}  # If so, a fold learns from earlier ones.
CHOSEN, RULE = {chosen!r}, {rule!r}

# By a column's position, its categories that have an indicator: in training, and in all the rows.
INDICATORS = {indicators(analysis.design)!r}
FINAL_INDICATORS = {indicators(model.design)!r}

# Each estimator's l1_ratio, and the values of alpha to try.
ESTIMATORS = {{
{grids}}}

ON_THE_PAGE = [{listed(on_page)}
]


{functions}
{ANALYSIS}'''
