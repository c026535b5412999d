"""The table as the page read it, for the scripts: plain CSV, with each row's part and fold."""

from pycore.analysis import Design, Study, label
from pycore.sim import as_text, csv_text

TIDY = "tidy.csv"
LEADING = ["(line)", "(part)", "(fold)", "(weight)", "(exposure)", "(target)", "(event)"]


def tidy_table(study: Study) -> str:
    rows, outcome, features = study.pool.rows, study.outcome, study.setup.features
    parts = dict.fromkeys(study.training, "training") | dict.fromkeys(study.held, "held out")
    folds = dict(zip(study.training, study.folds.parts, strict=True))
    sizes = [study.setup.only(use) for use in ("weight", "exposure")]
    target = [outcome.column.values[row] for row in rows]
    columns = [
        [study.table.lines[row] for row in rows],
        [parts.get(row, "unused") for row in rows],
        [folds.get(row, -1) for row in rows],
        *([column.values[row] if column else 1 for row in rows] for column in sizes),
        [int(outcome.values[row]) for row in rows] if outcome.classes else target,
        [int(outcome.values[row][1]) if outcome.status else 1 for row in rows],
    ]
    for feature in features:
        cells = feature.cells(rows)
        columns.append(list(map(label, cells)) if feature.use == "category" else cells)
    return csv_text([*LEADING, *(feature.name for feature in features)], zip(*columns, strict=True))


def indicators(design: Design) -> dict[int, list[str]]:
    """By position in the tidy table, the categories that have an indicator. A column that is not
    used has none, and any other is of numbers."""
    features = design.study.setup.features
    found: dict[int, list[str]] = {
        position: [] for position, _ in enumerate(features, len(LEADING))
    }
    places = dict(zip(features, found, strict=True))
    for term in design.terms:
        if term.known:
            found[places[term.feature]].append(as_text(label(term.category)))
        else:
            del found[places[term.feature]]
    return found
