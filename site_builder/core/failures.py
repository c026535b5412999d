"""Turns an exception in an author's Python into a line of theirs and a sentence."""

import traceback
from pathlib import Path


def describe(error: BaseException) -> str:
    detail = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    said = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    return said + "".join(f" ({note})" for note in getattr(error, "__notes__", ()))


def line_in(error: BaseException, file: Path, default: int = 1) -> int:
    """The last line of `file` that ran before the error."""
    lines = [line for name, line in places_of(error) if name == str(file)]
    return lines[-1] if lines else default


def places_of(error: BaseException) -> list[tuple[str, int]]:
    """Each file and line that led to it, the innermost last."""
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    return [(name, line) for name, line in places if line]
