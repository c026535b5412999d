"""The little that Pyodide's start asks of its package loader.

The real one is slow to import, so it waits in the second part of the library, as `_installer`.
"""

from importlib import import_module
from pathlib import Path
from site import getsitepackages

SITE_PACKAGES = Path(getsitepackages()[0])
DSO_DIR = Path("/usr/lib")

_FOR_INSTALLING = ("get_install_dir", "unpack_buffer")


def init_loaded_packages() -> None:
    """There are none to record."""


def __getattr__(name: str) -> object:
    if name not in _FOR_INSTALLING:
        raise AttributeError(name)
    return getattr(import_module("pyodide._installer"), name)
