"""The runs of one chapter's cells and exercises, in a Python that no other chapter has touched.

Each run is cached under all that came before it, so that editing the prose starts no Python.
"""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from site_builder.book.context import Build
from site_builder.book.reader.python import Ran, ReaderPython
from site_builder.book.running.inputs import Inputs
from site_builder.book.running.modules import place_of
from site_builder.core.cache import digest

_Run = tuple[str, Mapping[str, object], int]  # a task, its arguments, and the line to blame


class Session:
    def __init__(self, build: Build, inputs: Inputs, chapter: Path) -> None:
        self._build = build
        self._inputs = inputs
        self._chapter = chapter
        self._python: ReaderPython | None = None
        self._earlier: list[_Run] = []
        self._done = 0  # how many of those `_python` has been through
        self._folders = {
            f"{folder.as_posix()}/"
            for name in build.code.files
            for folder in Path(name).parents[:-1]
        }
        inputs.add("wheels:")
        self._history = digest(inputs.seen["wheels:"], build.book.publish)

    def run(self, task: str, arguments: Mapping[str, object], line: int) -> Ran:
        """What the code looked at is noted among the chapter's inputs."""
        cache, around = self._build.cache, self._build.code.around
        key = [self._history, task, arguments]
        stored = cache.get("reader", key)
        if not (stored and around.still_stand(stored["inputs"])):
            ran = self._run_now((task, arguments, line))
            if ran.has_crashed:
                return ran
            inputs = {thing: around.fingerprint(thing) for thing in self._things_in(ran)}
            stored = cache.put("reader", key, {"ran": asdict(ran), "inputs": inputs})
        self._earlier.append((task, arguments, line))
        self._history = digest(key, stored["inputs"])
        self._inputs.seen |= stored["inputs"]
        ran = Ran(**stored["ran"])
        self._note_needs(ran)
        return ran

    def _run_now(self, run: _Run) -> Ran:
        if not (self._python and self._python.is_open):
            self._python = ReaderPython(self._build.code.files, self._build.code.wheels)
            self._done = 0
        for task, arguments, line in [*self._earlier[self._done :], run]:
            ran = self._python.run(task, arguments, self._inputs.clock(self._chapter, line))
            if ran.has_crashed:
                break
        self._done = len(self._earlier) + 1
        return ran

    def _things_in(self, ran: Ran) -> Iterator[str]:
        for kind, name in ran.looks:
            if kind == "module":
                if place := place_of(name):
                    yield f"path:{place}"
            elif not name.startswith(("/", "..")) and "__pycache__" not in name:
                yield f"{kind}:{name}"

    def _note_needs(self, ran: Ran) -> None:
        """The page must have each file that was opened, and the name of each that was noticed."""
        files, folders = self._build.code.files, self._folders
        for kind, name in ran.looks:
            if kind == "file" and name in files:
                self._inputs.needed.add(name)
            elif kind == "path":
                self._inputs.listed |= {
                    each for each in (name, f"{name}/") if each in files or each in folders
                }
            elif kind == "folder":
                self._inputs.listed |= {
                    each for each in (*files, *folders) if _folder_of(each) == name
                }


def _folder_of(name: str) -> str:
    return posixpath.dirname(name.removesuffix("/")) or "."
