"""Runs students' code in the readers' Python, which has no network and none of this machine."""

import ast
import contextlib
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from site_builder.book.context import Build
from site_builder.book.reader.python import ReaderPython
from site_builder.book.running.modules import PACKAGES
from site_builder.book.workers import run_jobs
from site_builder.chapters.exercises.asked import Program
from site_builder.core.cache import digest
from site_builder.core.site import sha256_of
from site_builder.core.strings import say, say_in_english

_LONGEST_FAULT = 300
_IMPORTING_SECONDS = 120
# Once a test has used up the program's time, each later one gets this share of it again.
_LATER_SHARE = 0.1
# Code that waits uses no processor time, and must end too. So may code on a very busy machine.
_WALL_CLOCK_ALLOWANCE = 20
_NUMPY = "import numpy, numpy.fft, numpy.linalg, numpy.random, numpy.testing"


@dataclass(frozen=True)
class Trial:
    code: str
    tests: str
    own_builtins: tuple[str, ...]
    imports: str  # done beforehand, and not timed
    files: tuple[str, ...]
    seconds: float


@dataclass(frozen=True)
class Outcome:
    failures: Sequence[str] = ()  # for each test, why it failed, or nothing
    error: str = ""  # why the program did not run to its end, for the lecturer
    error_for_student: str = ""
    is_certain: bool = True
    exceeded: float | None = None  # the time limit, if a test ran past it


class _OutOfTime(Exception):
    pass


class _NeverRan(Exception):
    pass


_ready: dict[tuple[object, ...], ReaderPython] = {}  # in each process, the one that was last used


def trial_of(
    build: Build, code: str, program: Program, files: Collection[str], seconds: float
) -> Trial:
    """What is imported first depends on this program and its question, and on no one else's."""
    packaged = {"pycore"}.union(*(wheel.modules for wheel in build.code.wheels.values()))
    expected = {*_imports_in(program.tests), *_imports_in(program.solution)}
    used = {name.partition(".")[0] for name in [*_imports_in(code), *expected]}
    modules = {name for name in expected if name.partition(".")[0] not in PACKAGES}
    imports = [_NUMPY] * bool(used & {"numpy", "pycore", *PACKAGES})
    imports += sorted(f"import {name}" for name in modules | (used & packaged))
    own_builtins = tuple(program.own_builtins)
    return Trial(
        code, program.tests, own_builtins, "\n".join(imports), tuple(sorted(files)), seconds
    )


def outcomes_of(build: Build, trials: Collection[Trial]) -> Mapping[Trial, Outcome]:
    """Each is kept as soon as it is known, so that an interrupted run takes up where it stopped."""
    files, wheels = build.code.files, build.code.around.fingerprint("wheels:")
    contents = {name: sha256_of(files[name]) for name in {n for one in trials for n in one.files}}
    keys = {one: digest(asdict(one), [contents[n] for n in one.files], wheels) for one in trials}
    known = {one: kept for one in keys if (kept := build.cache.get("marked", [keys[one]]))}
    due = sorted(keys.keys() - known.keys(), key=lambda one: (one.imports, keys[one]))
    results = run_jobs(build, _marked, [(one, keys[one]) for one in due], "Programs")
    outcomes = {one: outcome for one, (outcome, _) in zip(due, results, strict=True)}
    return outcomes | {one: Outcome(**kept) for one, kept in known.items()}


def _marked(build: Build, job: tuple[Trial, str]) -> Outcome:
    trial, key = job
    outcome = _run(build, trial)
    if outcome.is_certain:
        build.cache.put("marked", [key], asdict(outcome))
    return outcome


def _run(build: Build, trial: Trial) -> Outcome:
    arguments = {"code": trial.code, "tests": trial.tests, "own_builtins": trial.own_builtins}
    try:
        python = _fresh_python(build, trial)
        chances = len(ast.parse(trial.tests).body) + trial.tests.count("def test")
        ran = python.run(
            "cells:run_handed_in", arguments, lambda: _limit(python, trial.seconds, chances)
        )
    except _OutOfTime:
        return _stopped("program.too_long", seconds=trial.seconds)
    except _NeverRan:
        return replace(_stopped("program.never_ran"), is_certain=False)
    outcome, failures = Outcome(), ran.outcome["failures"]
    if error := ran.outcome["error"]:
        cause = next((line for line in error.splitlines() if not line.startswith(" ")), error)
        outcome = (
            _stopped("program.too_long", seconds=trial.seconds)
            if _was_interrupted(cause)
            else _stopped("program.stopped", error=cause[-_LONGEST_FAULT:])
        )
    too_long = say("program.too_long", seconds=trial.seconds)
    return replace(
        outcome,
        failures=[
            too_long if _was_interrupted(each) else each[-_LONGEST_FAULT:] for each in failures
        ],
        exceeded=trial.seconds if any(map(_was_interrupted, failures)) else None,
    )


def _stopped(key: str, **values: object) -> Outcome:
    return Outcome(error=say_in_english(key, **values), error_for_student=say(key, **values))


def _was_interrupted(fault: str) -> bool:
    return fault.rstrip().rpartition("\n")[2] == "KeyboardInterrupt"


def _fresh_python(build: Build, trial: Trial) -> ReaderPython:
    """As it was before any student's code had run in it."""
    kind = (build.code, trial.imports, trial.files)
    if (python := _ready.get(kind)) and python.rewind() and _is_sound(python):
        return python
    files = {name: build.code.files[name] for name in trial.files}
    fresh = ReaderPython(files, build.code.wheels, for_marking=True)
    # Importing scikit-learn takes many seconds, and is no work of the program's.
    fresh.run(
        "cells:run_cell", {"code": trial.imports}, lambda: _limit(fresh, _IMPORTING_SECONDS, 0)
    )
    if not fresh.is_open:
        raise _NeverRan
    fresh.run("cells:run_cell", {"code": "1 / 0"}, contextlib.nullcontext)  # explaining loads more
    fresh.keep()
    fresh.rewind()
    _ready.clear()
    _ready[kind] = fresh
    return fresh


def _is_sound(python: ReaderPython) -> bool:
    ran = python.run("cells:run_cell", {"code": "print(1)"}, lambda: _limit(python, 5, 0))
    return ran.printed == "1\n" and python.rewind()


def _imports_in(source: str) -> Iterator[str]:
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module


@contextlib.contextmanager
def _limit(python: ReaderPython, seconds: float, chances: int) -> Iterator[Callable[[], None]]:
    """By the processor's time, so that a busy machine fails no program."""

    def used() -> float:
        # This thread only waits for the engine's.
        return time.process_time() - time.thread_time()

    last_used, last_moment = used() + seconds, time.monotonic() + _WALL_CLOCK_ALLOWANCE * seconds

    def check() -> None:
        nonlocal last_used, chances
        if time.monotonic() > last_moment:
            raise _NeverRan
        if used() > last_used:
            if not chances:
                raise _OutOfTime
            python.interrupt()
            last_used, chances = used() + _LATER_SHARE * seconds, chances - 1

    yield check
