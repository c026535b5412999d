"""The code of the chapter “Bias and variance”."""
