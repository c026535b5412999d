"""The code of the chapter “Inside the solvers”."""
