"""Runs the book's own JavaScript (KaTeX, the chart renderer) at build time, without Node."""

import atexit
import json
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from site_builder.core.catalogue import Catalogue
from site_builder.core.resources import DIST
from site_builder.core.strings import active, strings_for

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

_FLAGS = (
    "--single-threaded",  # mini-racer's own
    # In KB, just under that of a worker in Chromium, which is the smallest of the browsers'. So
    # recursion that is too deep there is too deep here.
    "--stack-size=480",
    "--wasm-sync-tier-up",  # with one thread, busy code would otherwise never be optimized
    "--no-wasm-inlining",  # it takes longer than it saves, in runs as short as a cell's
)

_contexts: dict[str, Future["MiniRacer"]] = {}
_languages: dict[str, Catalogue] = {}  # the one that each context was last given


def call(bundle: str, function: str, *json_args: object) -> Any:
    """Call a function exported by assets/src/engine/BUNDLE.ts."""
    from py_mini_racer import JSEvalException

    arguments = json.dumps(json.dumps(json_args))
    script = f"JSON.stringify(engine.{function}(...JSON.parse({arguments})) ?? null)"
    if _languages.get(bundle) is not active():
        _context(bundle).eval(strings_for(_source(bundle)))
        _languages[bundle] = active()
    try:
        return json.loads(str(_context(bundle).eval(script)))
    except JSEvalException as error:
        # The rest of its text is a line of the minified bundle, many screens long.
        raise RuntimeError(str(error).partition("\n")[0]) from error


def warm_up(bundle: str) -> None:
    """Load a bundle beside Python, which has work of its own to do before the first call."""
    if bundle not in _contexts:
        _contexts[bundle] = _loading(bundle)


def apart(bundle: str) -> "MiniRacer":
    """The bundle in a context of its own, which the caller must close."""
    return _loading(bundle).result()


@atexit.register
def _close_all() -> None:
    """A context that outlives the modules around it ends the program with a traceback."""
    while _contexts:
        _contexts.popitem()[1].result().close()


def _context(bundle: str) -> "MiniRacer":
    warm_up(bundle)
    return _contexts[bundle].result()


def _loading(bundle: str) -> Future["MiniRacer"]:
    from py_mini_racer import init_mini_racer

    # V8 guards its memory with keys that only the thread that starts it, and that thread's
    # later children, hold. Any other thread crashes the process.
    init_mini_racer(flags=_FLAGS, ignore_duplicate_init=True)
    return ThreadPoolExecutor(1).submit(_load, bundle)


def _load(bundle: str) -> "MiniRacer":
    from py_mini_racer import MiniRacer

    context = MiniRacer()
    context.eval(_source(bundle))
    return context


def _source(bundle: str) -> str:
    return (DIST / "engine" / f"{bundle}.js").read_text(encoding="utf-8")
