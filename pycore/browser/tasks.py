"""Runs the page's requests a slice at a time, so that newer input can replace older.

A task is a function named as "package.module:function". It takes keywords and returns data that
JSON can hold. Or it is a generator that yields the fraction done, and returns such data.
"""

import importlib
import json
import sys
import time
from collections.abc import Generator
from typing import Any

from pycore.browser import files, packages

SLICE_SECONDS = 0.03

_runs: dict[int, Generator[float, None, Any]] = {}


def begin(run: int, task: str, arguments: str) -> None:
    """Note a request, with its keywords as JSON. Nothing runs until `advance`."""
    _runs[run] = _steps(task, arguments)


def advance(run: int) -> str:
    """Work for one slice, and say in JSON how it ended: in progress, done, or short of that."""
    try:
        return json.dumps(_slice(run), allow_nan=False, separators=(",", ":"))
    except BaseException as error:  # a reader's sys.exit() must not end the worker
        drop(run)
        return json.dumps(_lack(error) or _failure(error))
    finally:
        sys.stdout.flush()


def drop(run: int) -> None:
    if run in _runs:
        _runs.pop(run).close()


def _steps(task: str, arguments: str) -> Generator[float, None, Any]:
    module, _, function = task.partition(":")
    result = getattr(importlib.import_module(module), function)(**json.loads(arguments))
    return (yield from result) if isinstance(result, Generator) else result


def _slice(run: int) -> dict[str, Any]:
    deadline = time.perf_counter() + SLICE_SECONDS
    try:
        fraction = next(_runs[run])
        while time.perf_counter() < deadline:
            fraction = next(_runs[run])
    except StopIteration as finished:
        drop(run)
        return {"type": "done", "value": finished.value}
    return {"type": "progress", "fraction": fraction}


def _lack(error: BaseException) -> dict[str, Any] | None:
    """What the page can download to get past the error, if anything."""
    missing = packages.missing_from(error)
    downloads = packages.downloads_for(missing)
    # The build cannot see imports that the standard library makes inside its own functions.
    is_standard = any(name.partition(".")[0] in sys.stdlib_module_names for name in missing)
    library = not files.has_library() and (is_standard or any("wheel" in x for x in downloads))
    if downloads or library:
        return {"type": "lacks", "packages": downloads, "library": library}
    return None


def _failure(error: BaseException) -> dict[str, Any]:
    import traceback  # slow to import, and most pages never need it

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    advice = packages.advice_on(error)
    return {
        "type": "error",
        "message": f"{type(error).__name__}: {error}" + (advice and f". {advice}"),
        "traceback": "".join(traceback.format_exception(type(error), error, frames)),
    }
