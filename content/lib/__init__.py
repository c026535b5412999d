"""What the book's sims and chapters share."""
