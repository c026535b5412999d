"""An author's mistakes, collected so that one run reports them all."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Problem:
    file: Path
    line: int
    message: str

    def __str__(self) -> str:
        here = Path.cwd()
        shown = self.file.relative_to(here) if self.file.is_relative_to(here) else self.file
        return f"{shown}:{self.line}: {self.message}"


class BuildFailed(Exception):
    """The book has mistakes. Its text lists them, one to a line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        # A fault in a module is often the cause of those in the chapters that use it.
        self.problems = sorted(set(problems), key=lambda each: (each.file.suffix != ".py", each))
        super().__init__("\n".join(map(str, self.problems)))

    def __reduce__(self) -> tuple[type, tuple[list[Problem]]]:
        return BuildFailed, (self.problems,)


class CannotProceed(Exception):
    """Something outside the book is in the way. Its text says what, and what to do."""


class Problems:
    def __init__(self) -> None:
        self._found: list[Problem] = []
        self._places: dict[Path, Sequence[tuple[int, int]]] = {}

    def relocate(self, notebook: Path, places: Sequence[tuple[int, int]]) -> None:
        """Its lines are from now on its Markdown's. `places` has each one's line and cell."""
        self._places[notebook] = places

    def add(self, file: Path, line: int, message: str) -> None:
        if places := self._places.get(file):
            line, cell = places[min(line, len(places)) - 1]
            message = f"in cell {cell}, {message}"
        self._found.append(Problem(file, line, message))

    def extend(self, others: Iterable[Problem]) -> None:
        for other in others:
            self.add(other.file, other.line, other.message)

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def raise_if_any(self) -> None:
        if self._found:
            raise BuildFailed(self._found)


def suggest(wrong: str, known: Iterable[str], otherwise: str = "") -> str:
    """The likely fix for a misspelt name: the nearest known one, or else a list of them."""
    names = {name.lower(): name for name in sorted(known)}
    if close := difflib.get_close_matches(wrong.lower(), names, n=1, cutoff=0.7):
        return f"did you mean '{names[close[0]]}'?"
    return otherwise or f"use one of: {', '.join(names.values())}"
