"""The code of the chapter “Choosing the penalty”."""
