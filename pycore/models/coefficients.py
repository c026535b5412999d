"""A fit's coefficients beside their names."""

from typing import Any, NamedTuple

from pycore.linalg.vectors import Matrix, Vector, times

MOST_SHOWN = 100  # rows, in a notebook


class Coefficient(NamedTuple):
    name: str
    coef: float
    coef_std: float | None  # None for the intercept


class ClassCoefficient(NamedTuple):
    label: Any
    name: str
    coef: float
    coef_std: float | None


class CoefficientTable(list[Any]):
    """It prints as a table, with the fit's notes, and `pandas.DataFrame` takes it as it is."""

    def __init__(
        self,
        names: list[str],
        slopes: Matrix,
        sds: Vector,
        intercepts: Vector,
        classes: list[Any] | None,
        notes: list[str],
    ) -> None:
        self.notes = notes
        for k, coef in enumerate(slopes):
            rows = [Coefficient("(intercept)", intercepts[k], None)] if intercepts else []
            rows += map(Coefficient, names, coef, times(coef, sds))
            self.extend([ClassCoefficient(classes[k], *row) for row in rows] if classes else rows)

    def __repr__(self) -> str:
        return _text(self, self.notes)

    def _repr_html_(self) -> str:
        return self.html("")

    def _shortened(self) -> tuple[list[Any], list[str]]:
        """A long table leaves out its zeros, and then its end, and says so."""
        rows = (self if len(self) <= MOST_SHOWN else [r for r in self if r.coef])[:MOST_SHOWN]
        hidden = f"{len(self) - len(rows):,} rows are not shown. print(fit.table()) has them all."
        return rows, [*self.notes, hidden] if len(rows) < len(self) else self.notes

    def brief(self) -> str:
        return _text(*self._shortened())

    def html(self, title: str) -> str:
        from html import escape  # No page has this module at first.

        rows, notes = self._shortened()
        line = '<tr><th style="text-align: left">{}</th><td>{}</td><td>{}</td></tr>'
        return "".join(
            [
                f"<p><code>{escape(title)}</code></p>" if title else "",
                "<table><thead><tr><th></th><th>coef</th><th>coef_std</th></tr></thead><tbody>",
                *(line.format(*map(escape, _cells(row))) for row in rows),
                "</tbody></table>",
                *(f'<p class="tex2jax_ignore mathjax_ignore">{escape(note)}</p>' for note in notes),
            ]
        )


def _text(rows: list[Any], notes: list[str]) -> str:
    cells = [["", "coef", "coef_std"], *map(_cells, rows)]
    width = max(len(name) for name, _, _ in cells)
    lines = [f"{name:{width}} {coef:>12} {per_sd:>12}".rstrip() for name, coef, per_sd in cells]
    return "\n".join(lines + notes)


def _cells(row: Coefficient | ClassCoefficient) -> list[str]:
    name = f"{row.label}, {row.name}" if isinstance(row, ClassCoefficient) else row.name
    return [name, f"{row.coef:.6g}", "" if row.coef_std is None else f"{row.coef_std:.6g}"]
