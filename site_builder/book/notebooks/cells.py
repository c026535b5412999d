"""What a notebook's author has shown, folded or hidden of each cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from site_builder.book.cell_options import Options, read_options

Showing = Literal["shown", "folded", "hidden"]


@dataclass(frozen=True)
class Cell:
    number: int
    kind: str
    source: str  # a code cell's lacks its options
    options: Options
    input: Showing
    output: Showing
    outputs: list[Any]  # those that are not hidden
    attachments: dict[str, Any]


def text_of(value: Any) -> str:
    """A notebook stores text whole, or as a list of its lines."""
    return "".join(value)


def cells_of(notebook: Any) -> Iterator[Cell]:
    for number, cell in enumerate(notebook["cells"], 1):
        kind, source, about = cell["cell_type"], text_of(cell["source"]), cell.get("metadata", {})
        if kind not in ("markdown", "code", "raw"):
            raise ValueError(f"it has a cell of the type {kind!r}")
        options = read_options(source) if kind == "code" else Options(source)
        for name in ("echo", "include", "output"):  # Quarto reads these from the metadata too.
            if name in about:
                options.values.setdefault(name, str(about[name]))
        seen, put_out = _showing(about, options, "input"), _showing(about, options, "output")
        outputs = [] if put_out == "hidden" else cell.get("outputs", [])
        tags = _tags(about, options)
        for stream, option in (("stdout", "stdout"), ("stderr", "warning")):
            if f"remove-{stream}" in tags or options.is_off(option):
                outputs = [each for each in outputs if each.get("name") != stream]
        attachments = {} if seen == "hidden" else cell.get("attachments", {})
        yield Cell(number, kind, options.code, options, seen, put_out, outputs, attachments)


def _tags(about: Any, options: Options) -> set[str]:
    return {tag.replace("_", "-") for tag in (*about.get("tags", ()), *options.texts("tags"))}


def _showing(about: Any, options: Options, part: str) -> Showing:
    tags, is_input = _tags(about, options), part == "input"
    is_collapsed = about.get("jupyter", {}).get("source_hidden" if is_input else "outputs_hidden")
    is_removed = not tags.isdisjoint(("remove-cell", f"remove-{part}"))
    if is_collapsed or is_removed or not options.shows("echo" if is_input else "output"):
        return "hidden"
    is_folded = is_input and (options.is_on("code-fold") or about.get("cellView") == "form")
    return "folded" if is_folded or not tags.isdisjoint(("hide-cell", f"hide-{part}")) else "shown"
