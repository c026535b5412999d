"""Blocks: headings, tables, cells, Quarto's divs and MyST's directives."""
