"""One wheel, read and checked against the Python that runs in the browser."""

import functools
import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from email.parser import BytesHeaderParser
from pathlib import Path, PurePosixPath

from packaging import tags
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import Version

from pycore.browser.packages import installed_name
from site_builder.core.distribution import LOCK_FILE, Locked
from site_builder.core.pip import PLATFORMS, PYTHON_VERSION
from site_builder.core.resources import DIST

MOST_MEGABYTES = 70  # its twin script is a third larger, and GitHub takes no file over 100 MB
MOST_MEGABYTES_UNPACKED = 500

_PYTHON = ".".join(map(str, PYTHON_VERSION))
_BROWSER = {
    "implementation_name": "cpython",
    "implementation_version": _PYTHON,
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "0",
    "platform_system": "Emscripten",
    "python_full_version": _PYTHON,
    "python_version": _PYTHON.rpartition(".")[0],
    "sys_platform": "emscripten",
}
# How a library for Linux, macOS or Windows begins.
_NATIVE = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ")


class Unusable(Exception):
    """Its text says why, in words that follow the wheel's name."""


@dataclass(frozen=True)
class Wheel:
    """Or one of the zips in which Pyodide's distribution keeps a shared library."""

    path: Path
    name: str
    version: Version
    data: bytes
    places: dict[str, str]  # each file's name in site-packages -> that in the archive
    declared: list[Requirement]
    locked: Locked | None = None  # if it came from Pyodide's distribution

    @property
    def is_pure(self) -> bool:
        """Whether the build's own Python can import it too."""
        return not any(name.endswith(".so") for name in self.places)

    @property
    def target(self) -> str:
        """Where Pyodide installs it."""
        return self.locked["install_dir"] if self.locked else "site"

    @property
    def modules(self) -> set[str]:
        tops = {name.split("/")[0] for name in self.places if name.endswith((".py", ".pyc", ".so"))}
        tops = {top for top in tops if not top.endswith((".libs", ".dist-info"))}
        return {top.partition(".")[0] for top in tops} if self.target == "site" else set()

    def files(self) -> dict[str, bytes]:
        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            return {place: archive.read(entry) for place, entry in self.places.items()}

    def declared_for_browser(self, extras: Collection[str] = ()) -> list[Requirement]:
        """Those that apply in the browser, which pip would judge by this machine."""
        places = [_BROWSER | {"extra": extra} for extra in ("", *extras)]
        return [
            each
            for each in self.declared
            if not each.marker or any(map(each.marker.evaluate, places))
        ]

    def requirements(self, extras: Collection[str] = ()) -> list[Requirement]:
        """The distribution has been tested as a set, so its word counts over a wheel's own."""
        if self.locked:
            return [Requirement(name) for name in self.locked["depends"]]
        return self.declared_for_browser(extras)

    def loads_with(self, wheels: Mapping[str, "Wheel"]) -> list[str]:
        """A package tries its extras quietly, so those that the book has come too.

        But not the distribution's, or pandas would bring SciPy and Matplotlib.
        """
        extras = {canonicalize_name(each.name) for each in self.declared if not self.locked}
        extras = {name for name in extras if name in wheels and not wheels[name].locked}
        return sorted(extras | {canonicalize_name(each.name) for each in self.requirements()})


def numpy_version() -> Version:
    """That of the NumPy which every book has."""
    return Version(json.loads((DIST / "numpy.json").read_bytes())["version"])


def read_wheel(path: Path, locked: Locked | None = None) -> Wheel:
    if path.stat().st_size > MOST_MEGABYTES * 1e6:
        raise Unusable(f"is over the limit of {MOST_MEGABYTES} MB")
    data = path.read_bytes()
    if locked and hashlib.sha256(data).hexdigest() != locked["sha256"]:
        raise Unusable(f"is damaged, since its SHA-256 is not the one in {LOCK_FILE}")
    is_library = locked and path.suffix == ".zip"
    name, version = (locked["name"], Version("0")) if locked and is_library else _identify(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            places = _places_in(archive)
            declared = [] if is_library else _declared_in(archive, places)
            if not locked:  # the hash has vouched for it, and SciPy is slow to unpack
                _check_contents(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Unusable("is damaged, or is not a wheel; download it again") from None
    return Wheel(path, canonicalize_name(name), version, data, places, declared, locked)


def _identify(path: Path) -> tuple[str, Version]:
    try:
        name, version, _, its_tags = parse_wheel_filename(path.name)
    except InvalidWheelFilename:
        raise Unusable("is not named as a wheel is; give it back the name it came with") from None
    if its_tags.isdisjoint(_browser_tags()):
        built_for = "-".join(path.stem.split("-")[-3:])
        raise Unusable(
            f"is built for {built_for}, which Python in the browser cannot run; it takes wheels "
            f"for py3-none-any and {PLATFORMS[0]}, which `shrinkage add {name}` looks for"
        )
    return name, version


def _places_in(archive: zipfile.ZipFile) -> dict[str, str]:
    entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > MOST_MEGABYTES_UNPACKED * 1e6:
        raise Unusable(f"unpacks to more than the limit of {MOST_MEGABYTES_UNPACKED} MB")
    for name in archive.namelist():
        if name.startswith("/") or ".." in PurePosixPath(name).parts or {":", "\\"} & set(name):
            raise Unusable(f"has a file outside its own folder ({name})")
    return {place: name for name in archive.namelist() if (place := installed_name(name))}


def _declared_in(archive: zipfile.ZipFile, places: Mapping[str, str]) -> list[Requirement]:
    [metadata] = filter(_is_metadata, places)
    fields = BytesHeaderParser().parsebytes(archive.read(metadata))
    pythons = SpecifierSet(fields.get("Requires-Python", ""))
    if _PYTHON not in pythons:
        raise Unusable(f"needs Python {pythons}, and the browser has {_PYTHON}")
    return [Requirement(text) for text in fields.get_all("Requires-Dist", [])]


def _check_contents(archive: zipfile.ZipFile) -> None:
    for name in archive.namelist():
        content = archive.read(name)  # which fails if it is damaged
        if name.endswith((".so", ".pyd")) and content.startswith(_NATIVE):
            raise Unusable(f"holds native code ({name}), which Python in the browser cannot run")


def _is_metadata(name: str) -> bool:
    return name.count("/") == 1 and name.endswith(".dist-info/METADATA")


@functools.cache
def _browser_tags() -> frozenset[tags.Tag]:
    python = PYTHON_VERSION[:2]
    interpreter = "cp{}{}".format(*python)
    compiled = tags.cpython_tags(python, [interpreter], PLATFORMS)
    return frozenset([*compiled, *tags.compatible_tags(python, interpreter, PLATFORMS)])
