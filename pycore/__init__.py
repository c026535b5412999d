"""Regularized regression in plain Python. One objective everywhere, with a free intercept:

    mean loss + alpha * (l1_ratio * |w|_1 + (1 - l1_ratio) / 2 * |w|^2)

Start with `fit`, `fit_path` and `cross_validate`. A module is loaded only when one of its names
is first used, because the browser compiles whatever it loads.
"""

# ruff: noqa: F403

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "errors": "FitWarning Inapplicable InputError",
    "families": "Family",
    "families.binomial": "sigmoid",
    "families.likelihood": "Survival",
    "methods.components": "Components cross_validate_pcr cross_validate_pls pcr pcr_path pls "
    "pls_path",
    "methods.concave": "ConcaveFit concave_path cross_validate_concave fit_concave",
    "methods.fused": "Fused FusedPath cross_validate_fused fused_lasso fused_path",
    "methods.groups": "GroupFit cross_validate_group_lasso group_lasso group_lasso_path",
    "methods.leave_one_out": "LeaveOneOut leave_one_out",
    "methods.relaxed": "RelaxedFit cross_validate_relaxed relaxed_lasso relaxed_path",
    "methods.subsets": "Subset SubsetCriteria backward_stepwise best_subsets "
    "cross_validate_subsets forward_stepwise subset_criteria",
    "methods.teaching": "Sweep Trace coordinate_descent proximal_gradient subgradient_descent",
    "models.budget": "alpha_for_budget alpha_for_df budget_for_alpha",
    "models.fit": "Fit",
    "models.fitting": "fit fit_steps refit",
    "models.grid": "log_grid",
    "models.knots": "Event Knots lasso_knots",
    "models.paths": "Models Path PenaltyPath fit_path fit_path_steps",
    "penalties.concave": "ConcavePenalty",
    "penalties.net": "soft_threshold",
    "problem.sample": "Sample",
    "problem.scaling": "Scaling scaler standardize",
    "rng": "Random",
    "stats.bayes": "Posterior posterior",
    "stats.conventions": "balanced_l1_ratio from_glmnet from_lambda from_lambda_mix from_prior "
    "from_sklearn to_glmnet to_lambda to_lambda_mix to_sklearn",
    "stats.inference": "BiasVariance StandardErrors ridge_bias_variance standard_errors",
    "stats.metrics": "log_loss_from_scores correlation log_loss mean mse r2 rmse sd",
    "stats.roc": "Confusion Roc confusion roc_auc roc_curve",
    "stats.scores": "concordance poisson_deviance",
    "stats.spectra": "Spectrum gram_matrix spectrum",
    "table": "AmbiguousNumber Table read_table read_table_steps",
    "tuning.criteria": "Criteria information_criteria",
    "tuning.folds": "assign_folds group_folds time_folds",
    "tuning.result": "CrossValidation",
    "tuning.selection": "selection_frequencies selection_frequencies_steps",
    "tuning.validation": "Plan cross_validate cross_validate_mixes_steps cross_validate_steps "
    "validate_sample",
    "work": "Work finish portion share",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if TYPE_CHECKING:  # for editors and type checkers, which do not run __getattr__
    from pycore.errors import *
    from pycore.families import *
    from pycore.families.binomial import *
    from pycore.families.likelihood import *
    from pycore.methods.components import *
    from pycore.methods.concave import *
    from pycore.methods.fused import *
    from pycore.methods.groups import *
    from pycore.methods.leave_one_out import *
    from pycore.methods.relaxed import *
    from pycore.methods.subsets import *
    from pycore.methods.teaching import *
    from pycore.models.budget import *
    from pycore.models.fit import *
    from pycore.models.fitting import *
    from pycore.models.grid import *
    from pycore.models.knots import *
    from pycore.models.paths import *
    from pycore.penalties.concave import *
    from pycore.penalties.net import *
    from pycore.problem.sample import *
    from pycore.problem.scaling import *
    from pycore.rng import *
    from pycore.stats.bayes import *
    from pycore.stats.conventions import *
    from pycore.stats.inference import *
    from pycore.stats.metrics import *
    from pycore.stats.roc import *
    from pycore.stats.scores import *
    from pycore.stats.spectra import *
    from pycore.table import *
    from pycore.tuning.criteria import *
    from pycore.tuning.folds import *
    from pycore.tuning.result import *
    from pycore.tuning.selection import *
    from pycore.tuning.validation import *
    from pycore.work import *
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name == "sklearn":
            return import_module("pycore.sklearn")
        if name not in _HOMES:
            raise AttributeError(f"module 'pycore' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"pycore.{_HOMES[name]}"), name)
        return value

    def __dir__():
        return __all__
