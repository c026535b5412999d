"""How the rows were shared out, and where the held-out ones may be no fair test."""

from collections import Counter
from collections.abc import Iterator

from pycore.analysis.association import Grouping, bar_for, known_pairs, ranks
from pycore.analysis.choices import Caution
from pycore.analysis.dependence import (
    follows,
    likeness_of_neighbours,
    time_within,
    trend_down_the_file,
)
from pycore.analysis.study import Study
from pycore.analysis.terms import Feature
from pycore.analysis.wording import label, some
from pycore.sim.words import count
from pycore.table.model import Column

FEW_GAPS, MANY_GAPS = 0.02, 0.1  # shares of the rows
FEWEST_COMPARED = 20
GRADED = 0.8  # the target's rank correlation with the row's place


def describe_split(study: Study) -> str:
    setup = study.setup
    time, group, marks = setup.time, setup.only("group"), setup.only("split")
    held = count(len(study.held), "row")
    order = f"by {time.name}" if time else "in the file"
    how = {
        "random": f"{held} are held out at random" + (f", by whole {group.name}" if group else ""),
        "last": f"The last {held} {order} are held out",
        "first": f"The first {held} {order} are held out",
        "marked": f"{held} are held out as {marks.name if marks else ''} marks them",
    }[study.split]
    training = count(len(study.training), "training row")
    if study.sampled_from:
        training = (
            f"a random sample of {len(study.training):,} of the {study.sampled_from:,} others"
        )
    folds = count(len(study.folds.tested), "fold")
    if study.is_by_time:
        folds += ", each after the rows that it learns from" if study.folds.forward else " in order"
    elif group:
        folds += f", by whole {group.name}"
    return f"{how}. The penalty is chosen on {training}, in {folds}."


def cautions_on_rows(study: Study) -> list[Caution]:
    checks = (_order, _groups, _copies, _gaps, _unseen, _one_sided)
    return [caution for check in checks for caution in check(study)]


def _order(study: Study) -> Iterator[Caution]:
    setup, name = study.setup, study.outcome.name
    fixes = {"Hold out the last rows": {"split": "last"}}
    if setup.time:
        if study.split == "random" and follows(setup.time.values, study.outcome):
            text = f"{name} moves with {setup.time.name}, so a random split lets the model"
            yield Caution("order", f"{text} learn from the future.", fixes, spoils=True)
        return
    is_graded = trend_down_the_file(study.outcome) > GRADED
    if study.is_by_time and is_graded:
        text = f"{name} rises or falls all through the file. If that is because it was sorted,"
        fixes = {"Hold out at random": {"split": "random"}}
        yield Caution("order", f"{text} its ends are no fair test.", fixes, spoils=True)
    if study.split != "random" or setup.only("group") or _ungrouped(study):
        return
    likeness = likeness_of_neighbours(study.outcome, [each.column for each in setup.features])
    if likeness and is_graded:
        yield Caution(
            "order",
            f"{name} rises or falls all through the file. If the file was sorted by it, or by "
            "something like it, a random split is right. Only if it is in time order is it not.",
            {"It is in time order": {"split": "last"}},
        )
    elif likeness:
        yield Caution(
            "order",
            f"Neighbouring rows are alike in {name}, with a correlation of {likeness:.2f}. If "
            "they are in order of time, place or batch, a random split may flatter the model.",
            fixes,
            spoils=True,
        )


def _ungrouped(study: Study) -> Column | None:
    """A column that marks groups, if the analyst has yet to say what it is."""
    setup = study.setup
    found = (p.column for p in setup.findings.groups if p.column.name not in setup.choices.uses)
    return None if setup.only("group") or setup.time else next(found, None)


