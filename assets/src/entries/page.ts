// Runs on every page, and only starts each feature.
