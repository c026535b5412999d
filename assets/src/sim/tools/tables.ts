// The numbers behind a view's pictures, as tables.
import type { Bars, Cell, Chart, Mark, View } from "../../view/types";
import { same } from "../spec";

export interface Numbers {
  title: string;
  columns: string[];
  rows: Cell[][];
}

export function numbersOf(view: View): Numbers[] {
  return view.panels.flatMap((panel): Numbers[] => {
    if (panel.kind === "Chart") return ofChart(panel);
    if (panel.kind === "Bars") return [ofBars(panel)];
    if (panel.kind === "Table") return [panel];
    if (panel.kind !== "Readouts") return [];
    const rows = panel.items.map(({ label, value }) => [label, value]);
    return [{ title: panel.title, columns: ["Quantity", "Value"], rows }];
  });
}

function fromColumns(title: string, columns: [string, Cell[]][]): Numbers {
  const rows = (columns[0]?.[1] ?? []).map((_, row) => columns.map(([, all]) => all[row] ?? null));
  return { title, columns: columns.map(([name]) => name), rows };
}

function ofBars({ title, axis, names, series, reference }: Bars): Numbers {
  const columns = [...series, ...(reference ? [reference] : [])].flatMap((one) => {
    const label = one.label || axis.label;
    const both: [string, Cell[]][] = [
      [label, one.values],
      [`${label} ±`, one.errors],
    ];
    return one.errors.length ? both : both.slice(0, 1);
  });
  return fromColumns(title || axis.label, [["Name", names], ...columns]);
}

/** A mark's columns, beside its x. Marks that only guide the eye have none. */
function columnsOf(mark: Mark, chart: Chart): [string, Cell[]][] {
  const label = mark.label || mark.key || chart.y.label;
  if (mark.kind === "Line") return [[label, mark.y]];
  if (mark.kind === "Points") {
    const names: [string, Cell[]][] = mark.names.length ? [["Name", mark.names]] : [];
    return [...names, [label, mark.y]];
  }
  // biome-ignore format: a column to a pair
  if (mark.kind === "Band") return [[`${label}, low`, mark.low], [`${label}, high`, mark.high]];
  // biome-ignore format: a column to a pair
  if (mark.kind === "Rects" && mark.solid) return [["to", mark.x2], [label, mark.y2]];
  // biome-ignore format: a column to a pair
  if (mark.kind === "Segments" && mark.label) return [[`${label}, from`, mark.y], ["to", mark.y2]];
  return [];
}

function ofChart(chart: Chart): Numbers[] {
  // Marks over the same x share a table.
  const groups: [string, Cell[]][][] = [];
  for (const mark of chart.marks) {
    const columns = columnsOf(mark, chart);
    if (!columns.length || !("x" in mark) || !Array.isArray(mark.x) || !mark.x.length) continue;
    const group = groups.find(([first]) => same(first?.[1], mark.x));
    if (group) group.push(...columns);
    else groups.push([[chart.x.label, mark.x], ...columns]);
  }
  const title = chart.title || chart.y.label;
  const handles = chart.marks.flatMap((m) => (m.kind === "Handle" ? [[m.label, m.x, m.y]] : []));
  const moved = { title, columns: ["Point", chart.x.label, chart.y.label], rows: handles };
  return [...groups.map((group) => fromColumns(title, group)), ...(handles.length ? [moved] : [])];
}

/** One file, with a blank line between tables. */
export function csvOf(tables: Numbers[]): string {
  const lines = ({ title, columns, rows }: Numbers) =>
    [...(tables.length > 1 && title ? [[title]] : []), columns, ...rows].map(
      (row) => `${row.map(csvCell).join(",")}\n`,
    );
  return tables.map((table) => lines(table).join("")).join("\n");
}

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  if (/^[-−]?\d+(\.\d+)?$/.test(cell)) return cell.replace("−", "-");
  // A spreadsheet would run text that starts like a formula.
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
