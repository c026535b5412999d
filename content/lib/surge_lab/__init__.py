"""The code of the chapter “The surge lab”."""
