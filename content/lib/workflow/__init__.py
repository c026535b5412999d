"""The code of the chapter “A study from start to finish”."""
