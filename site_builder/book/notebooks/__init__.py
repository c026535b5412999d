"""A Jupyter notebook as a chapter: its cells as Markdown, with their saved outputs."""
