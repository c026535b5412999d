"""A whole analysis of a table: look, tune, judge and use. docs/analysis.md has the method."""

from pycore.analysis.choices import FEATURE_USES, TIME_USES, Caution, Choices, Use
from pycore.analysis.design import Design, by_class, sizes
from pycore.analysis.diagnostics import calibration, misfits, paired, survival_by_risk
from pycore.analysis.halves import FIRM, Stability, stability_steps
from pycore.analysis.looking import Look, describe_model, describe_plan, look, look_steps
from pycore.analysis.outcome import events_for, kinds_for, likely_target, survival_pair, targets_in
from pycore.analysis.predictions import Model, Predictions, refit_steps
from pycore.analysis.scoring import MEASURES, Estimate, cv_measure, score
from pycore.analysis.setup import Setup
from pycore.analysis.study import Study
from pycore.analysis.survey import Profile, Survey, survey_steps
from pycore.analysis.terms import Term
from pycore.analysis.tuning import Analysis, Result, reported, tune_steps
from pycore.analysis.verdict import Verdict, describe_penalty, describe_tuning, judge_steps
from pycore.analysis.wording import label, lines, some
from pycore.work import finished

judge = finished(judge_steps)
stability = finished(stability_steps)
refit = finished(refit_steps)

__all__ = [
    "FEATURE_USES",
    "FIRM",
    "MEASURES",
    "TIME_USES",
    "Analysis",
    "Caution",
    "Choices",
    "Design",
    "Estimate",
    "Look",
    "Model",
    "Predictions",
    "Profile",
    "Result",
    "Setup",
    "Stability",
    "Study",
    "Survey",
    "Term",
    "Use",
    "Verdict",
    "by_class",
    "calibration",
    "cv_measure",
    "describe_model",
    "describe_penalty",
    "describe_plan",
    "describe_tuning",
    "events_for",
    "judge",
    "judge_steps",
    "kinds_for",
    "label",
    "likely_target",
    "lines",
    "look",
    "look_steps",
    "misfits",
    "paired",
    "refit",
    "refit_steps",
    "reported",
    "score",
    "sizes",
    "some",
    "stability",
    "stability_steps",
    "survey_steps",
    "survival_by_risk",
    "survival_pair",
    "targets_in",
    "tune_steps",
]
