"""The Python that readers have in the browser, run here for their cells and exercises."""
