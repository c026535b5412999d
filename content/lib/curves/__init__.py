"""The code of the chapter “Curves”."""
