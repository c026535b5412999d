"""The code of the appendix “Verification”."""
