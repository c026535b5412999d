"""The TeX of a bibliography's field as plain words. Formulas stay TeX, and links get marks."""

import functools
import re
from collections.abc import Mapping
from typing import Any

LINK = re.compile("\ufdd2(.*?)\ufdd2(.*?)\ufdd3")
"""An address, and its words."""

_ADDRESS = re.compile(
    r"\\(?:url|nolinkurl|path)\s*\{([^{}]*)\}|\\href\s*\{([^{}]*)\}\s*(?=\{)|\\doi\s*\{([^{}]*)\}"
)
_STYLES = """bf bfseries em it itshape large Large mdseries normalfont protect relax rm rmfamily sc
scshape sf sffamily sl slshape small footnotesize tt ttfamily upshape unskip ignorespaces xspace
newblock nobreak allowbreak leavevmode - / @"""
_WORDS = {"LaTeX": "LaTeX", "TeX": "TeX", "BibTeX": "BibTeX", "LaTeXe": "LaTeX2e", "hyphen": "-"}
_WORDS |= {
    "slash": "/",
    "textbackslash": "\\",
    "textunderscore": "_",
    "adddot": ".",
    "addspace": " ",
}
_UNSEEN = ("noopsort", "index", "label", "hspace", "vspace", "phantom", "selectlanguage")
_QUOTES = ("enquote", "mkbibquote")
_MOST_DEPTH = 20


class UnknownCommand(Exception):
    """Its name. It may stand for words, which would otherwise vanish."""


def words_of(tex: str, macros: Mapping[str, str]) -> str:
    """A bare & or % is kept, as reference managers write them and mean them."""
    if not re.search(r"[\\{}~`]|--|''", tex):
        return " ".join(tex.split())
    addresses: list[str] = []

    def held(found: re.Match[str]) -> str:
        address = re.sub(r"\\(?=\W|_)", "", found[found.lastindex or 0]).strip()
        addresses.append(f"https://doi.org/{address}" if found[3] else address)
        return f"\\heldlink{{{len(addresses) - 1}}}" + ("" if found[2] is not None else "{}")

    tex = re.sub(r"(?<!\\)([&%])", r"\\\1", _ADDRESS.sub(held, tex))
    return " ".join(_Reader(macros, addresses).read(tex).split())


class _Reader:
    def __init__(self, macros: Mapping[str, str], addresses: list[str]) -> None:
        self._macros, self._addresses, self._depth = macros, addresses, 0

    def read(self, tex: str) -> str:
        from pylatexenc.latexwalker import LatexWalker

        return self._all(LatexWalker(tex).get_latex_nodes()[0])

    def _all(self, nodes: list[Any]) -> str:
        pieces, rest = [], [node for node in reversed(nodes) if node]
        while rest:
            node = rest.pop()
            if hasattr(node, "macroname"):
                pieces.append(self._command(node, rest))
            elif type(node).__name__ == "LatexGroupNode":
                pieces.append(self._all(node.nodelist))
            else:
                pieces.append(_converter().node_to_text(node))
        return "".join(pieces)

    def _command(self, node: Any, rest: list[Any]) -> str:
        name, given = (
            node.macroname,
            [each for each in getattr(node.nodeargd, "argnlist", ()) if each],
        )

        space: str = node.macro_post_space

        def argument() -> str:
            has_group = rest and type(rest[-1]).__name__ == "LatexGroupNode"
            return self._all([given.pop(0) if given else rest.pop() if has_group else None])

        if name == "heldlink":
            address = self._addresses[int(argument())]
            return f"\ufdd2{address}\ufdd2{argument() or address}\ufdd3"
        if (body := self._macros.get(f"\\{name}")) is not None and self._depth < _MOST_DEPTH:
            self._depth += 1
            words = self.read(body)
            self._depth -= 1
            taken = [
                argument() for _ in range(max(map(int, re.findall(r"#(\d)", body)), default=0))
            ]
            return re.sub(r"#(\d)", lambda at: taken[int(at[1]) - 1], words) + space
        if name in _UNSEEN:
            return argument()[:0]
        if name in _QUOTES:
            return f"“{argument()}”"
        if name in _STYLES.split():
            return ""
        if name in _WORDS:
            return _WORDS[name] + space
        if known := _converter().node_to_text(node):  # an accent, a letter or a sign
            is_wrapper = name.startswith(("text", "emph")) and given
            return (
                argument()
                if is_wrapper and name not in ("textsuperscript", "textsubscript")
                else str(known)
            )
        if words := argument():  # such as \pkg{glmnet}, which only sets the type
            return words
        if name.isalpha() and not _converter().latex_context.get_macro_spec(name):
            raise UnknownCommand(name)
        return ""


@functools.cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text(math_mode="verbatim")
