"""Markdown as typed on GitHub, with math and computed values, to HTML with slots to link."""
