"""Settings in YAML: a project's, and the front matter of a page."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from site_builder.core.problems import Problems

_MATTER = re.compile(r"(?s)\s*---[ \t]*\n(?!\s*\n)((?:(?!---).*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|$)")


def read_yaml(text: str, path: Path, line: int, notes: Problems) -> dict[str, Any]:
    value = read_any_yaml(text, path, line, notes)
    return value if isinstance(value, dict) else {}


def read_any_yaml(text: str, path: Path, line: int, notes: Problems) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        cause = " ".join(str(error).split())
        notes.add(path, line, f"these settings are not valid YAML, and were not used: {cause}")
        return None


def split_matter(text: str, path: Path, notes: Problems) -> tuple[dict[str, Any], str]:
    """The text keeps its line numbers."""
    found = _MATTER.match(text)
    if not found or (found[1].strip() and not re.search(r"(?m)^[\w-]+ *:", found[1])):
        return {}, text
    return read_yaml(found[1], path, 1, notes), "\n" * found[0].count("\n") + text[found.end() :]


def setting_in(settings: Any, *paths: str) -> Any:
    """The first of these that is set, each written as in book.title."""
    for path in paths:
        value = settings
        for key in path.split("."):
            value = value.get(key) if isinstance(value, Mapping) else None
        if value is not None:
            return value
    return None


def as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def people_in(written: Any) -> list[str]:
    """A person is a name, or has one, which may come in parts."""
    names = (each.get("name", "") if isinstance(each, dict) else each for each in as_list(written))
    return [
        " ".join(map(str, name.values())) if isinstance(name, dict) else str(name)
        for name in names
        if name
    ]
