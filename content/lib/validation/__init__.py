"""The code of the chapter “Validation”."""
