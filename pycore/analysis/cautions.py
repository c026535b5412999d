"""What a careful analyst would want to know of the target and the columns, before any fit."""

from collections.abc import Iterator

from pycore.analysis import names
from pycore.analysis.censoring import cautions_on_censoring
from pycore.analysis.choices import FEATURE_USES, Caution
from pycore.analysis.outcome import (
    kinds_for,
    skewness,
)
from pycore.analysis.setup import Setup
from pycore.analysis.survey import FEW_CATEGORIES, is_whole
from pycore.analysis.wording import label, lines, some
from pycore.table.model import Column

MOST_OF_A_TOPIC = 2
SKEWED = 1.5
LARGE_COUNT = 100
SENTINELS = (-9999, -999, -99, -9, -1, 99, 999, 9999, 99999)


def cautions_on_columns(setup: Setup) -> list[Caution]:
    checks = (
        _guess,
        cautions_on_censoring,
        _giveaways,
        _kind,
        _codes,
        _cells,
        _dates,
        _frequencies,
    )
    return [caution for check in checks for caution in check(setup)]


def _guess(setup: Setup) -> Iterator[Caution]:
    if setup.guessed_by:
        name = setup.outcome.column.name
        text = f"We guessed that the target is {name}, from {setup.guessed_by}."
        yield Caution(
            "guess", f"{text} Confirm it, or choose another.", {"Confirm": {"target": name}}
        )


def _giveaways(setup: Setup) -> Iterator[Caution]:
    found = [
        (each, is_used)
        for each in setup.findings.giveaways
        for is_used in [all(setup.uses[name] in FEATURE_USES for name in each.names)]
        if is_used or any("away" in setup.reasons.get(name, "") for name in each.names)
    ]
    for is_used in (True, False):
        own = [each for each, used in found if used == is_used]
        if not own:
            continue
        named = [name for each in own for name in each.names]
        text = " ".join(each.text for each in own[:MOST_OF_A_TOPIC])
        if rest := [name for each in own[MOST_OF_A_TOPIC:] for name in each.names]:
            text += f" The same goes for {some(rest)}."
        it = "them" if len(named) > 1 else "it"
        if is_used:
            text += f" Would you know {it} at the time of predicting?"
            fixes = {f"Leave {it} out": {"uses": dict.fromkeys(named, "out")}}
        else:
            text += " So they are left out." if len(named) > 1 else " So it is left out."
            uses: dict[str, str] = {name: setup.offered(name)[0] for name in named}
            fixes = {f"Use {it} anyway": {"uses": uses}}
        yield Caution("giveaway", text, fixes, spoils=is_used)


def _kind(setup: Setup) -> Iterator[Caution]:
    outcome, table = setup.outcome, setup.survey.table
    column, name = outcome.column, outcome.column.name
    if outcome.kind == "classes":
        for note in column.notes:
            yield Caution("target", f"In {name}, {note}.")
        cells = zip(table.lines, column.values, outcome.values, strict=True)
        if rare := {line: cell for line, cell, y in cells if cell is not None and y is None}:
            values = some([repr(label(value)) for value in dict.fromkeys(rare.values())])
            text = f"{name} is {values} only on {lines(rare)}, which is too rare to learn from."
            yield Caution("target", f"{text} Such rows are left out. Are they slips of typing?")
    if outcome.kind != "numbers" or setup.choices.kind:
        return
    kinds = kinds_for(column, setup.survey)
    if "classes" in kinds and column.distinct <= FEW_CATEGORIES and is_whole(column):
        text = f"{name} has only {column.distinct} values, and is fitted as an amount."
        fixes = {"They are classes": {"kind": "classes"}}
        fixes |= {"They are counts": {"kind": "counts"}} if "counts" in kinds else {}
        yield Caution("kind", f"{text} That is wrong if they are labels.", fixes)
    elif len(column.present) >= 30 and skewness(column.present) > SKEWED / (
        1 + ("counts" in kinds) / 4
    ):
        labels = {"log": "Take its log"}
        if min(column.present) < LARGE_COUNT:  # Prices are whole numbers too.
            labels["counts"] = "They are counts"
        if fixes := {text: {"kind": kind} for kind, text in labels.items() if kind in kinds}:
            text = f"{name} has a long upper tail, so a few large values will weigh heavily."
            yield Caution("kind", text, fixes)


