"""Reads a citation, as Pandoc or LaTeX writes it."""

import re
from typing import NamedTuple

_KEY = r"(?:\{[^{}\s]+\}|\w+(?:[:./+&#?~-]\w+)*)"
_MAKES_A_LINK = r"[(\[{]|:[ \t]*\S*[/.#]\w"  # a colon does only before an address
_FORMS = {
    **dict.fromkeys(("cite", "citep", "parencite", "autocite", "footcite"), "brackets"),
    **dict.fromkeys(("citet", "textcite"), "sentence"),
    **dict.fromkeys(("citealt", "citealp"), "bare"),
    "citeauthor": "author",
    "citeyear": "year",
    "citeyearpar": "brackets",
    "nocite": "unseen",
}
CITATION = re.compile(
    rf"\[(?:[^\[\]@]*[\s;])?-?@{_KEY}[^\[\]]*\](?!{_MAKES_A_LINK})"
    rf"|\\(?i:{'|'.join(_FORMS)})\*?(?:\[[^\[\]]*\]){{0,2}}\{{[^{{}}]*\}}"
    rf"""|(?<![^\s(*_"'“‘«„\u2013\u2014])-?@{_KEY}(?: \[(?!\^)[^\[\]@]+\](?![(\[{{]))?"""
)
_IN_BRACKETS = re.compile(rf"(.*?)(-?)(?<![\w.])@({_KEY})(.*)", re.S)
_IN_SENTENCE = re.compile(rf"(-?)@({_KEY})(?: \[(.*)\])?", re.S)
_COMMAND = re.compile(r"\\(\w+)\*?(?:\[(.*?)\])?(?:\[(.*?)\])?\{(.*)\}", re.S)


class Cited(NamedTuple):
    key: str
    before: str = ""
    after: str = ""  # with its comma, if it has one
    year_only: bool = False


def read_citation(typed: str) -> tuple[list[Cited], str]:
    """The works, and their form: brackets, sentence, bare, author, year or unseen."""
    if found := _IN_SENTENCE.fullmatch(typed):
        cited = Cited(found[2].strip("{}"), "", f", {found[3]}" if found[3] else "", bool(found[1]))
        return [cited], "brackets" if found[1] else "sentence"
    if command := _COMMAND.fullmatch(typed):
        name, first, second, keys = command.groups()
        before, after = (first, second) if second is not None else ("", first)
        works = [Cited(key.strip(), year_only=name == "citeyearpar") for key in keys.split(",")]
        works[0] = works[0]._replace(before=before.replace("~", "\xa0"))
        works[-1] = works[-1]._replace(after=", " + after.replace("~", "\xa0") if after else "")
        return works, _FORMS[name.lower()]
    parts = re.split(r";(?=[^;]*@)|,\s*(?=-?@)", " ".join(typed[1:-1].split(" ")))
    each = filter(None, map(_IN_BRACKETS.fullmatch, parts))
    works = [
        Cited(one[3].strip("{}"), one[1].strip(), one[4].rstrip(), bool(one[2])) for one in each
    ]
    return works, "brackets"
