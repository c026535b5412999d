"""A chapter as rendered alone: HTML with slots for whatever depends on the rest of the book."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# Unicode reserves these two characters for a program's own use.
SLOT = re.compile("\ufdd0(\\d+)\ufdd1")


def token(key: object) -> str:
    return f"\ufdd0{key}\ufdd1"


class Slot(NamedTuple):
    """A gap in the HTML. Its text and details may hold further slots."""

    kind: str
    line: int
    text: str
    details: tuple[str, ...] = ()


class Heading(NamedTuple):
    level: int
    anchor: str
    number: str
    html: str


class Label(NamedTuple):
    name: str
    number: str
    anchor: str
    line: int
    implied: bool = False  # an implied label may recur; its first use counts


class Exercise(NamedTuple):
    name: str
    number: str
    line: int
    title: str
    solution: str  # none if it is withheld
    sets: list[list[dict[str, Any]]]  # for each set of numbers, each part as an `Asked`


class Term(NamedTuple):
    """A row of a glossary."""

    names: list[str]
    other_names: list[str]
    anchor: str
    link: str  # the attributes of the link to where it is explained, if it has one


class Cell(NamedTuple):
    kind: str  # "markdown" or "code"
    source: str


@dataclass
class Rendered:
    title: str = ""
    title_anchor: str = ""
    body: str = ""
    headings: list[Heading] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    exercises: list[Exercise] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    notebook: list[Cell] = field(default_factory=list)
    anchors: dict[str, str] = field(default_factory=dict)  # what a link may say -> the id meant
    slots: dict[str, Slot] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)  # what its code looked at -> fingerprint
    needed: list[str] = field(default_factory=list)  # the files that its cells need in the browser
    listed: list[str] = field(default_factory=list)  # those of which they need only the names
    private: "Rendered | None" = None  # the slots, labels and files of what is withheld

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"private": self.private and self.private.to_json()}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Rendered":
        rows = {
            "headings": Heading,
            "labels": Label,
            "exercises": Exercise,
            "notebook": Cell,
            "terms": Term,
        }
        typed: dict[str, Any] = {
            name: [kind(*row) for row in data[name]] for name, kind in rows.items()
        }
        typed["slots"] = {key: Slot(*row) for key, row in data["slots"].items()}
        typed["private"] = data["private"] and Rendered.from_json(data["private"])
        return Rendered(**data | typed)


def map_text(data: Any, change: Callable[[str], str]) -> Any:
    """JSON-able data with every string value changed."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {key: map_text(value, change) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [map_text(item, change) for item in data]
    return data
