"""Cells that share names. A cell always starts from what those above it leave, however often it
is run, so that its output depends on the code alone.
"""

import contextlib
import io
from _blake2 import blake2b  # the public modules are slow to import
from _pickle import Pickler
from collections.abc import Sequence
from dataclasses import dataclass
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from pycore.browser.cells import Outcome, run_in
from pycore.browser.settings import Settings


class _Fingerprint(NamedTuple):
    digest: str
    is_whole: bool  # False if a value, such as a generator, could not be read


@dataclass(frozen=True)
class _Checkpoint:
    """What a cell left. Values are not copied, so a later cell may change them in place."""

    code: str
    names: dict[str, Any]
    fingerprint: _Fingerprint
    settings: Settings


class Series:
    """Its methods take the code of each cell, from the first down to the one that is wanted."""

    def __init__(self) -> None:
        # One module throughout, since the cells' functions hold on to its names.
        self._main = ModuleType("__main__")
        self._start = dict(vars(self._main))
        self._checkpoints: list[_Checkpoint] = []
        self._untouched: _Checkpoint | None = None

    def first_due(self, cells: Sequence[str]) -> int:
        """The index of the first cell that has to run, for the last one to start rightly."""
        usable = 0
        for checkpoint, code in zip(self._checkpoints, cells[:-1], strict=False):
            if checkpoint.code != code:
                break
            usable += 1
        while usable and not self._is_intact(self._checkpoints[usable - 1]):
            usable -= 1
        return usable

    def run(self, cells: Sequence[str]) -> Outcome:
        """Run the last cell, and before it, unheard, any that are due.

        The outcome's `leaves` is a digest of the values that the cells below will start from.
        """
        del self._checkpoints[self.first_due(cells) :]
        with contextlib.redirect_stdout(io.StringIO()):
            for code in cells[len(self._checkpoints) : -1]:
                self._run_next(code)
        return self._run_next(cells[-1])

    def _run_next(self, code: str) -> Outcome:
        names, before = vars(self._main), self._checkpoints[-1] if self._checkpoints else None
        names.clear()
        names.update(before.names if before else self._start)
        context = (before.settings if before else Settings()).restore()
        self._untouched = None
        outcome = context.run(run_in, self._main, len(self._checkpoints) + 1, code)
        fingerprint = _fingerprint(names)
        self._untouched = _Checkpoint(code, dict(names), fingerprint, Settings.left_in(context))
        self._checkpoints.append(self._untouched)
        return outcome | {"leaves": fingerprint.digest}

    def _is_intact(self, checkpoint: _Checkpoint) -> bool:
        if checkpoint is self._untouched:
            return True
        was = checkpoint.fingerprint
        return was.is_whole and was == _fingerprint(checkpoint.names)


class _Describer(Pickler):
    """Writes nothing that differs between two runs that made the same values."""

    is_whole = True

    def reducer_override(self, value: Any) -> Any:
        if value is str:  # the descriptions below are made with it
            return NotImplemented
        if isinstance(value, ModuleType | FunctionType | type):
            return str, (value.__name__,), _carried_by(value)
        if type(value).__module__.startswith("matplotlib."):  # these hold their own addresses
            self.is_whole = False
            return str, (type(value).__name__,)
        return NotImplemented


def _carried_by(code: Any) -> list[object]:
    """The values that one of the cells' own functions or classes holds."""
    if getattr(code, "__module__", "") != "__main__":
        return []
    carried = [item for name, item in vars(code).items() if not name.startswith("__")]
    if isinstance(code, FunctionType):
        carried += [code.__defaults__, *(cell.cell_contents for cell in code.__closure__ or ())]
    return carried


def _fingerprint(names: dict[str, Any]) -> _Fingerprint:
    digest = blake2b(digest_size=8)
    describer = _Describer(SimpleNamespace(write=digest.update))
    for name, value in names.items():
        try:
            if not name.startswith("__"):
                describer.dump((name, value))
        except Exception:
            describer.is_whole = False
    return _Fingerprint(digest.hexdigest(), describer.is_whole)


_series: dict[str, Series] = {}


def first_due(name: str, cells: Sequence[str]) -> int:
    return _series.setdefault(name, Series()).first_due(cells)


def run(name: str, cells: Sequence[str]) -> Outcome:
    return _series.setdefault(name, Series()).run(cells)
