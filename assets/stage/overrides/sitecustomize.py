"""Keeps slow work out of Python's start.

Pyodide's core imports asyncio and traceback only to hold them for later. It gets stand-ins that
import the real modules on first use, and pyodide/__init__.py then takes the stand-ins away.
"""

import gc
import sys
from importlib import import_module
from types import ModuleType

DEFERRED = ("asyncio", "traceback")


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(self.__name__), name)


sys.modules.update({name: _StandIn(name) for name in DEFERRED})
gc.disable()  # nothing made while starting is garbage
