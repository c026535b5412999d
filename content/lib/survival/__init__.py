"""The code of the chapter “Survival”."""
