"""Makes a piece of a page's HTML stand outside the site."""

import posixpath
import re
from collections.abc import Callable
from html import escape, unescape
from urllib.parse import unquote, urljoin

from site_builder.book.settings import Book


def with_links_outward(html: str, book: Book, page: str) -> str:
    """A link into a book that has no address becomes plain text."""

    def link(found: re.Match[str]) -> str:
        target = re.search(r'href="([^"]*)"', found[1])
        address = urljoin((book.url or "") + page, unescape(target[1])) if target else ""
        is_whole = re.match(r"\w+:", address)
        return f'<a href="{escape(address)}">{found[2]}</a>' if is_whole else found[2]

    return re.sub(r"<a\b([^>]*)>(.*?)</a>", link, html, flags=re.S)


def with_images_at(html: str, page: str, address_of: Callable[[str], str]) -> str:
    """`address_of` is given each image's path in the site."""

    def image(found: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(found[1])))
        return f'src="{address_of(path)}"'

    return re.sub(r'src="(\.\./files/[^"#]*)[^"]*"', image, html)
