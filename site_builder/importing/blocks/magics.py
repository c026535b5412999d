"""IPython's own commands, which plain Python cannot run."""

import re

from site_builder.importing.context import Context

_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_WRAPS_CODE = re.compile(r"(?m)^(\s*)(?:%%(?:time|timeit|capture)\b.*|%time(?:it)? (?:-\w ?\d* )*)")
_WRITES_FILE = re.compile(
    r"(?s)\s*%%(?:write)?file +(?P<append>(?:-a|--append) +)?(?P<name>[^\n]+)\n(?P<text>.*)"
)
_NEEDLESS = re.compile(
    r"(?m)^%(?:matplotlib|config|autoreload|precision|load_ext autoreload)\b.*\n?"
)
_COMMAND = re.compile(r"(?m)^( *)((?:\w+ *= *)?(?:![a-z./]|%[a-z]{2}).*|[\w.]+\?\??)$")


def language_named_in(code: str) -> str:
    """As by a cell that starts with %%sql. Nothing, if it can be run as Python."""
    magic = _CELL_MAGIC.match(code)
    return magic[1] if magic and not (_WRAPS_CODE.match(code) or _WRITES_FILE.match(code)) else ""


def is_captured(code: str) -> bool:
    """Whether its output is hidden."""
    return code.lstrip().startswith("%%capture")


def as_plain_python(context: Context, code: str, line: int) -> str:
    def commented(found: re.Match[str]) -> str:
        indent, command = found.groups()
        context.note(line, f"only IPython can run '{command.strip()}', so it is now a comment")
        return f"{indent}pass  # {command}" if indent else f"# {command}"

    if found := _WRITES_FILE.match(code):
        return _writing(found["name"].strip(" \"'"), found["text"], "a" if found["append"] else "w")
    code = _WRAPS_CODE.sub(r"\1", _NEEDLESS.sub("", code))
    return _COMMAND.sub(commented, code).strip("\n")


def _writing(name: str, text: str, mode: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    opening = f'with open("{name}", "{mode}", encoding="utf-8") as file:'
    return f'{opening}\n    file.write("""\\\n{escaped}\n""");'
