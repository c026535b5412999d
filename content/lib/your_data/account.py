"""How the file was read: what became of each line and each column, and why."""

from collections import Counter, defaultdict

from pycore.analysis import Look, Setup, Study, lines
from pycore.sim import Export, count, csv_text, number
from pycore.table import Column, Table

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
USES = {
    "number": "Number",
    "category": "Category",
    "weight": "Weight",
    "exposure": "Exposure",
    "group": "Group",
    "time": "Time",
    "trend": "Time, trend",
    "split": "Split marks",
    "out": "Left out",
}
BINS = 12


def contents(column: Column) -> str:
    values = column.present
    if column.kind == "number" and column.distinct > 2:
        what = f"Numbers, {_exactly(min(values))} to {_exactly(max(values))}"
    elif column.kind == "date":
        what = f"Dates, such as {values[0]}"
    else:
        kind = "Numbers" if column.kind == "number" else "Text"
        what = f"{kind}, {count(column.distinct, 'value')}" if values else "Nothing"
    gaps = count(column.missing, "gap") if column.missing else "no gaps"
    return "; ".join([what, gaps, *column.notes])


def _exactly(value: float) -> str:
    return number(value, 6 if value.is_integer() else 4)


def histogram(column: Column) -> list[int]:
    """Of a column of numbers, or else of its commonest values."""
    if column.kind != "number" or column.distinct < 3:
        return [size for _, size in Counter(column.present).most_common(BINS)]
    low, high = min(column.present), max(column.present)
    bins = int(high - low) + 1 if column.distinct == high - low + 1 <= 2 * BINS else BINS
    found = Counter(
        int((value / 2 - low / 2) / (high / 2 - low / 2) * bins) for value in column.present
    )
    return [found[k] + found[bins] * (k == bins - 1) for k in range(bins)]


def use_of(setup: Setup, name: str) -> str:
    if name not in setup.uses:
        return "Target" if name == setup.outcome.column.name else "Event"
    reason = setup.reasons.get(name)
    return USES[setup.uses[name]] + (f": {reason}" if reason else "")


def omissions(table: Table, study: Study | None) -> list[tuple[int, str]]:
    gaps = study.left_out.items() if study else ()
    omitted = [(item.line, item.reason) for item in table.skipped]
    return omitted + [(table.lines[row], why) for row, why in gaps]


def describe_reading(table: Table, study: Study | None, filename: str) -> str:
    said = f"{count(len(table), 'row')} and {count(len(table.columns), 'column')}"
    if len(table.columns) > 1 and not filename.lower().endswith((".xlsx", ".xlsm")):
        said += f", separated by {SEPARATORS.get(table.separator, repr(table.separator))}"
    if any(column.decimal == "," for column in table.columns):
        said += ", with decimal commas"
    sentences = [f"{said}.", *table.notes[:3]]
    reasons = defaultdict(list)
    for line, reason in omissions(table, study):
        reasons[reason].append(line)
    parts = [f"{lines(numbers)}, {reason}" for reason, numbers in reasons.items()]
    if len(parts) > 6:
        parts[5:] = [count(sum(map(len, [*reasons.values()][5:])), "other line")]
    if parts:
        sentences.append(f"Left out: {'; '.join(parts)}.")
    return " ".join(sentences)


def reading_export(look: Look) -> Export:
    """It cuts nothing short."""

    def text() -> str:
        survey = look.setup.survey
        rows = [[n, use_of(look.setup, n), contents(survey[n])] for n in survey.table.names]
        for line, why in omissions(survey.table, look.study):
            rows.append([f"Line {line}", f"Left out: {why}", ""])
        return csv_text(["Column or line", "Use", "Read as"], rows)

    return Export("How it was read", "reading.csv", text)
