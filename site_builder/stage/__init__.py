"""The package stage: everything that needs Node, done before the builder is installed."""
