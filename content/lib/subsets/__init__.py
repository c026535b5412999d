"""The code of the chapter “Choosing a subset”."""