def _groups(study: Study) -> Iterator[Caution]:
    setup, group = study.setup, study.setup.only("group")
    if group:
        if group.name not in setup.choices.uses:
            use = "number" if group.kind == "number" else "category"
            yield Caution(
                "groups",
                f"{group.name} is taken to mark groups of rows, so it is not a feature.",
                {"It is a feature": {"uses": {group.name: use}}},
            )
        trained = {group.values[row] for row in study.training}
        if shared := sum(group.values[row] in trained for row in study.held):
            yield Caution(
                "groups",
                f"{shared:,} of the held-out rows share their {group.name} with training rows, so "
                "the score is for known ones, and not for new ones.",
                {f"Hold out by {group.name}": {"split": "random"}},
            )
        return
    if column := _ungrouped(study):
        name = column.name
        text = (
            f"The rows come in {column.distinct:,} blocks by {name}, and a random split tests only "
            "on blocks that the model knows. To predict for new ones, hold out whole blocks."
        )
        fixes: dict[str, dict[str, object]] = {f"Group by {name}": {"uses": {name: "group"}}}
        if time := time_within(column, [*setup.survey.profiles.values()]):
            uses = {time.column.name: "time" if time.is_dated else "trend"}
            fixes[f"Predict later {time.column.name}"] = {"uses": uses, "split": "last"}
        yield Caution("groups", text, fixes, spoils=True)


def _copies(study: Study) -> Iterator[Caution]:
    if not study.copies:
        return
    first, trained = study.copies.get, {study.copies.get(row, row) for row in study.training}
    shared = sum(first(row, row) in trained for row in study.held)
    row, original = next(iter(study.copies.items()))
    text = (
        f"Repeated rows: {len(study.copies):,}, such as line {study.table.lines[row]}, a copy of "
        f"line {study.table.lines[original]}. "
    )
    if shared:
        text += f"This split holds out copies of {shared:,} training rows."
    else:
        text += "Copies are kept together, on one side of each split."
    yield Caution("copies", text, spoils=shared > 0.05 * len(study.held))


def _gaps(study: Study) -> Iterator[Caution]:
    features = {f"lacking {feature.name}" for feature in study.setup.features}
    lost = {row: why for row, why in study.left_out.items() if why in features}
    is_unlike = _differ_in_target(study, set(lost))
    if is_unlike or len(lost) > MANY_GAPS * len(study.table):
        doubt = "The rest may not be a fair sample."
        if is_unlike:
            doubt = f"They differ in {study.outcome.name} from the rest, which are no fair sample."
        yield Caution(
            "gaps",
            f"Gaps cost {len(lost):,} of the {len(study.table):,} rows, most of them for "
            f"{Counter(lost.values()).most_common(1)[0][0]}. {doubt}",
            {"Fill the gaps in": {"gaps": "fill"}},
            spoils=True,
        )


def _differ_in_target(study: Study, rows: set[int]) -> bool:
    if len(rows) < max(FEWEST_COMPARED, FEW_GAPS * len(study.table)):
        return False
    everywhere = range(len(study.table))
    sides, y = known_pairs([row in rows for row in everywhere], study.outcome.level, everywhere)
    return Grouping.of(sides, ranks(y), None).z > bar_for(1)


def _categories(study: Study) -> list[Feature]:
    return [feature for feature in study.setup.features if feature.use == "category"]


def _unseen(study: Study) -> Iterator[Caution]:
    rows, found = set(), []
    for feature in _categories(study):
        known, values = set(feature.cells(study.training)), feature.column.values
        if new := [row for row in study.held if values[row] not in known]:
            rows.update(new)
            labels = some([label(v) for v in dict.fromkeys(values[row] for row in new)])
            found.append(f"{feature.name} ({labels})")
    if rows:
        yield Caution(
            "unseen",
            f"A category that no training row has is in {len(rows):,} of the {len(study.held):,} "
            f"held-out rows: {some(found, 3)}. It counts as the average of the known ones.",
            spoils=len(rows) > 0.1 * len(study.held),
        )


def _one_sided(study: Study) -> Iterator[Caution]:
    """A category in which something never happens has no finite coefficient without a penalty."""
    outcome, found = study.outcome, []
    if study.family not in ("binomial", "poisson", "cox"):
        return
    happened = outcome.strata(study.training) or list(map(bool, study.y(study.training)))
    for feature in _categories(study):
        cells = feature.cells(study.training)
        sizes, pairs = Counter(cells), set(zip(cells, happened, strict=True))
        for category, size in sizes.items():
            sides = {side for value, side in pairs if value == category}
            if len(sides) == 1 and (study.classes or not any(sides)):
                found.append(f"{feature.name}: {label(category)} ({count(size, 'row')})")
    if found:
        what = "one class" if study.classes else "no events" if outcome.status else "zeros"
        yield Caution(
            "one-sided",
            f"In training, {'there are' if outcome.status else 'there is only'} {what} in "
            f"{some(found)}. Only the penalty keeps such a coefficient finite.",
        )
