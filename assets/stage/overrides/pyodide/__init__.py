"""Replaces Pyodide's own, which starts an event loop. It undoes what sitecustomize.py set up."""

import gc
import sys

from sitecustomize import DEFERRED

for name in DEFERRED:
    del sys.modules[name]
gc.freeze()
gc.enable()
