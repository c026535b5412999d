"""The code of the chapter “Partial pooling”."""
