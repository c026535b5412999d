"""Cautions on censored times: that a table may hold them, and how they have been read."""

from collections.abc import Iterator
from operator import eq

from pycore.analysis import names
from pycore.analysis.association import known_pairs, means_by, ranks
from pycore.analysis.choices import FEATURE_USES, Caution
from pycore.analysis.outcome import Event, events_for, kinds_for, survival_pair
from pycore.analysis.setup import Setup
from pycore.analysis.wording import label, some
from pycore.table.model import Column


def cautions_on_censoring(setup: Setup) -> Iterator[Caution]:
    outcome = setup.outcome
    if outcome.status:
        yield from _as_survival(setup, outcome.status)
        return
    pairs = (
        survival_pair(setup.survey, outcome.column.name),
        _censored(setup),
        _followed_up(setup),
    )
    if pair := next(filter(None, pairs), None):
        time, (status_name, _) = pair
        yield Caution(
            "survival",
            f"{time} and {status_name} look like a time to an event, and whether it was seen. If "
            "so, some times are censored, and neither column is an honest feature for the other.",
            {"Use survival analysis": {"target": time, "kind": "survival", "event": pair[1]}},
            spoils=all(setup.uses.get(name, "number") != "out" for name in (time, status_name)),
        )


def _as_survival(setup: Setup, status: Column) -> Iterator[Caution]:
    outcome, features = setup.outcome, [p.column for p in setup.having(*FEATURE_USES)]
    events = sum(value[1] for value in outcome.values if value)
    check = "Check that it is that way round."
    if status.distinct > 2:
        check = f"{status.name} has {status.distinct} values, so check which is the event."
    yield Caution(
        "survival",
        f"This is taken as survival data. The {events:,.0f} rows where {status.name} is "
        f"{label(outcome.event)} had the event, and the others are censored. {check}",
    )
    if start := next((column.name for column in features if column.name in names.STARTS), None):
        text = f"{start} looks like a late entry, which this model cannot allow for."
        yield Caution("survival", f"{text} It follows every row from time 0.", spoils=True)
    # A second time is an outcome too, if some rows' follow-up ended at just that time.
    later = [
        column.name
        for column in features
        if column.name in names.EVENTS
        or (
            column.name in names.DURATIONS
            and 4 * sum(map(eq, column.values, outcome.column.values)) > len(column.values)
        )
    ]
    if later:
        text = f"Other outcomes, which would not be known at the start: {some(later)}."
        fixes = {"Leave them out": {"uses": dict.fromkeys(later, "out")}}
        yield Caution("survival", text, fixes, spoils=True)


def _followed_up(setup: Setup) -> tuple[str, Event] | None:
    """For a target of two classes: a time, named like one or after it, that events cut short."""
    status = setup.outcome.column
    for profile in setup.having("number") if len(setup.outcome.classes) == 2 else ():
        time = profile.column
        is_named = time.name in names.DURATIONS or (
            len(status.name) > 2 and status.name.lower() in time.name.lower()
        )
        events = (
            [each for each in events_for(time, setup.survey) if each[0] == status.name]
            if is_named
            else []
        )
        if events and time.distinct > 20 and min(time.present) >= 0:
            times, marks = known_pairs(time.values, status.values, range(len(time.values)))
            means = means_by([mark == events[0][1] for mark in marks], ranks(times))
            if means.get(True, len(times)) < means.get(False, 0) - len(times) / 10:
                return time.name, events[0]
    return None


def _censored(setup: Setup) -> tuple[str, Event] | None:
    """Whatever their names: times that pile up where a study ended, all of one status."""
    time = setup.outcome.column
    if "survival" not in kinds_for(time, setup.survey) or time.distinct < 10:
        return None
    end = max(time.present)
    last = [row for row, value in enumerate(time.values) if value == end]
    for name, value in events_for(time, setup.survey):
        status = setup.survey[name]
        others = [v for row, v in enumerate(status.values) if time.values[row] != end]
        share = others.count(value) / len(others)
        is_piled = value not in {status.values[row] for row in last} and share > 0.5
        if (is_piled and (1 - share) ** len(last) < 1e-6) or name in names.CENSORINGS:
            return time.name, (name, value)
    return None
