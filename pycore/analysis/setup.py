"""The target and the use of each column: as chosen, or else as the table suggests."""

from dataclasses import dataclass
from functools import cached_property

from pycore.analysis import names
from pycore.analysis.choices import FEATURE_USES, TIME_USES, Choices, Use
from pycore.analysis.codes import Code, codes_among
from pycore.analysis.dependence import likely_groups, likely_time
from pycore.analysis.giveaway import Giveaway, giveaways
from pycore.analysis.outcome import Outcome, likely_target, outcome_of
from pycore.analysis.survey import Profile, Survey, moments_of
from pycore.analysis.terms import Feature
from pycore.errors import InputError
from pycore.table.model import Column
from pycore.table.recode import as_numbers
from pycore.work import Work, portion


@dataclass(frozen=True)
class Findings:
    """What comparing the columns with one target shows."""

    giveaways: list[Giveaway]
    codes: list[Code]
    time: Profile | None
    groups: list[Profile]


@dataclass(frozen=True, eq=False)
class Setup:
    survey: Survey
    choices: Choices
    outcome: Outcome
    guessed_by: str  # what the guess of the target went by, if it was guessed
    findings: Findings
    uses: dict[str, Use]  # of every column but the target's
    reasons: dict[str, str]  # for the uses that were proposed

    def offered(self, name: str) -> tuple[Use, ...]:
        return _offered(self.survey.profiles[name], self.outcome)

    def having(self, *uses: str) -> list[Profile]:
        return [self.survey.profiles[name] for name, use in self.uses.items() if use in uses]

    def only(self, *uses: str) -> Column | None:
        """The one column that may have such a use."""
        found = self.having(*uses)
        if len(found) > 1:
            first, second = (profile.column.name for profile in found[:2])
            raise InputError(f"Only one column can be the {uses[0]}, but {first} and {second} are.")
        return found[0].column if found else None

    @cached_property
    def time(self) -> Column | None:
        column = self.only(*TIME_USES)
        return column and moments_of(self.survey.profiles[column.name])

    @cached_property
    def features(self) -> list[Feature]:
        found = []
        for profile in self.having(*FEATURE_USES):
            use, column = self.uses[profile.column.name], profile.column
            if use != "category":
                column = (
                    moments_of(profile) if use == "trend" else as_numbers(column, self.survey.table)
                )
            found.append(Feature(column, use, profile.column))
        return found


def setup_steps(survey: Survey, choices: Choices) -> Work[Setup]:
    target, guessed_by = (choices.target, "") if choices.target else likely_target(survey)
    outcome = outcome_of(survey, choices, target)
    others = [
        p for p in survey.profiles.values() if p.column not in (outcome.column, outcome.status)
    ]
    key = target, outcome.kind, outcome.status, outcome.event
    if key not in survey.remembered:
        survey.remembered[key] = yield from _findings(others, outcome)
    findings: Findings = survey.remembered[key]
    proposed = _proposed(others, outcome, findings)
    uses = {name: use for name, (use, _) in proposed.items()}
    chosen = {n: use for n, use in choices.uses.items() if survey[n].name in uses}
    if outcome.kind != "counts":  # An exposure is for counts alone.
        chosen = {name: use for name, use in chosen.items() if use != "exposure"}
    for name, use in chosen.items():
        if use not in (offered := _offered(survey.profiles[name], outcome)):
            raise InputError(f"The use of {name} can be {' or '.join(offered)}, but not {use}.")
    for sole in (("weight",), ("exposure",), ("group",), ("split",), TIME_USES):
        holders = [name for name, use in uses.items() if use in sole and name not in chosen]
        for name in holders[0 if set(chosen.values()) & set(sole) else 1 :]:
            uses[name] = "number" if uses[name] == "trend" else "out"
    reasons = {name: why for name, (_, why) in proposed.items() if why and name not in chosen}
    return Setup(survey, choices, outcome, guessed_by, findings, uses | chosen, reasons)


def _offered(profile: Profile, outcome: Outcome) -> tuple[Use, ...]:
    uses = (use for use in profile.offered if use != "exposure" or outcome.kind == "counts")
    return (*uses, "out")


def _findings(others: list[Profile], outcome: Outcome) -> Work[Findings]:
    usable = [profile.column for profile in others if profile.offered and not profile.is_dated]
    numbers = [profile.column for profile in others if profile.use == "number"]
    leaks = yield from portion(giveaways(outcome, usable), 0.0, 0.6)
    codes = yield from portion(codes_among(numbers, outcome), 0.6, 1.0)
    groups = likely_groups(others, outcome)
    codes = [code for code in codes if all(code.column is not each.column for each in groups)]
    return Findings(leaks, codes, likely_time(others, outcome), groups)


def _proposed(
    others: list[Profile], outcome: Outcome, findings: Findings
) -> dict[str, tuple[Use, str]]:
    proposed = {profile.column.name: (profile.use, profile.reason) for profile in others}
    for profile in findings.groups:
        if profile.use == "out":
            proposed[profile.column.name] = "group", "rows with one value are alike"
    for code in findings.codes:
        if code.needs_categories:
            proposed[code.column.name] = "category", "one slope fits it badly"
    if time := findings.time:
        proposed[time.column.name] = "time" if time.is_dated else "trend", "it orders the rows"
    for profile in others if outcome.kind == "counts" else ():
        if profile.use == "number" and profile.column.name in names.EXPOSURES:
            proposed[profile.column.name] = "exposure", "by its name"
    certain = {name for each in findings.giveaways if each.is_certain for name in each.names}
    # If nothing else would be left, the table is a calibration or an exercise, and is meant so.
    if any(use in FEATURE_USES for name, (use, _) in proposed.items() if name not in certain):
        for name in certain:
            proposed[name] = "out", f"it gives {outcome.column.name} away"
    return proposed
