"""The parts of a directive: its name, argument, options and body."""

import re
from dataclasses import dataclass
from typing import Any

from site_builder.core.problems import Problems
from site_builder.importing.context import Context
from site_builder.importing.source.settings import as_list, read_yaml, setting_in

_OPTION = re.compile(r"[ \t]*:([\w-]+):(.*)\n?")
_YAML_OPTIONS = re.compile(r"(?s)---+\n(.*?)\n---+(?:\n|$)")


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str
    options: dict[str, Any]
    body: str
    line: int
    body_line: int

    @property
    def label(self) -> str:
        return self.text("label", "name")

    def text(self, *names: str) -> str:
        """Of the first of these options that is set."""
        return " ".join(map(str, as_list(setting_in(self.options, *names)))).strip()


def read_directive(context: Context, info: str, content: str, line: int) -> Directive:
    name, _, argument = info[1:].partition("}")
    body, options = content, {}
    if matter := _YAML_OPTIONS.match(body):
        options, body = read_yaml(matter[1], context.file, line, Problems()), body[matter.end() :]
    while found := _OPTION.match(body if options else body.lstrip("\n")):
        options[found[1]], body = found[2].strip(), found.string[found.end() :]
    body_line = line + 1 + content.count("\n") - body.count("\n")
    return Directive(name.strip().lower(), argument.strip(), options, body, line, body_line)
