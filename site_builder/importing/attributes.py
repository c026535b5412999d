"""Pandoc's {#name .class key="value"}."""

import re
from dataclasses import dataclass

BRACES = r"""\{(?=\s*(?:[#.-]|[\w-]+ ?=))(?:"[^"]*"|'[^']*'|[^{}"'\n])*\}"""
_PART = re.compile(r"""([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s,}]+))|([#.]?[\w:.-]+)""")


@dataclass(frozen=True)
class Attributes:
    name: str
    classes: list[str]  # a bare word is one too
    values: dict[str, str]

    @classmethod
    def read(cls, typed: str) -> "Attributes":
        parts = _PART.findall(typed)
        words = [word for *_, word in parts if word]
        return cls(
            next((word[1:] for word in words if word[0] == "#"), ""),
            [word.removeprefix(".") for word in words if word[0] != "#"],
            {key: "".join(value) for key, *value, _ in parts if key},
        )

    def value(self, *keys: str) -> str:
        """The first of these that is set."""
        return next(filter(None, map(self.values.get, keys)), "")
