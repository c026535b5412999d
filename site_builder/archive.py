"""Zip archives whose bytes depend on their files alone."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path


def pack(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # or it would name the system that builds
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(file: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def python_sources(folder: Path, prefix: str = "") -> dict[str, bytes]:
    """The Python files under a folder, by their names in an archive."""
    return {
        prefix + file.relative_to(folder).as_posix(): file.read_bytes()
        for file in sorted(folder.rglob("*.py"))
    }


def module_name(path: str) -> str:
    """The module that a Python file's name in an archive stands for."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
