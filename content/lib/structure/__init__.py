"""The code of the chapter “Groups and neighbours”."""
