"""The code of the chapter “Directions”."""
