"""Code blocks, coloured by Pygments."""

import functools
import re
from html import escape

import pygments
from pygments.lexer import Lexer


def highlight(code: str, info: str) -> str:
    """A code block. As on GitHub, a language that is not known is set plain."""
    language = re.match(r"[{.\s]*([\w+#-]*)", info)
    body = escape(code, quote=False)
    if language and language[1] and (lexer := _lexer(language[1].lower())):
        from pygments.formatters.html import HtmlFormatter

        body = pygments.highlight(code, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n")
    return f'<div class="highlight"><pre tabindex="0"><code>{body}</code></pre></div>'


@functools.cache
def _lexer(language: str) -> Lexer | None:
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
