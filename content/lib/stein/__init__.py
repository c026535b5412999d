"""The code of the chapter “Stein's paradox”."""
