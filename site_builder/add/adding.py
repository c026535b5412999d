"""Changes a book's wheels/, so that an interruption leaves no part of a file there."""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from packaging.utils import canonicalize_name

from site_builder.add.resolver import Resolver
from site_builder.add.source import Distribution
from site_builder.book.wheel import Wheel
from site_builder.book.wheels import FOLDER, load_wheels
from site_builder.core.distribution import LOCK_FILE, own_lock
from site_builder.core.problems import CannotProceed, Problems
from site_builder.core.resources import PACKAGED_BOOK
from site_builder.stage.steps import ensure_assets

_ASIDE = ".adding"


def add_packages(root: Path, asked: Sequence[str], distribution: str | None = None) -> list[Wheel]:
    """The wheels that are new. Unless every one can be had, nothing changes."""
    if root == PACKAGED_BOOK or not (root / "book.toml").is_file():
        raise CannotProceed("There is no book here; run this in its folder, or give --book.")
    ensure_assets()
    present = load_wheels(root, Problems())
    with tempfile.TemporaryDirectory() as scratch:
        resolver = Resolver(present, Distribution(distribution, Path(scratch)), Path(scratch))
        for text in asked:
            resolver.take(text)
    new = [each for name, each in resolver.chosen.items() if each is not present.get(name)]
    if new:
        _put_in(root / FOLDER, _lock_file(resolver.chosen, root), new)
    return new


def _lock_file(wheels: Mapping[str, Wheel], root: Path) -> dict[str, bytes]:
    """The entries of those that came from the distribution, if there are or were any."""
    packages = {name: each.locked for name, each in sorted(wheels.items()) if each.locked}
    if not packages and not (root / FOLDER / LOCK_FILE).exists():
        return {}
    lock = {"info": own_lock()["info"], "packages": packages}
    return {LOCK_FILE: json.dumps(lock, indent=1).encode() + b"\n"}


def _put_in(folder: Path, lock: Mapping[str, bytes], new: Sequence[Wheel]) -> None:
    """All is written aside first. Then the packages follow what they need, by renaming."""
    aside = folder / _ASIDE
    aside.mkdir(parents=True, exist_ok=True)
    try:
        for name, data in {**lock, **{wheel.path.name: wheel.data for wheel in new}}.items():
            (aside / name).write_bytes(data)
        for name in lock:
            (aside / name).replace(folder / name)
        for wheel in reversed(new):
            (aside / wheel.path.name).replace(folder / wheel.path.name)
            # Also one that could not be used, which is why another was asked for.
            for old in folder.glob(f"*{wheel.path.suffix}"):
                is_same_package = canonicalize_name(old.name.partition("-")[0]) == wheel.name
                if is_same_package and old.name != wheel.path.name:
                    old.unlink()
    finally:
        shutil.rmtree(aside)
