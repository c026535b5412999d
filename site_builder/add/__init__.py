"""`shrinkage add`: fetches packages, and those that they need, into a book's wheels/."""
