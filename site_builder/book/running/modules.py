"""Gives each sim, chapter and loader its own copy of the book's modules.

Whatever one of them remembers, another cannot then lean on. So each depends only on what it reads
itself, and comes out the same whichever others were taken from the cache.
"""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

PACKAGES = ("data", "lib", "sims")

Modules = dict[str, ModuleType]


def place_of(module: str) -> str | None:
    """Where the book would have a module of that name. It may be missing now, and come later."""
    return f"{module.replace('.', '/')}.py" if module.partition(".")[0] in PACKAGES else None


class ModuleSwitch:
    def __init__(self, is_the_books: Callable[[str], object]) -> None:
        self._is_the_books = is_the_books  # of a module's file
        self._foreign = {name for name in sys.modules if name.partition(".")[0] not in PACKAGES}
        self._outer = self._current = Modules()

    def use(self, modules: Modules) -> None:
        """Put away the book's modules as they stand, and bring out these."""
        if modules is self._current:
            return
        for name in sys.modules.keys() - self._foreign:
            # Not by attribute, which would set off a lazy module.
            file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
            is_source = isinstance(file, str) and file.endswith(".py") and self._is_the_books(file)
            if is_source or name.partition(".")[0] in PACKAGES:
                self._current[name] = sys.modules.pop(name)
            else:
                self._foreign.add(name)
        sys.modules.update(modules)
        self._current = modules
        if stages := sys.modules.get("pycore.sim.stages"):
            stages.shipped.clear()

    def restore(self) -> None:
        self.use(self._outer)


@contextlib.contextmanager
def merged_packages(roots: Sequence[Path]) -> Iterator[None]:
    """An edition's `lib` and its source's are one package, in which the edition's modules win."""
    finder = _MergedPackages(roots)
    sys.meta_path[:0] = [finder]
    try:
        yield
    finally:
        sys.meta_path[:] = [each for each in sys.meta_path if each is not finder]


class _MergedPackages(MetaPathFinder):
    def __init__(self, roots: Sequence[Path]) -> None:
        self._roots = roots

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.partition(".")[0] in PACKAGES else None
        if spec and spec.submodule_search_locations is not None and len(self._roots) > 1:
            spec.submodule_search_locations = [
                str(root.joinpath(*name.split("."))) for root in self._roots
            ]
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _CompilingOnce(name, spec.loader.path)
        return spec


class _CompilingOnce(SourceFileLoader):
    """Every job imports its modules afresh, and no bytecode is written among a book's sources."""

    @staticmethod
    @functools.lru_cache(maxsize=1024)
    def source_to_code(data: bytes, path: str, *_: object) -> CodeType:  # type: ignore[override]
        return compile(data, path, "exec", dont_inherit=True)
