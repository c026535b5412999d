"""Which of the figure's many controls each step shows, and the example to download."""

from collections.abc import Sequence
from dataclasses import replace

from lib.your_data.example import example_text
from pycore.analysis import Study
from pycore.sim import Export, Panel, Sentence, Uploaded, View

FEATURED = {
    "look": ["file", "example", "decimal", "target", "kind", "event", "split"],
    "asking": [],
    "fit": [],
    "judge": [],
    "use": ["new"],
}
FOLDED = {
    "look": ["held", "gaps", "page", "seed"],
    "asking": ["file", "rows", "split"],
    "fit": [
        "penalty",
        "file",
        "example",
        "rows",
        "split",
        "held",
        "gaps",
        "estimator",
        "rule",
        "seed",
    ],
    "judge": ["file", "example", "rows", "split", "held", "gaps", "estimator", "rule", "seed"],
    "use": ["estimator", "rule"],
}
ALL = {name for names in (*FEATURED.values(), *FOLDED.values()) for name in names}


def laid_out(
    view: View, step: str, file: Uploaded, example: str, study: Study | None = None
) -> View:
    featured, idle = list(FEATURED[step]), list(view.idle)
    hidden = ALL.difference(featured, FOLDED[step])
    if file:
        idle.append("example")
        hidden.add("example")
    else:
        data = Export("Data", "flats.csv", lambda: example_text(example))
        view = replace(view, exports=[*view.exports, data])
        if step in ("fit", "judge"):
            view = replace(view, panels=_called_an_example(view.panels))
        if step == "fit":  # The figure opens here, and has to invite a file.
            featured.append("file")
    if study and study.split == "marked":
        idle.append("held")
    if study and study.split != "random" and study.is_by_time:
        idle.append("seed")
    return replace(view, featured=featured, hidden=sorted(hidden), idle=idle)


def _called_an_example(panels: Sequence[Panel]) -> list[Panel]:
    """After a reload the reader's file is gone, and these results must not pass for its own."""
    first = next(panel for panel in panels if isinstance(panel, Sentence))
    said = replace(first, text=f"Synthetic flats; Look takes your own table. {first.text}")
    return [said if panel is first else panel for panel in panels]
