"""IPython's own commands, which plain Python cannot run."""

import re
from collections.abc import Iterator

from site_builder.importing.context import Context

_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_WRAPS_CODE = re.compile(r"(?m)^(\s*)(?:%%(?:time|timeit|capture)\b.*|%time(?:it)? (?:-\w ?\d* )*)")
_WRITES_FILE = re.compile(
    r"(?s)\s*%%(?:write)?file +(?P<append>(?:-a|--append) +)?(?P<name>[^\n]+)\n(?P<text>.*)"
)
_NEEDLESS = re.compile(r"%(?:matplotlib|config|autoreload|precision|load_ext autoreload)\b")
# Strings, comments, brackets and joined lines are matched too, since no command starts in them.
_PIECE = re.compile(
    r"""(?mx) ^(?P<indent>[ ]*)
      (?P<command>(?:\w+[ ]*=[ ]*)?(?:![a-z./{$]|%[a-z]{2})(?:.*\\\n)*.*
        | [\w.]+\?\?? | \?\??[\w.]+)$
    | (?P<quote>"{3}|'{3}) (?s:\\.|.)*? (?P=quote)
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | \#.* | \\\n.
    | (?P<opens>[(\[{]) | (?P<closes>[)\]}])"""
)


def language_named_in(code: str) -> str:
    """As by a cell that starts with %%sql. Nothing, if it can be run as Python."""
    magic = _CELL_MAGIC.match(code)
    return magic[1] if magic and not (_WRAPS_CODE.match(code) or _WRITES_FILE.match(code)) else ""


def is_captured(code: str) -> bool:
    """Whether its output is hidden."""
    return code.lstrip().startswith("%%capture")


def as_plain_python(context: Context, code: str, line: int) -> str:
    if found := _WRITES_FILE.match(code):
        return _writing(found["name"].strip(" \"'"), found["text"], "a" if found["append"] else "w")
    code, pieces, position = _WRAPS_CODE.sub(r"\1", code), [], 0
    for found in _commands_in(code):
        indent, command = found["indent"], " ".join(found["command"].split("\\\n"))
        pieces.append(code[position : found.start()])
        position = found.end()
        if not _NEEDLESS.match(command):
            context.note(line, f"only IPython can run '{command.strip()}', so it is now a comment")
        elif not indent:
            position += 1  # with its line's end
            continue
        pieces.append(f"{indent}pass  # {command}" if indent else f"# {command}")
    return ("".join(pieces) + code[position:]).strip("\n")


def _commands_in(code: str) -> Iterator[re.Match[str]]:
    depth = position = 0
    while found := _PIECE.search(code, position):
        position = found.end()
        depth = max(depth + bool(found["opens"]) - bool(found["closes"]), 0)
        if found["command"] and depth:  # It only looks like one, and may close the bracket.
            position = found.start() + 1
        elif found["command"]:
            yield found


def _writing(name: str, text: str, mode: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    opening = f'with open("{name}", "{mode}", encoding="utf-8") as file:'
    return f'{opening}\n    file.write("""\\\n{escaped}\n""");'
