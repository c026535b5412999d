"""Cuts a sim down to a panel or two and one control, and computes every view that is left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pycore.sim import Control, Draggable, Menu, MultiSelect, NewSample, Sim, Slider, Upload
from pycore.sim.plain import plain
from site_builder.book.settings import Book
from site_builder.core import engine
from site_builder.core.problems import suggest
from site_builder.sims.drawing import PHONE_WIDTH, ViewData, templates_of
from site_builder.sims.frames import pack_frames
from site_builder.sims.views import Changes, choices_of, is_framed, presses_in, view_of

# Only the main slider is sure to be cheap to move, so any other keeps this many of its stops.
MOST_STOPS = 21
NEW_SAMPLES = 5
MOST_PANELS = 2


class BadExcerpt(Exception):
    """What the author asked for cannot be cut from this sim."""


def cut_excerpt(
    sim: Sim, changes: Changes, control_name: str, names: Sequence[str], book: Book
) -> dict[str, Any]:
    """All that the site holds of an excerpt, as JSON data for the cache."""
    state = sim.state(changes)
    whole = view_of(sim, state, check_types=True)
    cut = _cut_for(whole, names, book)
    control, others = None, []
    for candidate in _candidates(sim, changes, control_name):
        tried = _starting_at(sim, candidate, state[candidate.name])
        values = values_of(sim, tried, state, whole)
        views = [view_of(sim, {**state, tried.name: value}) for value in values]
        first, *rest = engine.call("figure", "cutAll", [whole, *views], cut, tried.name)
        if is_moved_by(tried, first, rest):
            control, others = tried, list(zip(values, rest, strict=True))
            break
    else:
        if control_name:
            fix = "name another control, or another panel"
            raise BadExcerpt(f"'{control_name}' changes nothing that this excerpt shows; {fix}")
    name = control.name if control else ""
    [opening] = engine.call("figure", "cutAll", [whole], cut, name)
    definition = replace(
        sim, controls=[control] if control else [], presets={}, precompute=()
    ).to_json()
    if sim.main and name == sim.main.name:  # exactly the stops of the frames that it may share
        definition["controls"][0]["stops"] = sim.main.grid()
    unframed = [pair for pair in others if not _is_shared(sim, state, name, pair[0])]
    fixed = {other: plain(value) for other, value in state.items() if other != name}
    return {
        "definition": definition,
        "excerpt": {"fixed": fixed, "cut": cut},
        "sharesFrames": len(unframed) < len(others),
        "named": [named_along(name, unframed, book)] if unframed else [],
        **drawn_opening(definition, opening, book, cut["point"], PHONE_WIDTH),
    }


def drawn_opening(
    definition: dict[str, Any], opening: ViewData, book: Book, point: str, width: int
) -> dict[str, str]:
    """The first view of a figure with one control, as `DRAWN` in figure.py lists its parts."""
    templates = templates_of([opening], book)
    return {
        "opening": pack_frames([opening], templates),
        "description": opening["description"],
        "controls": engine.call("figure", "controls", definition, opening),
        "panels": engine.call("figure", "excerpt", opening, templates, point, width),
    }


def _cut_for(view: ViewData, names: Sequence[str], book: Book) -> dict[str, Any]:
    cut: dict[str, Any] = engine.call("figure", "cutFor", view, templates_of([view], book), names)
    if unknown := cut.get("unknown"):
        fix = suggest(unknown, _names_in(view))
        raise BadExcerpt(f"nothing in this state is called '{unknown}'; {fix}")
    if len(cut["panels"]) > MOST_PANELS:
        raise BadExcerpt(f"an excerpt shows {MOST_PANELS} panels at most; make two of this one")
    return cut


def _names_in(view: ViewData) -> set[str]:
    names = set()
    for panel in view["panels"]:
        names |= {
            panel["title"],
            panel["kind"].lower(),
            *panel.get("names", ()),
            *(str(row[0]) for row in panel.get("rows", ())),
        }
        for mark in panel.get("marks", ()):
            names |= {mark["key"] or mark["label"] or mark.get("text", ""), *mark.get("names", ())}
    return names - {""}


def _candidates(sim: Sim, changes: Changes, wanted: str) -> Iterator[Control]:
    """The author's choice, or else those that the state sets, last first, and then the rest."""
    if wanted:
        if wanted not in (known := [each.name for each in sim.controls]):
            raise BadExcerpt(f"this sim has no control '{wanted}'; {suggest(wanted, known)}")
        if _needs_a_file(sim.control(wanted)):
            raise BadExcerpt(f"'{wanted}' depends on a reader's file; name another control")
        yield sim.control(wanted)
        return
    main = [sim.main.name] if sim.main else []
    names = dict.fromkeys([*reversed([*changes]), *main, *(each.name for each in sim.controls)])
    yield from (control for control in map(sim.control, names) if not _needs_a_file(control))


def _needs_a_file(control: Control) -> bool:
    is_open = isinstance(control, Menu | MultiSelect) and not control.options
    return is_open or isinstance(control, Upload)


def _starting_at(sim: Sim, control: Control, value: Any) -> Control:
    if isinstance(control, Menu):
        return replace(control, default=value, steps=False)
    if not isinstance(control, Slider):
        return replace(control, default=value)
    stops = control.grid()
    if control is not sim.main and len(stops) > MOST_STOPS:
        stride = -(-(len(stops) - 1) // (MOST_STOPS - 1))
        stops = stops[::stride]
    return replace(control, default=value, stops=stops)


def values_of(sim: Sim, control: Control, state: Changes, view: ViewData) -> list[Any]:
    """Those that the control offers, besides the one that it starts at."""
    values = choices_of(control)
    if isinstance(control, Slider):
        presses = [press for press in presses_in(sim, view) if [*press] == [control.name]]
        values = sorted({*control.grid(), *(press[control.name] for press in presses)})
    elif isinstance(control, NewSample):
        values = [control.default + k + 1 for k in range(NEW_SAMPLES)]
    elif isinstance(control, MultiSelect):
        ticked = set(state[control.name])
        values = [control.check(ticked ^ {option}) for option in control.options]
    return [value for value in values if value != control.default]


def is_moved_by(control: Control, first: ViewData, others: list[ViewData]) -> bool:
    if isinstance(control, Draggable):
        return any(mark.get("point") for each in first["panels"] for mark in each.get("marks", ()))
    return any(other["panels"] != first["panels"] for other in others)


def _is_shared(sim: Sim, state: Changes, name: str, value: Any) -> bool:
    return bool(sim.main and sim.main.name == name) and is_framed(sim, {**state, name: value})


def named_along(name: str, views: list[tuple[Any, ViewData]], book: Book) -> tuple[list[Any], str]:
    drawn = [view for _, view in views]
    states = [{name: plain(value)} for value, _ in views]
    return states, pack_frames(drawn, templates_of(drawn, book))
