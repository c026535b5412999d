"""What a chapter's code has put out, waiting to be set in the page in that order."""

import base64
import contextlib
import importlib
import re
import sys
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pycore.browser.outputs import Plot, pending
from pycore.browser.showing import show_if_plot
from site_builder.markup.computing.values import in_markdown, laid_out, markdown_table

__all__ = ["Plot", "pending"]

MOST_ROWS = 200
PLOTS = "module://pycore.browser.plots"
_FORMS = {"html": "text/html", "markdown": "text/markdown", "latex": "text/latex"}
_FORMS |= {"svg": "image/svg+xml", "png": "image/png", "jpeg": "image/jpeg"}
_FOR_THE_AUTHOR = (DeprecationWarning, PendingDeprecationWarning, FutureWarning, ResourceWarning)
_HOLDS_ARTISTS = re.compile(r"<matplotlib\.[\w.]+ (?:object )?at 0x")  # as boxplot() returns
_is_as_in_jupyter = ContextVar("is_as_in_jupyter", default=False)


class Printed(NamedTuple):
    text: str
    kind: Literal["stdout", "warning", "output"] = "output"  # the option that hides it


@dataclass(frozen=True)
class _Figures:
    text: str


Output = str | Plot | Printed  # plain text is Markdown


def to_json(output: Output) -> Any:
    return output if isinstance(output, str) else output._asdict()


def from_json(data: Any) -> Output:
    if isinstance(data, str):
        return data
    return Printed(**data) if "text" in data else Plot(**data)


def take() -> list[Output]:
    taken, pending[:] = list(pending), []
    return taken


@contextlib.contextmanager
def as_in_jupyter() -> Iterator[None]:
    """For code that the reader sees: pandas lays out its own frames, and warnings are put out."""
    tell_author = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
        if issubclass(category, _FOR_THE_AUTHOR):
            tell_author(message, category, *place)
        else:
            pending.append(Printed(f"{category.__name__}: {message}\n", "warning"))

    outer = _is_as_in_jupyter.set(True)
    warnings.showwarning = show  # type: ignore[assignment]
    try:
        yield
    finally:
        warnings.showwarning = tell_author
        _is_as_in_jupyter.reset(outer)


def display(*values: Any, **_: object) -> None:
    """Put out the value of a fence's last line, as a notebook would."""
    for value in values:
        if is_frame(value) and len(value) <= MOST_ROWS and not _is_as_in_jupyter.get():
            pending.append(frame_table(value, None))
        elif value is None or show_if_plot(value):
            continue
        elif hasattr(value, "_repr_text_") or not (forms := _forms_of(value)):
            if not _HOLDS_ARTISTS.search(text := laid_out(value)):
                pending.append(Printed(f"{text}\n"))
        else:
            from site_builder.book.notebooks.outputs import PLOT, shown

            html = shown(forms | {"text/plain": forms.get("text/plain", repr(value))}, {})
            pending.append(
                f'<figure class="figure">{html}</figure>' if html.startswith(PLOT) else html
            )


def _forms_of(value: Any) -> dict[str, Any]:
    """What an object offers Jupyter, by media type."""
    if type(value).__module__.startswith("plotly."):  # Asking it would open a browser.
        return {"application/vnd.plotly.v1+json": {}, "text/plain": ""}
    if isinstance(value, type):
        return {}
    with _notebooks_width(value):
        forms = {kind: _answer(value, f"_repr_{name}_") for name, kind in _FORMS.items()}
    if not any(forms.values()):  # Graphviz offers only this.
        forms = _answer(value, "_repr_mimebundle_", include=None, exclude=None) or {}
    return {
        kind: base64.b64encode(form).decode() if isinstance(form, bytes) else form
        for kind, form in forms.items()
        if isinstance(form, str | bytes | dict)
    }


def _answer(value: Any, method: str, **arguments: None) -> Any:
    """Without the metadata that may come with it."""
    answer = ask(**arguments) if callable(ask := getattr(value, method, None)) else None
    return answer[0] if isinstance(answer, tuple) else answer


def _notebooks_width(value: object) -> contextlib.AbstractContextManager[Any]:
    """Outside Jupyter, pandas would cut a frame's columns to fit the terminal."""
    pandas = sys.modules.get("pandas")
    if pandas and is_frame(value) and pandas.get_option("display.max_columns") == 0:
        return pandas.option_context("display.max_columns", 20)  # type: ignore[no-any-return]
    return contextlib.nullcontext()


def take_over_showing() -> None:
    """Outside Jupyter, IPython would print an object's address, and Plotly would open a browser."""
    # Its display() then calls print(). Packages hold on to display() itself, so that cannot change.
    if ipython := sys.modules.get("IPython.core.display_functions"):
        vars(ipython)["print"] = _print_for_ipython
    # Some packages choose a backend that shows nothing, which `%matplotlib inline` would undo.
    if (matplotlib := sys.modules.get("matplotlib")) and matplotlib.get_backend() != PLOTS:
        matplotlib.use(PLOTS)
    if "plotly" in sys.modules:
        importlib.import_module("plotly.io").show = lambda figure, *_, **__: display(figure)  # type: ignore[attr-defined]


def _print_for_ipython(*values: Any, **options: Any) -> None:
    if not options:  # With them, it is clear_output() that wipes a terminal's line.
        display(*values)


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return bool(pandas and isinstance(value, pandas.DataFrame | pandas.Series))


def frame_table(frame: Any, spec: str | None) -> str:
    """Its text stays text. With no `spec`, each column of floats has the digits that pandas shows.
    An index that only counts the rows is left out."""
    frame = frame.to_frame("" if frame.name is None else frame.name) if frame.ndim == 1 else frame
    if len(frame) > MOST_ROWS:
        raise ValueError(
            f"a table may have {MOST_ROWS} rows, and this has {len(frame):,}; use .head()"
        )
    counts_rows = frame.index.dtype.kind == "i" and frame.index.name is None
    counts_rows = counts_rows and list(frame.index) == list(range(len(frame)))
    header = [*(() if counts_rows else frame.index.names), *frame.columns]
    if spec is None:
        frame = frame.copy()
        for at in (at for at, kind in enumerate(frame.dtypes) if kind.kind == "f"):
            column = frame.iloc[:, at]
            shown = column.to_string(index=False, header=False, max_rows=None).split()
            frame.isetitem(
                at,
                [
                    _Figures(text) if known else None
                    for text, known in zip(shown, column.notna(), strict=False)
                ],
            )
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    levels = [
        () if counts_rows else key if frame.index.nlevels > 1 else (key,) for key in frame.index
    ]
    rows = ([*map(_label, key), *map(_cell, row)] for key, row in zip(levels, cells, strict=True))
    return markdown_table(map(_label, header), rows, ".6g" if spec is None else spec)


def _label(name: object) -> str:
    parts = name if isinstance(name, tuple) else (name,)
    return in_markdown(" ".join(str(part) for part in parts if part is not None))


def _cell(value: object) -> object:
    if isinstance(value, _Figures):
        return value.text
    if isinstance(value, float):
        # Rounding 12345.6 to 1.235e+04 would only make it harder to read.
        return round(value) if 1e4 <= abs(value) < 1e15 else value
    is_plain = value is None or (isinstance(value, int) and not isinstance(value, bool))
    return value if is_plain else in_markdown(str(value).removesuffix(" 00:00:00"))
