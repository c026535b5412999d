"""The code of the chapter “More features than rows”."""
