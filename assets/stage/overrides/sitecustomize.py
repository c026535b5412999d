"""Keeps asyncio, with ssl, logging and subprocess behind it, out of Python's start.

Pyodide's core imports asyncio only to hold it for awaiting JavaScript, which a book never does.
It gets this empty module, and pyodide/__init__.py then makes way for the real one.
"""

import sys
from types import ModuleType

sys.modules["asyncio"] = ModuleType("asyncio")