def _codes(setup: Setup) -> Iterator[Caution]:
    codes = [
        code
        for code in setup.findings.codes
        if setup.uses[code.column.name] in ("number", "category")
        and code.column.name not in setup.choices.uses
    ]
    misfits = [code for code in codes if code.shares][:MOST_OF_A_TOPIC]
    for code in misfits:
        name, (line, grouped) = code.column.name, code.shares or (0.0, 0.0)
        text = (
            f"{name} has {code.column.distinct} whole values, and one slope fits it badly. Alone, "
            f"it explains {line:.0%} of the target's variance as an amount, and {grouped:.0%} as a "
            "category."
        )
        if code.needs_categories:
            fix = {f"Fit {name} as an amount": {"uses": {name: "number"}}}
            yield Caution("code", f"{text} So it is fitted as a category.", fix)
        else:
            yield Caution("code", text, {f"Make {name} a category": {"uses": {name: "category"}}})
    if others := [c.column.name for c in codes if c not in misfits and not c.needs_categories]:
        named = [name for name in others if name in names.CODES][:3]
        yield Caution(
            "code",
            f"Fitted as amounts, with only a few whole values: {some(others, 6)}. Make a category "
            "of any that is a code.",
            {f"Make {name} a category": {"uses": {name: "category"}} for name in named},
        )


def _cells(setup: Setup) -> Iterator[Caution]:
    profiles = [setup.survey.profiles[setup.outcome.column.name], *setup.having(*FEATURE_USES)]
    strays, infinite, odd = [], [], []
    for profile in profiles:
        column = profile.column
        if profile.strays:
            where = lines(line for line, _ in profile.strays)
            strays.append(f"{column.name} has {profile.strays[0][1][:30]!r} ({where})")
        if column.infinite:
            infinite.append(f"{column.name} ({lines(column.infinite)})")
        if column.kind == "number" and (value := _sentinel(column)):
            odd.append(f"{column.name} has {value:g}")
    if strays:
        yield Caution("cells", f"Words among numbers are taken as gaps: {some(strays, 3)}.")
    if infinite:
        text = f"There are infinite values (inf) in {some(infinite, 3)}."
        yield Caution("cells", f"{text} They are taken as gaps.")
    if odd:
        text = f"{some(odd, 3)}, far from every other value."
        yield Caution("cells", f"{text} If that means unknown, empty those cells.", spoils=True)


def _sentinel(column: Column) -> float | None:
    low, high = min(column.present), max(column.present)
    for end in {low, high}.intersection(SENTINELS) if column.distinct > 5 else ():
        rest = [value for value in column.present if value != end]
        gap = min(abs(end - min(rest)), abs(end - max(rest)))
        if gap > 2 * (max(rest) - min(rest)):
            return float(end)
    return None


def _dates(setup: Setup) -> Iterator[Caution]:
    serial = [
        name
        for name, profile in setup.survey.profiles.items()
        if profile.is_dated and profile.column.kind == "number" and name in setup.reasons
    ]
    if serial:
        text = f"Dates written as numbers, as a spreadsheet's serial dates are: {some(serial)}."
        yield Caution("dates", f"{text} They are not fitted as amounts.")


def _frequencies(setup: Setup) -> Iterator[Caution]:
    for profile in setup.having("number"):
        name = profile.column.name
        if (
            name in names.FREQUENCIES
            and min(profile.column.present) >= 0
            and name not in setup.choices.uses
        ):
            text = (
                f"{name} is a feature. If it says how many cases a row stands for, it is a weight."
            )
            yield Caution("weight", text, {f"Weight by {name}": {"uses": {name: "weight"}}})
