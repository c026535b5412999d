"""Makes the archives that the page has downloaded importable."""

import importlib
import json
import os
import sys
import zipimport
from pathlib import Path

from pycore import languages
from pycore.browser import packages

BOOK = "/book"
LISTING = "files.json"
"""In the book's archive: its `files`, since zipfile is slow to import; and as `names`, the sizes of
those that cells list but never open. They are there to be counted, and cannot be read."""

STRINGS = "strings.json"
"""In the book's archive: what pycore says, in the book's language."""

LIBRARY = "/lib/library-rest.zip"

# Packages of the standard library that have modules in both of its archives.
_SPLIT_PACKAGES = ("encodings", "importlib", "json", "pathlib", "pyodide", "pyodide.ffi", "string")


def open_book(archive: str) -> None:
    """Unpack the book's code and data, and work from there."""
    read = zipimport.zipimporter(archive).get_data
    listing = json.loads(read(LISTING))
    for folder in {name.rpartition("/")[0] for name in [*listing["files"], *listing["names"], ""]}:
        Path(BOOK, folder).mkdir(parents=True, exist_ok=True)
    for name in listing["files"]:
        Path(BOOK, name).write_bytes(read(name))
    for name, size in listing["names"].items():
        if not name.endswith("/"):
            file = os.open(f"{BOOK}/{name}", os.O_CREAT | os.O_WRONLY)
            os.ftruncate(file, size)
            os.fchmod(file, 0)
            os.close(file)
    packages.offer(read(packages.CATALOGUE))
    languages.use(json.loads(read(STRINGS)))
    os.chdir(BOOK)
    sys.path.insert(0, BOOK)


def advice_on(error: BaseException) -> str:
    is_withheld = isinstance(error, PermissionError) and error.filename
    return languages.say("python.unpublished_file") if is_withheld else ""


def has_library() -> bool:
    return LIBRARY in sys.path


def add_library() -> None:
    """Add the part of the standard library that Python starts without."""
    sys.path.append(LIBRARY)
    for package in _SPLIT_PACKAGES:
        importlib.import_module(package).__path__.append(f"{LIBRARY}/{package.replace('.', '/')}")
