"""Runs a piece of the book's code, and notes what it depends on and what readers will need."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from site_builder.book.running.modules import PACKAGES, Modules, ModuleSwitch, place_of
from site_builder.book.running.observing import observing, unheard
from site_builder.book.running.surroundings import Surroundings
from site_builder.book.running.watchdog import Watchdog

_IMPORT = re.compile(r"(?:^|[;:])[ \t>]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.M)
# Compiled code can open a file with no word to Python. So may any installed package but these.
_OPEN_THROUGH_PYTHON = {"numpy", "scipy", "sklearn", "matplotlib", "mpl_toolkits", "PIL"}
_OPEN_UNSEEN = {"sqlite3", "dbm", "shelve", "ctypes"}
_LEAVES_THE_BOOK = re.compile(
    r"""(?<!\.)\.\.[/\\"']|["':](?:~/|/\w|[A-Za-z]:[/\\])|////|__file__|\.home\(|\.parent|environ|getenv"""
)


class Inputs:
    """Those of one chapter, sim or loader."""

    def __init__(self, around: Surroundings, switch: ModuleSwitch, watchdog: Watchdog) -> None:
        self.seen: dict[str, str] = {}  # each thing that it looked at, with its fingerprint
        self.needed: set[str] = set()  # the files that the browser must have
        self.listed: set[str] = set()  # and those, with folders, that it must have the names of
        self._around = around
        self._switch = switch
        self._watchdog = watchdog
        self._written: set[str] = set()
        self._may_leave_the_book = False
        self._modules = Modules()

    @contextlib.contextmanager
    def running(self, file: Path, line: int) -> Iterator[set[str]]:
        """Work in the book's folder, against the clock. Gives the files read meanwhile."""
        opened: set[str] = set()
        self.add("wheels:")
        self._switch.use(self._modules)
        with (
            contextlib.chdir(self._around.book.root),
            self._in_one_folder(),
            observing(lambda kind, name: self._note(kind, name, opened)),
            self._watchdog.timing(file, line),
        ):
            yield opened

    def _in_one_folder(self) -> contextlib.AbstractContextManager[None]:
        if not self._around.book.source and not self._around.generated:
            return contextlib.nullcontext()
        from site_builder.book.running.merging import one_folder

        return one_folder(self._around)

    def clock(self, file: Path, line: int) -> Callable[[], contextlib.AbstractContextManager[None]]:
        """For code that runs in another Python, while this one waits."""
        return lambda: self._watchdog.timing(file, line)

    def add(self, thing: str) -> None:
        self.seen[thing] = self._around.fingerprint(thing)

    @unheard()
    def add_packages_of(self, code: str) -> None:
        """An installed package is imported once for all, so its use shows only in the source.

        Code that may open files unseen depends on all the book's data. If it shows any sign of
        reaching further, it is run at every build.
        """
        imported = {
            module.split()[0].partition(".")[0]
            for package, modules in _IMPORT.findall(code)
            for module in (package or modules).split(",")
            if module.strip()
        }
        for name in imported - {"", "pycore", *PACKAGES}:
            if is_installed := self._around.fingerprint(f"package:{name}"):
                self.add(f"package:{name}")
            if name in _OPEN_UNSEEN or (is_installed and name not in _OPEN_THROUGH_PYTHON):
                self.add("data:")
        self._may_leave_the_book |= bool(_LEAVES_THE_BOOK.search(code))
        if self._may_leave_the_book and "data:" in self.seen:
            self.add("unseen:compiled code")

    def _note(self, kind: str, target: str, opened: set[str]) -> None:
        if kind in ("variable", "unseen"):
            self.add(f"{kind}:{target}")
        elif kind == "module":
            if place := place_of(target):
                self.add(f"path:{place}")
        elif kind == "written":
            self._written.add(os.path.realpath(target))
        elif (name := self._around.name_of(target)) and os.path.realpath(
            target
        ) not in self._written:
            is_new = f"{kind}:{name}" not in self.seen
            self.add(f"{kind}:{name}")
            path = self._around.path_of(name)
            if kind == "file" and path.is_file():
                opened.add(name)
                if is_new and path.suffix == ".py":
                    self.add_packages_of(path.read_text("utf-8", "replace"))
