"""The code of the chapter “Double descent and early stopping”."""
