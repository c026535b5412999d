"""MyST's directives. `directives.py` says which function takes each."""
