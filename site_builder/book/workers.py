"""Spreads a step's jobs over the machine's cores, once it is clear that they will take a while."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from site_builder.book.code import BookCode
from site_builder.book.context import Build
from site_builder.book.running.author import Author
from site_builder.book.running.watchdog import Stopped
from site_builder.book.settings import Book
from site_builder.core.cache import Cache
from site_builder.core.problems import BuildFailed, Problem, Problems
from site_builder.core.progress import Progress
from site_builder.core.site import Site
from site_builder.core.strings import activate

if TYPE_CHECKING:
    from multiprocessing import Queue

Item = TypeVar("Item")
Result = TypeVar("Result")
Job = Callable[[Build, Item], Result]

# A worker takes about a second to start, so there must be this much left for it to share.
WORTH_SECONDS = 3.0
_WORTH_JOBS = 3
_MANY_JOBS = 10
_MOST_WORKERS = 15

_own_build: list[Build] = []  # in a worker


def run_jobs(
    build: Build, job: Job[Item, Result], items: Sequence[Item], label: str
) -> list[tuple[Result, list[Problem]]]:
    """Each item's result and mistakes. A job may change nothing in `build` but its problems."""
    done = dict(build.progress.track(_results(build, job, items), label, len(items)))
    return [done[index] for index in range(len(items))]


def lightest_last(items: Sequence[Item], weight: Callable[[Item], int]) -> list[Item]:
    """Jobs are taken from both ends. So with the lightest in the middle, no core waits for long."""
    ranked = sorted(items, key=weight, reverse=True)
    return [*ranked[::2], *reversed(ranked[1::2])]


def _results(
    build: Build, job: Job[Item, Result], items: Sequence[Item]
) -> Iterator[tuple[int, tuple[Result, list[Problem]]]]:
    started = time.monotonic()
    for index, item in enumerate(items):
        left, taken = len(items) - index, time.monotonic() - started
        # The first job also loads what all of them need, so it says little of the others.
        is_long = index > 1 and taken > WORTH_SECONDS / 5 and taken / index * left > WORTH_SECONDS
        # A build that has been long so far is likely to stay so.
        is_long |= started - build.code.started > WORTH_SECONDS and left >= _MANY_JOBS
        if (is_long or taken > WORTH_SECONDS) and left >= _WORTH_JOBS and _cores() > 1:
            yield from _shared(build, job, dict(enumerate(items[index:], index)))
            return
        yield index, _tried(build, job, item)


def _shared(
    build: Build, job: Job[Item, Result], items: dict[int, Item]
) -> Iterator[tuple[int, tuple[Result, list[Problem]]]]:
    """The workers start from the last job, and this process from the first."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait

    count = min(_cores() - 1, len(items) - 1, _MOST_WORKERS)
    # Not forked: the JavaScript engine's threads would not come along.
    context = multiprocessing.get_context("spawn")
    delays: Queue[Problem | None] = context.Queue()
    setting = (build.book, build.cache.folder, build.code.sims, delays)
    pool = ProcessPoolExecutor(count, context, _begin, setting)
    # That pool claims jobs before a worker is free for them, and this process would end up idle.
    feeders = ThreadPoolExecutor(count)

    def by_a_worker(item: Item) -> tuple[Result, list[Problem]]:
        return pool.submit(_in_worker, job, item).result()

    try:
        # Started from here, since an author's code may later change the folder and the path.
        for _ in range(count):
            pool.submit(int)
        futures = {at: feeders.submit(by_a_worker, items[at]) for at in reversed(items)}
        for index, item in items.items():
            if futures[index].cancel():
                yield index, _tried(build, job, item)
                continue
            while not wait([futures[index]], timeout=1).done:
                build.code.stop_if_outdated()
                while not delays.empty():
                    build.code.author.show_delay(delays.get())
            yield index, futures[index].result()
    finally:
        feeders.shutdown(wait=False, cancel_futures=True)
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in multiprocessing.active_children():
            worker.kill()


def _tried(build: Build, job: Job[Item, Result], item: Item) -> tuple[Result, list[Problem]]:
    problems = Problems()
    return job(replace(build, problems=problems), item), list(problems)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _begin(book: Book, cache_folder: Path, sims: dict[str, Any], delays: "Queue[Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    activate(book.catalogue)
    cache = Cache(cache_folder, book.catalogue)
    code = BookCode(book, cache, Problems(), Author(show_delay=delays.put)).__enter__()
    code.sims = sims
    _own_build.append(Build(book, code, cache, Site(), Problems(), Progress(quiet=True)))


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _in_worker(job: Job[Item, Result], item: Item) -> tuple[Result, list[Problem]]:
    [build] = _own_build
    try:
        return _tried(build, job, item)
    except Stopped:
        raise BuildFailed(build.code.why_stopped()) from None
