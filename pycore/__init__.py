"""Regularized regression in plain Python. One objective everywhere, with a free intercept:

    mean loss + alpha * (l1_ratio * |w|_1 + (1 - l1_ratio) / 2 * |w|^2)

Start with `fit`, `fit_path` and `cross_validate`. A module is loaded only when one of its names
is first used, because the browser compiles whatever it loads.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "bayes": "Posterior posterior",
    "budget": "alpha_for_budget alpha_for_df budget_for_alpha",
    "conventions": "from_glmnet from_lambda from_prior from_sklearn to_glmnet to_lambda to_sklearn",
    "criteria": "Criteria information_criteria",
    "errors": "InputError",
    "fitting": "fit fit_steps",
    "folds": "assign_folds",
    "grid": "log_grid",
    "inference": "BiasVariance StandardErrors ridge_bias_variance standard_errors",
    "knots": "Event Knots lasso_knots",
    "logistic": "sigmoid",
    "metrics": "correlation log_loss mean mse r2 rmse sd",
    "model": "Fit",
    "paths": "Path fit_path fit_path_steps",
    "penalty": "soft_threshold",
    "rng": "Random",
    "roc": "Confusion Roc confusion roc_auc roc_curve",
    "scaling": "Scaling scaler standardize",
    "selection": "refit selection_frequencies selection_frequencies_steps",
    "spectra": "Spectrum gram_matrix spectrum",
    "table": "AmbiguousNumber Table read_table read_table_steps",
    "teaching": "Sweep Trace coordinate_descent proximal_gradient subgradient_descent",
    "validation": "CrossValidation cross_validate cross_validate_mixes_steps cross_validate_steps",
    "work": "Work finish portion share",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if TYPE_CHECKING:
    from pycore.bayes import Posterior as Posterior
    from pycore.bayes import posterior as posterior
    from pycore.budget import alpha_for_budget as alpha_for_budget
    from pycore.budget import alpha_for_df as alpha_for_df
    from pycore.budget import budget_for_alpha as budget_for_alpha
    from pycore.conventions import from_glmnet as from_glmnet
    from pycore.conventions import from_lambda as from_lambda
    from pycore.conventions import from_prior as from_prior
    from pycore.conventions import from_sklearn as from_sklearn
    from pycore.conventions import to_glmnet as to_glmnet
    from pycore.conventions import to_lambda as to_lambda
    from pycore.conventions import to_sklearn as to_sklearn
    from pycore.criteria import Criteria as Criteria
    from pycore.criteria import information_criteria as information_criteria
    from pycore.errors import InputError as InputError
    from pycore.fitting import fit as fit
    from pycore.fitting import fit_steps as fit_steps
    from pycore.folds import assign_folds as assign_folds
    from pycore.grid import log_grid as log_grid
    from pycore.inference import BiasVariance as BiasVariance
    from pycore.inference import StandardErrors as StandardErrors
    from pycore.inference import ridge_bias_variance as ridge_bias_variance
    from pycore.inference import standard_errors as standard_errors
    from pycore.knots import Event as Event
    from pycore.knots import Knots as Knots
    from pycore.knots import lasso_knots as lasso_knots
    from pycore.logistic import sigmoid as sigmoid
    from pycore.metrics import correlation as correlation
    from pycore.metrics import log_loss as log_loss
    from pycore.metrics import mean as mean
    from pycore.metrics import mse as mse
    from pycore.metrics import r2 as r2
    from pycore.metrics import rmse as rmse
    from pycore.metrics import sd as sd
    from pycore.model import Fit as Fit
    from pycore.paths import Path as Path
    from pycore.paths import fit_path as fit_path
    from pycore.paths import fit_path_steps as fit_path_steps
    from pycore.penalty import soft_threshold as soft_threshold
    from pycore.rng import Random as Random
    from pycore.roc import Confusion as Confusion
    from pycore.roc import Roc as Roc
    from pycore.roc import confusion as confusion
    from pycore.roc import roc_auc as roc_auc
    from pycore.roc import roc_curve as roc_curve
    from pycore.scaling import Scaling as Scaling
    from pycore.scaling import scaler as scaler
    from pycore.scaling import standardize as standardize
    from pycore.selection import refit as refit
    from pycore.selection import selection_frequencies as selection_frequencies
    from pycore.selection import selection_frequencies_steps as selection_frequencies_steps
    from pycore.spectra import Spectrum as Spectrum
    from pycore.spectra import gram_matrix as gram_matrix
    from pycore.spectra import spectrum as spectrum
    from pycore.table import AmbiguousNumber as AmbiguousNumber
    from pycore.table import Table as Table
    from pycore.table import read_table as read_table
    from pycore.table import read_table_steps as read_table_steps
    from pycore.teaching import Sweep as Sweep
    from pycore.teaching import Trace as Trace
    from pycore.teaching import coordinate_descent as coordinate_descent
    from pycore.teaching import proximal_gradient as proximal_gradient
    from pycore.teaching import subgradient_descent as subgradient_descent
    from pycore.validation import CrossValidation as CrossValidation
    from pycore.validation import cross_validate as cross_validate
    from pycore.validation import cross_validate_mixes_steps as cross_validate_mixes_steps
    from pycore.validation import cross_validate_steps as cross_validate_steps
    from pycore.work import Work as Work
    from pycore.work import finish as finish
    from pycore.work import portion as portion
    from pycore.work import share as share
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'pycore' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"pycore.{_HOMES[name]}"), name)
        return value

    def __dir__():
        return __all__
