"""What a sim returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from pycore.sim.controls import Menu, MultiSelect
from pycore.sim.panels import Note, Panel, Sentence
from pycore.sim.plain import plain


@dataclass(frozen=True)
class Export:
    """Text to copy or download, which is made only when the reader asks for it."""

    label: str
    filename: str
    text: Callable[[], str]


@dataclass(frozen=True)
class View:
    """Panels, and what goes with them.

    `description` is for those who cannot see the panels; by default it is their sentences.
    `landmarks` are {slider: {label: value}}. `idle` names controls that have no effect just now.
    `shortcuts` are {label: {control: value}}: buttons beside the presets, which leave the other
    controls as they are. `controls` give open menus their options. `featured` controls stand
    outside the fold, and `hidden` ones are not drawn. `imports` are modules that the next
    view will need, to be fetched while the reader studies this one. `facts` are raw results, for
    the book to quote.
    """

    panels: Sequence[Panel]
    _: KW_ONLY
    description: str = ""
    landmarks: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    shortcuts: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    idle: Sequence[str] = ()
    featured: Sequence[str] = ()
    hidden: Sequence[str] = ()
    controls: Sequence[Menu | MultiSelect] = ()
    imports: Sequence[str] = ()
    exports: Sequence[Export] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        said = (panel.text for panel in self.panels if isinstance(panel, Sentence | Note))
        return {
            "panels": plain(self.panels),
            "description": self.description or " ".join(said),
            "landmarks": plain(self.landmarks),
            "shortcuts": plain(self.shortcuts),
            "idle": list(self.idle),
            "featured": list(self.featured),
            "hidden": list(self.hidden),
            "controls": plain(self.controls),
            "imports": list(self.imports),
            "exports": [{"label": e.label, "filename": e.filename} for e in self.exports],
        }


shown: list[View] = []


def show(*panels: Panel) -> None:
    """Draw panels under a code cell."""
    shown.append(View(panels))
