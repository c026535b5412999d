"""Zip archives whose bytes depend on their files alone."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

_UNIX = 3
_READABLE_FILE = 0o100644 << 16


def pack(files: Mapping[str, bytes], level: int = 6, onto: bytes | memoryview = b"") -> bytes:
    """A zip of the files, after any that the zip `onto` holds."""
    packed = io.BytesIO(onto)
    with zipfile.ZipFile(packed, "a") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = _UNIX, _READABLE_FILE
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED if level else 0, level)
    return packed.getvalue()


def unpack(file: Path | io.BytesIO) -> dict[str, bytes]:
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
