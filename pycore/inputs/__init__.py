"""What the caller passed, checked: numbers, labels and tables of features."""
