"""The code of the chapter “The lasso”."""
