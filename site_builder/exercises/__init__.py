"""Exercises and runnable cells, checked at build time and readable without JavaScript."""
