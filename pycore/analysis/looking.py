"""All that can be said of a table before any fit."""

from dataclasses import dataclass
from typing import Any

from pycore.analysis.cautions import cautions_on_columns
from pycore.analysis.choices import Caution, Choices
from pycore.analysis.rehearsal import cautions_on_rows, describe_split
from pycore.analysis.setup import Setup, setup_steps
from pycore.analysis.study import Study, study_of
from pycore.analysis.survey import Survey, survey_steps
from pycore.analysis.tuning import Analysis, tune_steps
from pycore.errors import InputError
from pycore.table.model import Table
from pycore.work import Work, finish

MODELS = {
    "gaussian": "Linear",
    "binomial": "Logistic",
    "multinomial": "Multinomial",
    "poisson": "Poisson",
    "cox": "Cox",
}


@dataclass(frozen=True, eq=False)
class Look:
    """If the rows cannot be studied as chosen, `study` is None and `obstacle` says why."""

    setup: Setup
    study: Study | None
    obstacle: str
    cautions: list[Caution]

    def __str__(self) -> str:
        plan = describe_plan(self.study) if self.study else self.obstacle
        return "\n".join([plan, *(f"- {caution}" for caution in self.cautions)])

    def tune(self) -> Analysis:
        if not self.study:
            raise InputError(self.obstacle)
        return finish(tune_steps(self.study))


def look(table: Table, **choices: Any) -> Look:
    """The keywords are those of `Choices`."""
    return finish(look_steps(finish(survey_steps(table)), Choices(**choices)))


def look_steps(survey: Survey, choices: Choices) -> Work[Look]:
    setup = yield from setup_steps(survey, choices)
    cautions = cautions_on_columns(setup)
    try:
        study = study_of(setup)
        describe_split(study)  # It makes the folds, and so finds any fault in them now.
    except InputError as error:
        return Look(setup, None, str(error), cautions)
    return Look(setup, study, "", cautions + cautions_on_rows(study))


def describe_plan(study: Study) -> str:
    return f"{describe_model(study)} {describe_split(study)}"


def describe_model(study: Study) -> str:
    setup, features = study.setup, len(study.setup.features)
    text = f"{MODELS[study.family]} regression for {study.outcome.describe()}"
    text += f" per {column.name}" if (column := setup.only("exposure")) else ""
    text += f", on {features:,} feature{'s' * (features > 1)}"
    text += f", with each row weighted by {column.name}" if (column := setup.only("weight")) else ""
    if study.sampled_from:
        text += f", fitted to a random sample of {len(study.training):,} rows"
    return f"{text}."
