"""pycore's fits as scikit-learn estimators. This module alone needs scikit-learn, 1.6 or later."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from pycore.errors import InputError
from pycore.families import Family
from pycore.inputs.values import as_weights, one_of
from pycore.models.fitting import fit
from pycore.models.warning import warn
from pycore.problem.sample import Options
from pycore.tuning.validation import cross_validate


class _Estimator(BaseEstimator):  # type: ignore[misc]
    def __init__(
        self,
        alpha: float | Literal["cv"] = "cv",
        *,
        l1_ratio: float = 1.0,
        family: Family | None = None,
        standardize: bool = True,
        penalty_factors: Any = None,
        intercept: bool = True,
        cv: Any = 5,
        seed: int = 0,
    ) -> None:
        self.alpha, self.l1_ratio, self.family = alpha, l1_ratio, family
        self.standardize, self.penalty_factors = standardize, penalty_factors
        self.intercept, self.cv, self.seed = intercept, cv, seed

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _features(self, X: Any, *, is_new: bool) -> Any:
        """A frame goes through as it is, since pycore reads its names and categories."""
        is_frame = hasattr(X, "columns")
        rules = {"accept_sparse": "csr", "ensure_min_samples": 1 + is_new}
        checked = validate_data(self, X, reset=is_new, skip_check_array=is_frame, **rules)
        return X if is_frame else checked

    def _target(self, y: Any) -> Any:
        if y is None:
            raise InputError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        return column_or_1d(y, warn=True)

    def _fit(self, X: Any, y: Any, family: Family, weights: Any, offset: Any) -> Self:
        weights = None if weights is None else as_weights(np.asarray(weights), len(y))
        options = Options(family=family, standardize=self.standardize, intercept=self.intercept)
        options.update(Options(weights=weights, offset=offset))
        mix, factors = self.l1_ratio, self.penalty_factors
        if isinstance(self.alpha, str):
            one_of(self.alpha, "alpha, unless it is a number,", ["cv"])
            rows = len(y) if weights is None else np.count_nonzero(weights)
            folds = min(self.cv, max(rows, 2)) if isinstance(self.cv, int) else self.cv
            self.cv_ = cross_validate(
                X, y, l1_ratio=mix, penalty_factors=factors, folds=folds, seed=self.seed, **options
            )
            self.fit_ = self.cv_.fit_min
        else:
            self.fit_ = fit(X, y, self.alpha, mix, penalty_factors=factors, **options)
        self.alpha_ = self.fit_.alpha
        return self

    def _new_rows(self, X: Any) -> Any:
        """A search makes its own folds, so a rare category must not make one of them fail."""
        check_is_fitted(self)
        X, coding = self._features(X, is_new=False), self.fit_.problem.legend.coding
        if not (coding and hasattr(X, "columns")):
            return X
        return np.transpose(
            coding.columns(X, lambda cause: warn(f"{cause} It counts as the commonest."))
        )


class Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """The elastic net for a number, or with family="poisson" for a count.

    Its arguments are those of `pycore.fit`. An `alpha` of "cv" is chosen by `cross_validate`, with
    `cv` as its folds. Once fitted it has `coef_`, `intercept_`, `alpha_`, and pycore's own `fit_`.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = self.family == "poisson"
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None, offset: Any = None) -> Self:
        X, y = self._features(X, is_new=True), self._target(y)
        if self.family in ("binomial", "multinomial", "cox"):
            raise InputError(
                f"A Regressor cannot fit the {self.family} family: see Classifier and fit."
            )
        self._fit(X, y.astype(float), self.family or "gaussian", sample_weight, offset)
        self.coef_, self.intercept_ = np.array(self.fit_.coef), self.fit_.intercept
        return self

    def predict(self, X: Any, offset: Any = None) -> Any:
        rows = self._new_rows(X)
        return np.array(self.fit_.predict(rows, offset))


class Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """As `Regressor`, for classes: binomial if there are two, and otherwise multinomial."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = self._features(X, is_new=True), self._target(y)
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        family = self.family or ("binomial" if len(self.classes_) <= 2 else "multinomial")
        one_of(family, "A Classifier's family", ["binomial", "multinomial"])
        self._fit(X, y, family, sample_weight, None)
        self.coef_, self.intercept_ = (
            np.atleast_2d(self.fit_.coef),
            np.atleast_1d(self.fit_.intercept),
        )
        return self

    def decision_function(self, X: Any) -> Any:
        rows = self._new_rows(X)
        scores = np.array(self.fit_.scores(rows))
        return scores[:, 1] - scores[:, 0] if scores.shape[1:] == (2,) else scores

    def predict_proba(self, X: Any) -> Any:
        rows = self._new_rows(X)
        chances = np.array(self.fit_.predict(rows))
        return chances if chances.ndim == 2 else np.column_stack([1 - chances, chances])

    def predict(self, X: Any) -> Any:
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(1) if scores.ndim == 2 else (scores > 0) * 1]
