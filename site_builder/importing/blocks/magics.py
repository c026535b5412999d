"""IPython's own commands, which plain Python cannot run."""

import re

from site_builder.importing.context import Context

_WRAPS_CODE = re.compile(r"(?m)^(\s*)(?:%%(?:time|timeit|capture)\b.*|%time(?:it)? (?:-\w ?\d* )*)")
_NEEDLESS = re.compile(
    r"(?m)^%(?:matplotlib|config|autoreload|precision|load_ext autoreload)\b.*\n?"
)
_COMMAND = re.compile(r"(?m)^( *)((?:\w+ *= *)?(?:![a-z./]|%[a-z]{2}).*|[\w.]+\?\??)$")


def is_another_language(code: str) -> bool:
    """As a cell is that starts with %%sql."""
    return code.lstrip().startswith("%%") and not _WRAPS_CODE.match(code.lstrip())


def as_plain_python(context: Context, code: str, line: int) -> str:
    def commented(found: re.Match[str]) -> str:
        indent, command = found.groups()
        context.note(line, f"only IPython can run '{command}', so it is now a comment")
        return f"{indent}pass  # {command}" if indent else f"# {command}"

    code = _WRAPS_CODE.sub(r"\1", _NEEDLESS.sub("", code))
    return _COMMAND.sub(commented, code).strip("\n")
