"""Folders on the disk."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path


def files_under(
    folder: Path, entering: Callable[[Path], bool] = lambda _: True, _above: tuple[Path, ...] = ()
) -> Iterator[Path]:
    """In order of name, through links too, but not hidden files or Python's own caches."""
    if not folder.is_dir() or (real := folder.resolve()) in _above or not entering(folder):
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if entry.is_dir():
            yield from files_under(Path(entry.path), entering, (*_above, real))
        elif entry.is_file():
            yield Path(entry.path)


def can_write(path: Path) -> bool:
    """To it, or if it does not exist yet, to the nearest folder above it that does."""
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
    return os.access(nearest, os.W_OK)


def write_whole(file: Path, data: bytes) -> None:
    """Whole or not at all, in a folder that is made if need be."""
    file.parent.mkdir(parents=True, exist_ok=True)
    aside = file.with_name(f".{file.name}.part")
    aside.write_bytes(data)
    aside.replace(file)
