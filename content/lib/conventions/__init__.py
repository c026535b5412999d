"""The code of the appendix “Converting a penalty”."""
