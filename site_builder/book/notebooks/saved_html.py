"""HTML that some code put out, made safe for a page: it runs nothing and fetches nothing."""

import functools
import re
from html import escape, unescape
from typing import Any

_NOT_SHOWN = {"script", "style", "button", "noscript", "svg", "template", "title"}
_STYLES = """background background-color border border-bottom border-left border-right border-top
color display font-size font-style font-weight height opacity padding text-align text-decoration
vertical-align white-space width"""
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_PIECES = re.compile(r"(<pre\b.*?</pre>|<code\b.*?</code>|<[^>]*>)", re.S)
_FORMULA = re.compile(r"\$\$?(?=[^$]*[\\^]|[a-zA-Z](?:_[\w{][^$ ]*)?\$)([^$`]+)\$\$?")
_ACTIVE = re.compile(r"<(script|iframe|link|embed|object|video|audio|canvas|svg)\b", re.I)
_REMOTE_IMAGE = re.compile(r"""<img\b[^>]*\bsrc=["']((?!data:)[^"']*)[^>]*>""", re.I)


def stands_alone(html: str) -> bool:
    """Whether it says what it has to without its scripts and style sheets.

    Colab follows a data frame with buttons and scripts, and scikit-learn's diagram hides tables.
    """
    if re.search(r'class="[^"]*\b(?:sk-top-container|xr-wrap)', html):
        return False
    is_plain = not _ACTIVE.search(html) and "<style" not in html
    return is_plain or "<table" in _cleaner().clean(html)


def saved_html(html: str) -> str:
    """On one line, with nothing that could be taken for Markdown, but for its formulas."""
    rules = "".join(map(_styler_rules, re.findall(r"(?is)<style\b[^>]*>(.*?)</style>", html)))
    html = _cleaner().clean(_REMOTE_IMAGE.sub(_as_link, html)).strip()
    if not html:
        return ""
    html = re.sub(r"(?s)<pre\b[^>]*>(.*?)\n*</pre>", r'<pre tabindex="0">\1</pre>', html)
    pieces = _PIECES.split(html)
    html = "".join(inert(text) if at % 2 else _with_math(text) for at, text in enumerate(pieces))
    # Its colours were chosen for a white page.
    is_coloured = re.search(r"\b(?:color|background)\s*:", rules + html)
    style = f"<style>{rules}</style>" if rules else ""
    return f'<div class="scroll output{" on-white" if is_coloured else ""}">{style}{html}</div>'


def inert(html: str) -> str:
    return re.sub(r"[$\\@\n`]|\[(?=\^)", lambda char: f"&#{ord(char[0])};", html)


def _with_math(text: str) -> str:
    parts = _FORMULA.split(text if text.strip() else re.sub(r"\s+", " ", text))
    return "".join(
        f"$`{' '.join(unescape(part).split())}`$" if at % 2 else inert(part)
        for at, part in enumerate(parts)
    )


def _as_link(image: re.Match[str]) -> str:
    return f'<a href="{image[1]}">{image[1]}</a>' if "://" in image[1] else escape(image[1])


def _styler_rules(css: str) -> str:
    """pandas' Styler aims each rule at its own table, by id. No other rule is kept."""
    kept = []
    for selectors, body in _RULE.findall(css):
        if all(re.fullmatch(r"#T_[\w .:()-]+", each.strip()) for each in selectors.split(",")):
            kept.append(f"{' '.join(selectors.split())} {{ {_declarations(body)} }}")
    return " ".join(kept)


def _declarations(css: str) -> str:
    pairs = (each.partition(":") for each in css.split(";"))
    return "; ".join(
        f"{name.strip()}: {' '.join(value.split())}"
        for name, _, value in pairs
        if name.strip() in _STYLES.split()
        and re.fullmatch(r"(?!.*(?:url|image))[\w\s#%.,()!-]+", value, re.S)
    )


@functools.cache
def _cleaner() -> Any:
    import nh3

    def attribute(tag: str, name: str, value: str) -> str | None:
        if name == "href":
            return value if re.match("https?://|mailto:", value) else None
        if name == "id":
            return value if value.startswith("T_") else None
        if name == "class":
            return value if tag in ("table", "th", "td") else None
        return _declarations(value) or None if name == "style" else value

    attributes = {tag: set(names) for tag, names in nh3.ALLOWED_ATTRIBUTES.items()}
    attributes |= {"*": {"style", "id", "class", "title"}, "font": {"color"}}
    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS | {"font", "tfoot"},
        clean_content_tags=_NOT_SHOWN,
        attributes=attributes,
        attribute_filter=attribute,
        url_schemes={"http", "https", "mailto", "data"},
        link_rel=None,
    )
