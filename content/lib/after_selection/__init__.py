"""The code of the chapter “Intervals after selection”."""
