"""What the readers' Python is made from, alike for the page and for the builder's engine."""

import functools
import json
import lzma
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pycore
from pycore.browser.files import LISTING, STRINGS
from pycore.browser.packages import CATALOGUE
from site_builder.core.archive import pack, python_sources, unpack
from site_builder.core.resources import DIST

if TYPE_CHECKING:
    from site_builder.book.wheel import Wheel

Catalogue = dict[str, dict[str, Any]]

STAGED_PYCORE = DIST / "pycore-bytecode.zip"


def catalogue_of(wheels: Mapping[str, "Wheel"]) -> Catalogue:
    """The packages that an import can fetch. A book's own NumPy takes the place of ours."""
    catalogue: Catalogue = {"numpy": {"title": "NumPy", "modules": ["numpy"], "needs": []}}
    for name, wheel in wheels.items():
        catalogue[name] = {
            "title": name,
            "modules": sorted(wheel.modules),
            "needs": wheel.loads_with(wheels),
            "wheel": {"file": wheel.path.name, "target": wheel.target},
        }
    return catalogue


def book_archive(
    files: Mapping[str, bytes],
    listed: Iterable[str],
    paths: Mapping[str, Path],
    offered: Catalogue,
    strings: Mapping[str, str],
) -> bytes:
    """For `pycore.browser.files.open_book`. Of the `listed`, it has only the names and sizes."""
    names = {
        name: 0 if name.endswith("/") else paths[name].stat().st_size
        for name in sorted(set(listed) - files.keys())
    }
    listing = {"files": sorted(files), "names": names}
    data = {LISTING: listing, CATALOGUE: offered, STRINGS: strings}
    return pack({**files, **{name: json.dumps(each).encode() for name, each in data.items()}})


@functools.cache
def edited_pycore() -> bytes | None:
    """In a checkout, pycore may have changed since it was compiled. This is it as it stands."""
    sources, staged = python_sources(Path(pycore.__path__[0]), "pycore/"), unpack(STAGED_PYCORE)
    if {name: data for name, data in staged.items() if name.endswith(".py")} == sources:
        return None
    current = [f"{name}c" for name, source in sources.items() if staged.get(name) == source]
    return pack(sources | {name: staged[name] for name in current})


def staged_file(name: str) -> bytes:
    """One of the files that the package stage packed as xz, by its name for pages."""
    return _unpacked(json.loads((DIST / "manifest.json").read_bytes())[name])


@functools.cache
def _unpacked(path: str) -> bytes:
    return lzma.decompress((DIST / "web" / path).read_bytes())
