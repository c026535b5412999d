"""What a page asks of a sim that runs in the browser.

`source` is given only when the reader has edited the sim.
"""

import json
import linecache
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from pycore.sim.controls import Upload, Uploaded
from pycore.sim.definition import Sim, State, load_sim
from pycore.sim.stages import shipped
from pycore.sim.view import View
from pycore.work import Work

_uploads: dict[tuple[str, str], Uploaded] = {}


@cache
def _published(name: str) -> Sim:
    path = Path("sims", f"{name}.py")
    shipped.update(json.loads(path.with_suffix(".stages.json").read_bytes()))
    return load_sim(path.read_text(encoding="utf-8-sig"), str(path))


@lru_cache(1)
def _edited(name: str, source: str) -> Sim:
    filename = f"{name}.py"
    # Lets a traceback quote the reader's own lines.
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    return load_sim(source, filename)


def _view(name: str, state: State, source: str | None) -> Work[View]:
    sim = _published(name) if source is None else _edited(name, source)
    files = {
        control.name: _uploads[name, control.name]
        for control in sim.controls
        if isinstance(control, Upload) and state[control.name]
    }
    return sim.run({**state, **files})


def keep_upload(name: str, control: str, text: str, filename: str, encoding: str) -> None:
    """Hold a file's text, so that it crosses to the worker once and not with every request."""
    _uploads[name, control] = file = Uploaded(text)
    file.filename, file.encoding = filename, encoding


def load(modules: list[str]) -> None:
    for module in modules:
        import_module(module)


def describe(name: str, source: str) -> dict[str, Any]:
    return _edited(name, source).to_json()


def answer(name: str, state: State, source: str | None = None) -> Work[dict[str, Any]]:
    return (yield from _view(name, state, source)).to_json()


def export(name: str, state: State, label: str, source: str | None = None) -> Work[str]:
    view = yield from _view(name, state, source)
    return next(item for item in view.exports if item.label == label).text()
