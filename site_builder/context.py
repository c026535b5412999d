"""What every step of a build is given."""

from dataclasses import dataclass

from site_builder.book import Book
from site_builder.bookcode import BookCode
from site_builder.cache import Cache
from site_builder.problems import Problems
from site_builder.progress import Progress
from site_builder.site import Site


@dataclass(frozen=True)
class Build:
    book: Book
    code: BookCode
    cache: Cache
    site: Site
    problems: Problems
    progress: Progress
