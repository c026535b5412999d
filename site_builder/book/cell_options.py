"""The lines that start with #| in a cell. As in Quarto, they are YAML."""

import re
from dataclasses import dataclass, field
from typing import Any

_OPTION_LINE = re.compile(r"#\| ?(.*)")
_SPACED_LINE = re.compile(r"# \| ?(.*)")  # as a formatter of Python leaves it
_KEY = re.compile(r"\s?([\w.-]+)\s*:(.*)")
_NO, _YES = ("false", "no", "off"), ("true", "yes", "on")


@dataclass
class Options:
    code: str  # without those lines
    values: dict[str, Any] = field(default_factory=dict)  # text, or lists and dicts of it
    lines: dict[str, int] = field(default_factory=dict)  # counting from 0

    def text(self, name: str) -> str:
        return " ".join(self.texts(name))

    def texts(self, name: str) -> list[str]:
        value = self.values.get(name, [])
        return [
            " ".join(str(each).split()) for each in (value if isinstance(value, list) else [value])
        ]

    def is_on(self, name: str) -> bool:
        return self.text(name).lower() in _YES

    def is_off(self, name: str) -> bool:
        return self.text(name).lower() in _NO

    def shows(self, name: str) -> bool:
        """`name` is echo, for the code, or output."""
        return not (self.is_off(name) or self.is_off("include"))


def read_options(source: str) -> Options:
    options, code, entries = Options(""), list[str](), dict[str, list[str]]()
    entry: list[str] | None = None
    for at, line in enumerate(source.split("\n")):
        # Further down, "# |" is more likely the edge of a table in a comment.
        is_head = all(not each.strip() or each.startswith(("#", "%%")) for each in code[:20])
        found = _OPTION_LINE.fullmatch(line) or (_SPACED_LINE.fullmatch(line) if is_head else None)
        if key := found and _KEY.fullmatch(found[1]):
            entry = entries[key[1]] = [key[2]]
            options.lines[key[1]] = at
        elif found and entry is not None:
            entry.append(found[1])
        else:
            entry = None
            code.append(line)
    options.code = "\n".join(code).strip("\n")
    options.values = {name: _value(lines) for name, lines in entries.items()}
    return options


def _value(lines: list[str]) -> Any:
    """What YAML would refuse or garble, such as "$\\beta$" or a colon in a caption, is as typed."""
    import yaml

    typed = re.sub(r"""^(["'])(.*)\1$""", r"\2", " ".join(" ".join(lines).split()))
    try:
        value = yaml.load("key: " + "\n".join(lines), yaml.BaseLoader)["key"]
    except yaml.YAMLError:
        return typed
    is_garbled = (
        isinstance(value, str) and typed != value and re.search(r"(?<!\\)\\[a-zA-Z]{2}", typed)
    )
    return typed if is_garbled else value
