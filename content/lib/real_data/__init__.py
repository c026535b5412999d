"""The code of the chapter “Real data”."""
