"""The static-site generator behind Shrinkage."""
