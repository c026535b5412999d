"""The code of the chapter “Ridge regression”."""
