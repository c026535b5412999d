"""The first step: every column, the target, and the cautions. Nothing is fitted yet."""

from lib.your_data import cost
from lib.your_data.account import (
    USES,
    contents,
    describe_reading,
    histogram,
    reading_export,
    use_of,
)
from lib.your_data.workflow import NO_FEATURES, Request, event_name
from pycore import AmbiguousNumber, InputError
from pycore.analysis import Caution, Look, Setup, describe_plan, events_for, kinds_for, targets_in
from pycore.sim import Menu, MultiSelect, Note, Panel, Sentence, Switch, Switches, View

DECIMALS = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
KINDS = {
    "numbers": "Numbers",
    "log": "Numbers, by their log",
    "counts": "Counts",
    "classes": "Classes",
    "survival": "Survival times",
}
PER_PAGE = 30


def unread_step(error: InputError, asked: Request) -> View:
    marks = DECIMALS if isinstance(error, AmbiguousNumber) else {}
    answers = {words: {"decimal": mark} for mark, words in marks.items()}
    return View([Note(str(error), answers)], controls=_decimal_menu(asked), idle=["step"])


def look_step(look: Look, asked: Request, page: str | None, filename: str) -> View:
    setup, study = look.setup, look.study
    panels: list[Panel] = [Sentence(describe_reading(setup.survey.table, study, filename))]
    if study:
        panels.append(Sentence(describe_plan(study)))
    else:
        could_fill = asked.gaps == "drop" and "gaps" in look.obstacle
        fixes = {"Fill the gaps in": {"gaps": "fill"}} if could_fill else {}
        panels.append(Note(look.obstacle, fixes))
    ranked = sorted(
        look.cautions, key=lambda caution: (caution.topic != "guess", not caution.spoils)
    )
    panels += [aside(caution, asked) for caution in ranked]
    pages = _pages(setup)
    shown = page if page in pages else "0"
    menus = [*_decimal_menu(asked), *_outcome_menus(setup)]
    if len(pages) > 1:
        ends = {key: f"{names[0]} to {names[-1]}" for key, names in pages.items()}
        menus.append(Menu("page", "Columns on show", ends))
    return View(
        [*panels, _switches(setup, pages, int(shown or 0), asked)],
        controls=menus,
        idle=[] if study else ["step"],
        imports=["numpy"] if study and cost.repays_numpy(study) else [],
        exports=[reading_export(look)],
        facts={"look": look},
    )


def aside(caution: Caution, asked: Request) -> Note:
    actions = {words: asked.setting(fix) for words, fix in caution.fixes.items()}
    return Note(caution.text, actions, "caution" if caution.spoils else "remark")


def standing(look: Look) -> list[Panel]:
    """For the later steps: the cautions that have not been seen to."""
    texts = [caution.text for caution in look.cautions if caution.spoils]
    return [Note(" ".join(texts), {"Look again": {"step": "look"}}, "caution")] if texts else []


def _decimal_menu(asked: Request) -> list[Menu | MultiSelect]:
    return [Menu("decimal", "Decimal mark", DECIMALS)] if asked.decimal else []


def _outcome_menus(setup: Setup) -> list[Menu]:
    survey, outcome = setup.survey, setup.outcome
    kinds = {kind: KINDS[kind] for kind in kinds_for(outcome.column, survey)}
    if "classes" in kinds:
        kinds["classes"] = f"{len(outcome.classes) or outcome.column.distinct} classes"
    menus = [
        Menu("target", "Target", {name: name for name in targets_in(survey)}, outcome.column.name),
        Menu("kind", "Predict it as", kinds, outcome.kind),
    ]
    if outcome.status:
        events = {name: name for name in map(event_name, events_for(outcome.column, survey))}
        menus.append(
            Menu("event", "The event", events, event_name((outcome.status.name, outcome.event)))
        )
    return menus


def _pages(setup: Setup) -> dict[str, list[str]]:
    """In a wide table, the columns that are not plain features come first."""
    names = setup.survey.table.names
    if len(names) > PER_PAGE:
        names.sort(key=lambda name: name in setup.uses and not setup.survey.profiles[name].reason)
    return {
        str(k): names[k * PER_PAGE : (k + 1) * PER_PAGE] for k in range(-(-len(names) // PER_PAGE))
    }


def _switches(setup: Setup, pages: dict[str, list[str]], page: int, asked: Request) -> Switches:
    total, actions = len(setup.survey.profiles), dict[str, dict[str, object]]()
    title = "Columns"
    if len(pages) > 1:
        title += f" {page * PER_PAGE + 1:,} to {min(total, (page + 1) * PER_PAGE):,} of {total:,}"
        for words, other in (("Previous columns", page - 1), ("Next columns", page + 1)):
            actions[words] = {"page": str(other % len(pages))}
    if total > 12:
        actions["Leave all out"] = {"uses": [NO_FEATURES]}
    if asked.uses:
        actions["Undo my switches"] = {"uses": None}
    items = [_switch(setup, name) for name in pages[str(page)]]
    return Switches("uses", items, actions, title=title)


def _switch(setup: Setup, name: str) -> Switch:
    column = setup.survey[name]
    text, bars = contents(column), histogram(column)
    if name not in setup.uses:
        return Switch(name, text, bars, {"target": use_of(setup, name)}, "target")
    if name in setup.reasons:
        reason = setup.reasons[name]
        text += f". {reason[0].upper()}{reason[1:]}"
    options: dict[str, str] = {use: USES[use] for use in setup.offered(name)}
    return Switch(name, text, bars, options, setup.uses[name], muted=setup.uses[name] == "out")
