"""Stands in for Pyodide's own, which starts an event loop. See sitecustomize.py."""

import sys

del sys.modules["asyncio"]
