"""The code of the chapter “Least squares”."""
