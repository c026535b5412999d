"""The interface's words, in the language of the book that this process is building.

Every string that a reader sees comes through here, from the catalogues in pycore/languages/.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence

import pycore.languages
from pycore.languages import filled
from site_builder.core.catalogue import Catalogue, english

# Noncharacters, as a slot's are, round a key and its number.
_DEFERRED = re.compile("\ufdd4([\\w.]+) ([^\ufdd5]*)\ufdd5")
_KEY_IN_SCRIPT = re.compile(r"""["'`](\w+\.\w+)["'`]""")
_SHOWN_BY_PYCORE = ("control.new_sample", "plot.")
_EXPLAINED_BY_PYCORE = ("python.",)

_active: list[Catalogue] = []


def activate(catalogue: Catalogue) -> None:
    _active[:] = [catalogue]
    pycore.languages.use(for_pycore(is_for_readers=False))


def active() -> Catalogue:
    return _active[0] if _active else english()


def say(key: str, /, **values: object) -> str:
    """Plain text. A number among the values is written as the language writes it."""
    return _said(active(), key, values)


def say_in_english(key: str, /, **values: object) -> str:
    """For the lecturer, where a student is told the same."""
    return _said(english(), key, values)


def say_html(key: str, /, **values: object) -> str:
    """The values are HTML already."""
    return _said(active(), key, values, _as_html)


def say_markdown(key: str, /, **values: object) -> str:
    """The values are Markdown already."""
    return _said(active(), key, values, lambda text: re.sub(r"[\\`*_\[\]<>$&]", r"\\\g<0>", text))


def deferred(key: str, number: str = "") -> str:
    """Stands for a string among an author's words, in HTML or Markdown, until `spelt_out`.

    Fingerprints and anchors are made from those words, and must not change with the language.
    """
    return f"\ufdd4{key} {number}\ufdd5"


def spelt_out(html: str, catalogue: Catalogue) -> str:
    def words(found: re.Match[str]) -> str:
        if found[1] not in catalogue.entries:
            return ""
        said = _said(catalogue, found[1], {"number": found[2]}, _as_html)
        return said.replace(" ", "\xa0") if found[2] else said

    return _DEFERRED.sub(words, html)


def numeral(value: float, locale: str = "") -> str:
    """To two decimals."""
    if value == int(value):
        return str(int(value))
    from babel.numbers import format_decimal

    return format_decimal(_rounded(value), "0.##", _for_babel(locale or active().locale))


def with_decimal_sign(digits: str) -> str:
    """A number that has been rounded already, with the language's comma or point."""
    return digits.replace(".", numeral(0.5)[1:-1]) if "." in digits else digits


def listed(items: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    first = say("format.comma").join(items[:-1])
    return say("format.and", first=first, last=items[-1]) if first else "".join(items)


def phrases(key: str) -> str:
    """A pattern for any phrase of a list. A book may borrow chapters, so English counts too."""
    written = f"{say(key)},{say_in_english(key)}"
    found = {each.strip() for each in re.split("[,，、]", written)} - {""}
    return f"(?:{'|'.join(map(re.escape, sorted(found, key=lambda each: (-len(each), each))))})"


def strings_for(script: str) -> str:
    """What must run before one of our scripts, to give it the strings that it names."""
    catalogue = active()
    keys = sorted(catalogue.entries.keys() & set(_KEY_IN_SCRIPT.findall(script)))
    entries = {key: catalogue.entries[key] for key in keys}
    data = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    # The page's scripts share one table, each adding its own.
    return (
        f'globalThis.shrinkageStrings={{locale:"{catalogue.locale}",'
        f"entries:{{...globalThis.shrinkageStrings?.entries,...{data}}}}};\n"
    )


def for_pycore(*, is_for_readers: bool) -> dict[str, str]:
    """At the build, a failure is explained to the author, and so in English."""
    explaining = active() if is_for_readers else english()
    return {
        key: str(entry)
        for catalogue, starts in [(active(), _SHOWN_BY_PYCORE), (explaining, _EXPLAINED_BY_PYCORE)]
        for key, entry in catalogue.entries.items()
        if key.startswith(starts)
    }


def _said(
    catalogue: Catalogue,
    key: str,
    values: Mapping[str, object],
    escape: Callable[[str], str] = str,
) -> str:
    entry = catalogue.entries[key]
    text = entry if isinstance(entry, str) else _form_for(entry, values["count"])
    written = {
        name: numeral(value, catalogue.locale) if isinstance(value, int | float) else value
        for name, value in values.items()
    }
    return filled(escape(text), written)


def _form_for(forms: Mapping[str, str], count: object) -> str:
    from babel import Locale

    assert isinstance(count, int | float)
    category = Locale.parse(_for_babel(forms["rules"])).plural_form(_rounded(count))
    return forms.get(category, forms["other"])


def _rounded(value: float) -> float:
    """A half goes up, as in the gradebook."""
    return round(value + 1e-9, 2)


def _for_babel(locale: str) -> str:
    return locale.replace("-", "_")


def _as_html(text: str) -> str:
    return re.sub(r'[&<>"]', lambda found: f"&#{ord(found[0])};", text)
