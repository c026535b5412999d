"""The code of the chapter “The Bayesian view”."""
