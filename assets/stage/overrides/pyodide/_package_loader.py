"""The little that Pyodide's start asks of its package loader: a book installs no packages."""

from site import getsitepackages

SITE_PACKAGES = getsitepackages()[0]
DSO_DIR = "/usr/lib"


def init_loaded_packages() -> None:
    """There are none to record."""
