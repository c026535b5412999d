"""`shrinkage serve`: a preview that follows the author's edits."""
