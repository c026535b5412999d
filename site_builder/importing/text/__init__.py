"""Running text: links, references, citations, formulas and roles."""
