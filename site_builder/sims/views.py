"""One view of a sim, checked, and the states that a reader reaches from it with one press."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import parse_qsl

from pycore.sim import Control, Draggable, Menu, MultiSelect, Sim, Slider, Toggle, finish
from pycore.sim.plain import plain
from site_builder.sims.annotations import check_annotations
from site_builder.sims.drawing import ViewData

Changes = Mapping[str, Any]


class SimFailed(Exception):
    """An error in the author's function, and the state that brought it out."""

    def __init__(self, cause: Exception, state: Changes) -> None:
        self.cause = cause
        self.when = " at " + ", ".join(f"{k}={v}" for k, v in state.items()) if state else ""


class BadQuery(Exception):
    """Each setting that the sim cannot take, and why."""


def view_of(sim: Sim, changes: Changes, *, check_types: bool = False) -> ViewData:
    """Checking types costs more than most views do, so it is for a few of them."""
    try:
        result = finish(sim.run(changes))
        if check_types:
            check_annotations(result)
        view = result.to_json()
        _check_names(sim, view)
    except Exception as error:
        raise SimFailed(error, changes) from error
    return view


def changes_in(sim: Sim, query: str) -> dict[str, Any]:
    """What the query of a link sets."""
    changes, faults = {}, []
    for key, text in parse_qsl(query, keep_blank_values=True):
        try:
            if (name := key.strip()) != "theme":
                changes[name] = sim.control(name).parse(text.strip())
        except ValueError as error:
            cause = "join settings with &" if re.search(r"[\s,;]\w+=", text) else error
            faults.append(f"{key}={text}: {cause}")
    if faults:
        raise BadQuery("; ".join(faults))
    return changes


def off_default(sim: Sim, changes: Changes) -> dict[str, Any]:
    """The values that differ from the defaults, as JSON data and in the order of the controls."""
    usual = sim.state({})
    return {name: plain(to) for name, to in sim.state(changes).items() if to != usual[name]}


def is_framed(sim: Sim, changes: Changes) -> bool:
    """Whether the frames along the main slider hold this state."""
    others = {
        name: to for name, to in off_default(sim, changes).items() if name not in sim.precompute
    }
    if sim.main and others.get(sim.main.name) in sim.main.grid():
        del others[sim.main.name]
    return not others


def choices_of(control: Control) -> list[Any]:
    if isinstance(control, Menu):
        return list(control.options)
    return [False, True] if isinstance(control, Toggle) else []


def presses_in(sim: Sim, view: ViewData) -> Iterator[Changes]:
    """What each of a view's landmarks, shortcuts, steps and notes' buttons sets."""
    if sim.steps:
        yield from ({sim.steps.name: step} for step in sim.steps.options)
    found = dict(view["landmarks"])
    for slider in (control for control in sim.controls if isinstance(control, Slider)):
        for _, value in [*slider.landmarks.items(), *found.get(slider.name, ())]:
            is_possible = slider.low <= value <= slider.high and not (slider.whole and value % 1)
            if is_possible:
                yield {slider.name: value}
    actions = [action for panel in view["panels"] for action in panel.get("actions", ())]
    yield from (dict(changes) for _, changes in [*view["shortcuts"], *actions])


def _check_names(sim: Sim, view: ViewData) -> None:
    """A view may only name controls that exist, and that are of the right kind."""
    marks = [mark for panel in view["panels"] for mark in panel.get("marks", ())]
    sliders = [mark.get(part) for mark in marks for part in ("drags", "sets_x", "sets_y")]
    needs: list[tuple[str, type]] = [
        *((name, Slider) for name in sliders if name),
        *((name, Slider) for name, _ in view["landmarks"]),
        *((mark["point"][0], Draggable) for mark in marks if mark.get("point")),
        *((name, object) for name in (*view["idle"], *view["featured"], *view["hidden"])),
        *((panel["control"], MultiSelect) for panel in view["panels"] if "control" in panel),
    ]
    for name, kind in needs:
        if not isinstance(sim.control(name), kind):
            raise ValueError(f"the view uses {name!r} as a {kind.__name__}, which it is not")
    for _, changes in view["shortcuts"]:
        sim.state(dict(changes))
