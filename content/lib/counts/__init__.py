"""The code of the chapter “Counts and many classes”."""
