"""The code of the chapter “The geometry of a budget”."""
