"""Reading an author's files, and making names out of words."""

import re
import unicodedata
from pathlib import Path

from site_builder.core.problems import Problems


def read_text(path: Path, problems: Problems) -> str | None:
    """The file's text with plain newlines and no byte order mark, or None if it has none."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        problems.add(path, line, "this file is not UTF-8 text; save it again as UTF-8")
    except OSError as error:
        problems.add(path, 1, f"this file cannot be read: {error.strerror}")
    return None


def slug(words: str) -> str:
    """The anchor that GitHub gives a heading with these words."""
    return re.sub(r"\s", "-", re.sub(r"[^\w\s-]", "", words.strip().lower()))


def folded(name: str) -> str:
    """What names have in common that Windows or macOS takes for the same file."""
    return unicodedata.normalize("NFC", name).casefold()


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
