"""From the controls to `pycore.analysis`. A later choice redoes no earlier stage."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from lib.your_data import cost
from pycore import InputError, portion, read_table_steps
from pycore.analysis import (
    TIME_USES,
    Analysis,
    Choices,
    Look,
    Study,
    Survey,
    Use,
    events_for,
    kinds_for,
    label,
    likely_target,
    look_steps,
    survey_steps,
    survival_pair,
    targets_in,
    tune_steps,
)
from pycore.sim import Note, View, Work, bulky_stage, count

NO_FEATURES = "out:"  # among the uses: leave out every feature that is not switched after this


@dataclass(frozen=True)
class Request:
    """The controls that decide which rows and columns are fitted. None leaves it to us."""

    decimal: str | None = None
    target: str | None = None
    kind: str | None = None
    event: str | None = None
    uses: tuple[str, ...] = ()  # each as "use:column", the latest last
    split: str = "random"
    percent: int = 25
    gaps: str = "drop"
    seed: int = 0

    def setting(self, fix: Mapping[str, Any]) -> dict[str, object]:
        """The controls that carry out one of a caution's fixes."""
        changes = dict(fix)
        if "event" in fix:
            changes["event"] = event_name(fix["event"])
        if "uses" in fix:
            kept = [each for each in self.uses if each.partition(":")[2] not in fix["uses"]]
            changes["uses"] = kept + [f"{use}:{name}" for name, use in fix["uses"].items()]
        return changes


def event_name(event: tuple[str, Any]) -> str:
    return f"{event[0]} = {label(event[1])}"


@bulky_stage
def surveyed(text: str, decimal: str | None) -> Work[Survey]:
    table = yield from portion(read_table_steps(text, decimal), 0.0, 0.8)
    return (yield from portion(survey_steps(table), 0.8, 1.0))


@bulky_stage
def look_at(text: str, asked: Request, *, is_example: bool = False) -> Work[Look]:
    survey = yield from portion(surveyed(text, asked.decimal), 0.0, 0.85)
    if is_example and not asked.target:
        asked = replace(asked, target=survey.table.names[-1])
    split = "marked" if asked.split == "column" else asked.split
    target = asked.target if asked.target in targets_in(survey) else None
    choices = Choices(
        target, split=split, held=asked.percent / 100, gaps=asked.gaps, seed=asked.seed
    )
    # A choice outlasts a change of target only where it still makes sense.
    column = survey[target or likely_target(survey)[0]]
    kind = asked.kind if asked.kind in kinds_for(column, survey) else None
    events = events_for(column, survey) if asked.event and kind in (None, "survival") else []
    event = next((each for each in events if event_name(each) == asked.event), None)
    if not kind and not survival_pair(survey, column.name):
        event = None
    choices = replace(choices, kind=kind, event=event, uses=_uses(survey, asked.uses))
    return (yield from portion(look_steps(survey, choices), 0.85, 1.0))


def _uses(survey: Survey, switched: tuple[str, ...]) -> dict[str, Use]:
    """Where only one column can have a use, the latest to be given it has it."""
    uses: dict[str, Use] = {}
    for use, _, name in (each.partition(":") for each in switched):
        if not name:
            profiles = survey.profiles.items()
            uses = {n: "out" for n, profile in profiles if profile.use in ("number", "category")}
        elif name in survey.profiles and use in (*survey.profiles[name].offered, "out"):
            if use not in ("number", "category", "out"):
                rivals = TIME_USES if use in TIME_USES else (use,)
                uses = {other: own for other, own in uses.items() if own not in rivals}
            uses[name] = use
    return uses


def tuned(study: Study, rows: str | None) -> Work[Analysis | View]:
    """Or else a view that asks whether to wait so long, or that says why there is no fit."""
    ways = cost.ways_through(study)
    if ways and rows not in ways:
        return View([_question(study, ways)])
    try:
        return (yield from _tuned(study, is_sampled=bool(ways) and rows == "sample"))
    except InputError as error:
        return View([Note(str(error), {"Back to the columns": {"step": "look"}})])


@bulky_stage
def _tuned(study: Study, *, is_sampled: bool) -> Work[Analysis]:
    if cost.repays_numpy(study):
        import numpy  # noqa: F401  (This makes the page fetch it, and pycore then uses it.)
    return (yield from tune_steps(study.sampled(cost.sample_size(study)) if is_sampled else study))


def _question(study: Study, ways: dict[str, str]) -> Note:
    text = (
        f"Fitting {count(len(study.training), 'training row')} and {count(study.width, 'column')} "
        f"will take {cost.roughly(cost.wait(study))} on an ordinary laptop. You can cancel at any "
        "time. "
    )
    if "sample" in ways:
        text += "A random sample of the rows is quicker, and less exact. "
    actions = {words: {"rows": value} for value, words in ways.items()}
    return Note(f"{text}Fewer features would be quicker{' too' * (len(ways) > 1)}.", actions)
