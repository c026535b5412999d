"""The book's own Python and data: importable during the build, and published as pages need it."""

import contextlib
import fnmatch
import glob
import importlib
import io
import runpy
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from site_builder.book.running.author import ABSENT, Author
from site_builder.book.running.inputs import Inputs
from site_builder.book.running.modules import PACKAGES, ModuleSwitch, merged_packages
from site_builder.book.running.surroundings import Surroundings
from site_builder.book.running.watchdog import Stopped, Watchdog
from site_builder.book.settings import Book
from site_builder.core.cache import Cache, digest
from site_builder.core.failures import describe, line_in, places_of
from site_builder.core.problems import BuildFailed, CannotProceed, Problem, Problems
from site_builder.core.tree import files_under

if TYPE_CHECKING:
    from site_builder.book.wheel import Wheel

MOST_PUBLISHED_BYTES = 100_000_000


class BookCode:
    """While entered, `data`, `lib` and `sims` import from the book.

    `files` are those that the browser could be given, by their paths in the book.
    `published` names the ones that it will be, and `listed` those of which it gets only the names.
    """

    def __init__(
        self,
        book: Book,
        cache: Cache,
        problems: Problems,
        author: Author = ABSENT,
    ) -> None:
        self.started = time.monotonic()
        self.files: dict[str, Path] = {}
        self.published: set[str] = set()
        self.listed: set[str] = set()
        self.private: set[str] = set()  # those that withheld tests and solutions use
        # Each one's inputs and precomputed stages, or None if it has failed.
        self.sims: dict[str, dict[str, Any] | None] = {}
        self.wheels = _load_wheels(book, problems)
        wheels_digest = digest(
            *(part for each in self.wheels.values() for part in (each.data, each.locked))
        )
        self.around = Surroundings(book, cache.folder, wheels_digest)
        self.author = author
        self._book = book
        self._cache = cache
        self._problems = problems
        self._switch = ModuleSwitch(self.around.name_of)
        self._watchdog = Watchdog(book, author)
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as cleanup:
            cleanup.push(self._explain_stop)
            cleanup.callback(self._watchdog.close)
            cleanup.callback(_restore, list(sys.path), sys.dont_write_bytecode)
            if self.wheels:
                from site_builder.book.wheels import importable

                cleanup.enter_context(importable(self.wheels, self._cache))
            cleanup.callback(self._switch.restore)
            self._switch.use({})
            sys.path[:0] = map(str, self._book.roots)
            cleanup.enter_context(merged_packages(self._book.roots))
            sys.dont_write_bytecode = True
            importlib.invalidate_caches()
            self._collect()
            self._add_by_setting()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *failure: Any) -> None:
        self._cleanup.__exit__(*failure)

    def new_inputs(self) -> Inputs:
        return Inputs(self.around, self._switch, self._watchdog)

    def paths_read(self) -> list[Path]:
        things = (thing.partition(":") for thing in self.around.fingerprints)
        return [self.around.path_of(name) for kind, _, name in things if kind in ("file", "folder")]

    def check_readable(
        self, opened: Iterable[str], problems: Problems, file: Path, line: int
    ) -> None:
        """Report each file that a reader's code opened, and the browser cannot be given."""
        for name in sorted(set(opened) - self.files.keys()):
            fix = "move it into data/"
            if not name.startswith((".", "/")) and ":" not in name:
                fix += f', or put publish = ["{name}"] in book.toml'
            problems.add(file, line, f"this reads {name}, which readers will not have; {fix}")

    def for_the_browser(self) -> dict[str, bytes]:
        files = {name: self.files[name] for name in sorted(self.published & self.files.keys())}
        sizes = {path: path.stat().st_size for path in files.values()}
        if sum(sizes.values()) > MOST_PUBLISHED_BYTES:
            limit = f"readers' Python can be given {MOST_PUBLISHED_BYTES // 10**6} MB in all"
            fix = "cut this file down in a data loader"
            self._problems.add(max(sizes, key=sizes.__getitem__), 1, f"{limit}; {fix}")
            return {}
        stages = {
            f"sims/{name}.stages.json": sim["stages"].encode()
            for name, sim in self.sims.items()
            if sim and f"sims/{name}.py" in files
        }
        return {name: path.read_bytes() for name, path in files.items()} | stages

    def origin_of(self, error: BaseException) -> tuple[str, int] | None:
        """The innermost of the book's modules that it passed through, and the line there."""
        for file, line in reversed(places_of(error)):
            if (name := self.around.name_of(file)) and name.endswith(".py"):
                return name, line
        return None

    def describe(self, error: BaseException, reported_at: Path) -> str:
        """With the place where it arose, if that is in another file."""
        origin = self.origin_of(error)
        if not origin or self._book.find(origin[0]) == reported_at:
            return describe(error)
        return f"{describe(error)} (at {origin[0]}:{origin[1]})"

    def why_stopped(self) -> list[Problem]:
        return [*self._problems, *filter(None, [self._watchdog.verdict])]

    def stop_if_outdated(self) -> None:
        if self.author.has_edited():
            raise CannotProceed("The book was edited while its code was still running.")

    def _explain_stop(self, kind: object, *_: object) -> None:
        if kind is Stopped:
            raise BuildFailed(self.why_stopped()) from None

    def _collect(self) -> None:
        for root in reversed(self._book.roots):
            paths = (path for package in PACKAGES for path in files_under(root / package))
            found = {path.relative_to(root).as_posix(): path for path in paths}
            # An edition's own data file takes the place of its source's loader.
            replaced = {f"{name}.py" for name in found}
            self.files = {
                name: path for name, path in self.files.items() if name not in replaced
            } | found
        for loader in [name for name in self.files if _is_loader(name)]:
            if (text := self._load(self.files.pop(loader), loader)) is not None:
                name = loader.removesuffix(".py")
                # A folder for each content, so that builds that share the cache never disagree.
                folder = f"generated/{digest(name, text)[:16]}"
                self.files[name] = self._cache.place(f"{folder}/{name}", text.encode())
                self.around.add_generated(name, self.files[name])
                sys.path.insert(1, str(self._cache.folder / folder))

    def _load(self, path: Path, loader: str) -> str | None:
        stored = self._cache.get("data", [loader])
        if stored and self.around.still_stand(stored["inputs"]):
            return str(stored["text"])
        inputs = self.new_inputs()
        try:
            with inputs.running(path, 1), contextlib.redirect_stdout(io.StringIO()) as printed:
                runpy.run_path(str(path), run_name="__main__")
        except (Exception, SystemExit) as error:
            message = f"this data loader failed with {self.describe(error, path)}"
            self._problems.add(path, line_in(error, path), message)
            return None
        self._cache.put("data", [loader], {"text": printed.getvalue(), "inputs": inputs.seen})
        return printed.getvalue()

    def _add_by_setting(self) -> None:
        book = self._book
        for pattern in book.publish:
            is_inside = pattern and not Path(pattern).anchor and ".." not in Path(pattern).parts
            named = {
                path.relative_to(root).as_posix(): path
                for root in (reversed(book.roots) if is_inside else ())
                for name in glob.glob(pattern, root_dir=root, recursive=True)  # noqa: PTH207
                for path in _files_at(root / name)
            }
            self.files = {
                name: path for name, path in named.items() if not _is_loader(name)
            } | self.files
            names = {name.removesuffix(".py") if _is_loader(name) else name for name in named}
            names.update(fnmatch.filter(self.around.generated, pattern))
            self.published |= names
            if not names:
                fault = f"'{pattern}' names no file in the book; give its path from book.toml"
                self._problems.add(book.settings_file, book.line_of("publish"), fault)


def _load_wheels(book: Book, problems: Problems) -> dict[str, "Wheel"]:
    roots = [root for root in reversed(book.roots) if (root / "wheels").is_dir()]
    if not roots:  # what reads wheels takes a twentieth of a rebuild to load
        return {}
    from site_builder.book.wheels import check_needs, load_wheels

    wheels = {name: each for root in roots for name, each in load_wheels(root, problems).items()}
    check_needs(wheels, problems)
    return wheels


def _files_at(path: Path) -> Iterable[Path]:
    if "__pycache__" in path.parts:
        return []
    return files_under(path) if path.is_dir() else [path]


def _is_loader(name: str) -> bool:
    return name.startswith("data/") and name.endswith(".py") and len(Path(name).suffixes) > 1


def _restore(path: list[str], dont_write_bytecode: bool) -> None:
    sys.path[:] = path
    sys.dont_write_bytecode = dont_write_bytecode
