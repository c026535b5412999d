"""The whole workflow on a table that the reader brings: what the sim `your-data` stands on."""
