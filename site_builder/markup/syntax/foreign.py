"""Quarto's and MyST's spellings that we do not share, each with ours. None may pass as text."""

import re

from site_builder.markup.syntax.kinds import STATEMENTS, TITLES

_SHOW = "write ```python show"
_FIGURE = "write ![Its caption](FILE){#fig:NAME}"
_TABLE = "write '!!! table NAME', and indent under it the table and then its caption"
_CITE = "write [@KEY]"
_THEOREM = "write '!!! theorem \"Title\" {#thm:NAME}' and indent the body by four spaces"
_DIRECTIVES = {
    "bibliography": "write '!!! bibliography'",
    "code": "name the language, as in ```python",
    "code-block": "name the language, as in ```python",
    "code-cell": _SHOW,
    "column-margin": "write '!!! margin' and indent the body by four spaces",
    "csv-table": _TABLE,
    "dropdown": "write '??? note \"Title\"' and indent the body by four spaces",
    "exercise": "write '!!! exercise NAME', and indent under it the question and 'Solution:'",
    "figure": _FIGURE,
    "image": "write ![Its description](FILE)",
    "include": "print the file with markdown(open(FILE).read()) in ```python build",
    "list-table": _TABLE,
    "literalinclude": "put the code itself in a fence",
    "math": "write it between $$ and $$, with \\label{eq:NAME}",
    "table": _TABLE,
    "tableofcontents": "remove it: the contents are made for you",
    "toctree": "remove it: the contents are made for you",
    "refs": "write '!!! bibliography'",
}
_BY_PREFIX = {"fig": "write '!!! figure NAME' and indent the body", "tbl": _TABLE} | dict.fromkeys(
    ("thm", "lem", "cor", "prp", "def"), _THEOREM
)
_SYNONYMS = dict.fromkeys(("admonition", "callout", "seealso"), "note") | {"tab-item": "tab"}
_SYNONYMS |= {"panel-tabset": "tabs", "tab-set": "tabs"}
_ROLES = {
    "cite": _CITE,
    "doc": "write [words](FILE.md)",
    "download": "write [words](FILE)",
    "eq": "write \\eqref{NAME}",
    "eval": "write \\py{...}",
    "glue": "write \\py{...}",
    "kbd": "write <kbd>...</kbd>",
    "math": "write $...$",
    "numref": "write \\ref{NAME}",
    "prf": "write \\ref{NAME}",
    "ref": "write \\ref{NAME}",
    "sub": "write <sub>...</sub>",
    "sup": "write <sup>...</sup>",
    "term": "write the words, or a link",
    "abbr": 'write <abbr title="...">...</abbr>',
}
INLINE = re.compile(
    rf"\{{(?:{'|'.join(_ROLES)})(?::\w+)*\}}`[^`]*`|\{{\{{<[^<>]*>\}}\}}"
    r"|`\{(?:python|r)\} [^`]*`|(?<=[\w.,;)])\^\[(?=[^\]]* )"
)
_LINES = {
    re.compile(r"\([\w:.-]+\)=\s*$"): "put {#sec:NAME} at the end of the heading",
    re.compile(r"\+\+\+(?: \{.*\})?\s*$"): "remove it: a blank line parts blocks",
    re.compile(r"(?:Table)?: .*\{#tbl[-:].*\}\s*$"): _TABLE,
    re.compile(r":::+\s*$"): "remove it: a block's body ends where its indent does",
}
_FENCED = re.compile(r"(?::::+|///+)\s*\{?\s*[.#]?([a-zA-Z][\w:-]*)\}?")


def fault_of_line(text: str) -> str | None:
    if found := _FENCED.match(text):
        return f"unknown block '{found[0]}'; {_ours(found[1])}"
    fix = next((fix for pattern, fix in _LINES.items() if pattern.match(text)), None)
    return fix and f"'{text.strip()}' is Quarto's or MyST's; {fix}"


def fault_of_fence(info: str) -> str | None:
    """```{.python} and ```{python} are ours too."""
    found = re.match(r"\{([a-zA-Z][\w:-]*)", info)
    if not found:
        return None
    if found[1].lower() in ("r", "julia", "ojs", "bash", "sql", "mermaid", "dot"):
        return f"only Python is run; to show this code, write ```{found[1]}"
    return f"unknown block '{{{found[1]}}}'; {_ours(found[1])}"


def fault_of_inline(typed: str) -> str:
    if typed.startswith("{{<"):
        fix = (
            _DIRECTIVES["include"] if "include" in typed else "write HTML, or \\py{...} for a value"
        )
    elif typed.startswith("^["):
        fix = "write [^NAME], and a line '[^NAME]: its text'"
    else:
        fix = _ROLES.get(re.split(r"\W", typed[1:])[0], _ROLES["eval"])
    return f"'{typed}' is Quarto's or MyST's; {fix}"


def _ours(name: str) -> str:
    kind = re.sub("^(?:callout-|prf:)", "", name.lower())
    kind = _SYNONYMS.get(kind, kind)
    if own := _DIRECTIVES.get(kind) or _BY_PREFIX.get(kind.partition("-")[0]):
        return own
    if kind in TITLES or kind in STATEMENTS or kind in ("tab", "tabs"):
        return f"write '!!! {kind}' and indent the body by four spaces"
    return "we have no such block; `shrinkage import` converts a whole file"
