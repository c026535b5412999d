"""The code of the chapter “Classification”."""
