"""TeX that MathJax takes, and so notebooks have, in the spelling that KaTeX takes."""

import re

_SYNONYMS = {
    "mbox": "text",
    "hbox": "text",
    "hdots": "ldots",
    "mathbbm": "mathbb",
    "mathds": "mathbb",
    "textsc": "text",
    "hfill": "quad",
}
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)")
_IDLE = re.compile(r"\\(?:require|vspace\*?)\{[^{}]*\}")
_BARE_SCRIPT = re.compile(
    r"(?<!\\)([_^])(\\(?:vec|hat|bar|tilde|dot|overline|boldsymbol)\{[^{}]*\})"
)
_EQNARRAY = re.compile(r"\\begin\{eqnarray\*?\}(.*?)\\end\{eqnarray\*?\}", re.S)
_OUTERMOST = re.compile(r"(\\(?:begin|end)\{)(align|gather|multline|flalign|split|equation)\*?\}")
_INNER = {"align": "aligned", "flalign": "aligned", "split": "aligned", "gather": "gathered"}
_INNER |= {"multline": "gathered", "equation": "gathered"}
_OUTER = {"multline": "gather*", "flalign": "align*"}


def for_katex(tex: str, *, is_display: bool) -> str:
    if "\\" not in tex:
        return tex
    tex = _COMMAND.sub(lambda found: "\\" + _SYNONYMS.get(found[0][1:], found[0][1:]), tex)
    tex = _BARE_SCRIPT.sub(r"\1{\2}", tex)
    # Its middle column is the relation, at which align needs only the one mark.
    tex = _EQNARRAY.sub(
        lambda found: r"\begin{align}" + re.sub(r"&([^&\n]*)&", r"&\1 ", found[1]) + r"\end{align}",
        _IDLE.sub("", tex),
    )
    names = _OUTER if is_display else _INNER
    return _OUTERMOST.sub(
        lambda found: f"{found[1]}{names[found[2]]}}}" if found[2] in names else found[0], tex
    )
