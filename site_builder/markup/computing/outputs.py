"""What a chapter's code has put out, waiting to be set in the page in that order."""

import sys
from typing import Any, NamedTuple

from pycore.browser.outputs import Plot, pending
from pycore.browser.showing import show_if_plot
from site_builder.markup.computing.values import in_markdown, markdown_table

__all__ = ["Plot", "pending"]

MOST_ROWS = 200


class Printed(NamedTuple):
    text: str


Output = str | Plot | Printed  # plain text is Markdown


def take() -> list[Output]:
    taken, pending[:] = list(pending), []
    return taken


def display(value: Any) -> None:
    """Put out the value of a fence's last line, as a notebook would."""
    if is_frame(value):
        pending.append(frame_table(value, ".4g"))
    elif value is not None and not show_if_plot(value) and "matplotlib." not in repr(value):
        pending.append(Printed(f"{value!r}\n"))


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return bool(pandas and isinstance(value, pandas.DataFrame | pandas.Series))


def frame_table(frame: Any, spec: str) -> str:
    """Its text stays text. An index that only counts the rows is left out."""
    frame = frame.to_frame("" if frame.name is None else frame.name) if frame.ndim == 1 else frame
    if len(frame) > MOST_ROWS:
        raise ValueError(
            f"a table may have {MOST_ROWS} rows, and this has {len(frame):,}; use .head()"
        )
    counts_rows = frame.index.dtype.kind == "i" and frame.index.name is None
    counts_rows = counts_rows and list(frame.index) == list(range(len(frame)))
    header = [*(() if counts_rows else frame.index.names), *frame.columns]
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    levels = [
        () if counts_rows else key if frame.index.nlevels > 1 else (key,) for key in frame.index
    ]
    rows = ([*map(_label, key), *map(_cell, row)] for key, row in zip(levels, cells, strict=True))
    return markdown_table(map(_label, header), rows, spec)


def _label(name: object) -> str:
    parts = name if isinstance(name, tuple) else (name,)
    return in_markdown(" ".join(str(part) for part in parts if part is not None))


def _cell(value: object) -> object:
    if isinstance(value, float):
        # Rounding 12345.6 to 1.235e+04 would only make it harder to read.
        return round(value) if 1e4 <= abs(value) < 1e15 else value
    is_plain = value is None or (isinstance(value, int) and not isinstance(value, bool))
    return value if is_plain else in_markdown(str(value).removesuffix(" 00:00:00"))
