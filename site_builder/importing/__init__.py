"""`shrinkage import`: a book from Quarto's or MyST's files. Only this room reads their syntax."""
