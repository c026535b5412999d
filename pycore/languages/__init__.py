"""The interface's catalogues, one file to a language, and pycore's own way to their strings.

The builder reads the catalogues, and hands pycore the few strings that it says, none of which
depends on a count. On its own, pycore speaks English.
"""

import re
from collections.abc import Mapping
from pathlib import Path

FOLDER = Path(__file__).parent
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_strings: dict[str, str] = {}


def use(strings: Mapping[str, str]) -> None:
    _strings.update(strings)


def say(key: str, /, **values: object) -> str:
    if key not in _strings:
        import tomllib  # a page has been given its strings, and starts without this

        section, name = key.split(".")
        _strings[key] = tomllib.loads((FOLDER / "en.toml").read_text("utf-8"))[section][name]
    return filled(_strings[key], values)


def filled(text: str, values: Mapping[str, object]) -> str:
    return PLACEHOLDER.sub(lambda found: str(values[found[1]]), text)
