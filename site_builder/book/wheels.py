"""The book's own packages, in wheels/: checked as a set, and importable during the build."""

import contextlib
import importlib
import importlib.util
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from packaging.utils import canonicalize_name

from site_builder.book.wheel import Unusable, Wheel, numpy_version, read_wheel
from site_builder.core.cache import Cache, digest
from site_builder.core.distribution import LOCK_FILE, Locked, parse_lock
from site_builder.core.problems import Problems

FOLDER = "wheels"
_RESERVED = {"data", "lib", "sims", "pycore"}


def load_wheels(root: Path, problems: Problems) -> dict[str, Wheel]:
    """By name. One that cannot be used is reported and left out."""
    locked = {each["file_name"]: each for each in _locked_in(root, problems)}
    wheels: dict[str, Wheel] = {}
    for path in sorted((root / FOLDER).glob("[!.]*")):
        try:
            if path.suffix.lower() == ".whl" or path.name in locked:
                wheel = read_wheel(path, locked.get(path.name))
                _check_fits(wheel, wheels)
                wheels[wheel.name] = wheel
            elif path.name.lower().endswith((".tar.gz", ".zip", ".egg")):
                raise Unusable("is not a wheel; `shrinkage add NAME` fetches one")
        except Unusable as reason:
            problems.add(path, 1, f"{path.name} {reason}")
    return wheels


def _locked_in(root: Path, problems: Problems) -> list[Locked]:
    """What `shrinkage add` noted of the wheels that it took from Pyodide's distribution."""
    path = root / FOLDER / LOCK_FILE
    try:
        return list(parse_lock(path.read_bytes())["packages"].values()) if path.exists() else []
    except ValueError as error:
        problems.add(path, 1, f"this is damaged: {error}; restore it, or add its packages again")
        return []


def _check_fits(wheel: Wheel, others: Mapping[str, Wheel]) -> None:
    if wheel.name in others:
        raise Unusable(f"is the same package as {others[wheel.name].path.name}; keep one")
    if taken := wheel.modules & _RESERVED:
        raise Unusable(f"has a module '{min(taken)}', which is a name of the book's own")


def check_needs(wheels: Mapping[str, Wheel], problems: Problems) -> None:
    versions = {"numpy": numpy_version()} | {name: each.version for name, each in wheels.items()}
    for wheel in wheels.values():
        for need in wheel.requirements():
            found = versions.get(canonicalize_name(need.name))
            if found is None or not need.specifier.contains(found, prereleases=True):
                wanted = f"{need.name}{need.specifier}"
                has = f"has {found}" if found else "lacks it"
                fix = f'run: shrinkage add "{wanted}"'
                problems.add(
                    wheel.path, 1, f"{wheel.name} needs {wanted}, and the book {has}; {fix}"
                )


@contextlib.contextmanager
def importable(wheels: Mapping[str, Wheel], cache: Cache) -> Iterator[None]:
    """For sims, `python build` and loaders. For a compiled one they use this machine's package."""
    unpacked = f"wheels/{digest(*(wheel.data for wheel in wheels.values()))[:16]}"
    folder = str(cache.folder / unpacked)
    for wheel in wheels.values():
        # This machine's compiled packages go with its own versions of what they need.
        is_here = wheel.locked and all(map(importlib.util.find_spec, wheel.modules))
        for name, content in wheel.files().items() if wheel.is_pure and not is_here else ():
            cache.place(f"{unpacked}/{name}", content)
    sys.path.insert(0, folder)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path[:] = [each for each in sys.path if each != folder]
        # Only the pure ones: compiled modules cannot be loaded twice.
        for name, module in list(sys.modules.items()) if wheels else ():
            if _is_in(module, folder):
                del sys.modules[name]


def _is_in(module: object, folder: str) -> bool:
    # Not by attribute, which would set off a lazy module.
    names = getattr(module, "__dict__", {})
    # The text of a namespace package's path names its folders.
    return Path(folder).name in f"{names.get('__file__')}{names.get('__path__')!r}"
