"""The code of the chapter “When the lasso finds the truth”."""
