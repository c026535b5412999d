"""The source as its own tool sees it: its settings, and its pages in their order."""
