"""A notebook as readers may have it: only what its page shows."""

import json
import re
from collections.abc import Sequence
from typing import Any

from site_builder.book.notebooks.cells import Cell


def published_notebook(cells: Sequence[Cell], metadata: Any) -> str:
    kept = [each for cell in cells if (each := _published(cell))]
    notebook = {
        "cells": [cell | {"id": f"cell-{at}", "metadata": {}} for at, cell in enumerate(kept)],
        "metadata": {
            key: metadata[key] for key in ("kernelspec", "language_info") if key in metadata
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False) + "\n"


def _published(cell: Cell) -> dict[str, Any] | None:
    source = "" if cell.input == "hidden" else cell.source
    if cell.kind == "markdown" and source:
        attached = {"attachments": cell.attachments} if cell.attachments else {}
        return {
            "cell_type": "markdown",
            "source": re.sub(r"(?s)<!--.*?-->", "", source),
            **attached,
        }
    if cell.kind == "code" and (source or cell.outputs):
        # A traceback quotes the code, which may be hidden.
        outputs = [
            each | {"traceback": []} if "traceback" in each and not source else each
            for each in cell.outputs
        ]
        return {"cell_type": "code", "source": source, "execution_count": None, "outputs": outputs}
    return None
