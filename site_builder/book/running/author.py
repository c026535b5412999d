"""Whoever is waiting for a build, and may edit the book meanwhile."""

from collections.abc import Callable
from dataclasses import dataclass

from site_builder.core.problems import Problem


@dataclass(frozen=True)
class Author:
    has_edited: Callable[[], bool] = lambda: False  # since this build began
    # Is given the place of code that is running long, and None once that has ended.
    show_delay: Callable[[Problem | None], None] = lambda _: None


ABSENT = Author()
