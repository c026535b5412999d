"""What the page's Python worker calls."""
