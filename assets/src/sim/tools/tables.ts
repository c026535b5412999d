// The numbers behind a view's pictures, as tables.
import { say } from "../../strings";
import { scaleOf } from "../../view/scale";
import type { Axis, Bars, Cell, Chart, Mark, View } from "../../view/types";
import { same } from "../spec";
import { lookOf, namesOfDots } from "./headings";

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
    return [{ title: panel.title, columns: [say("numbers.quantity"), say("numbers.value")], rows }];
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
  return fromColumns(title || axis.label, [[say("numbers.name"), names], ...columns]);
}

type Column = [heading: string, cells: Cell[]];

/** The quantity that a position on the axis stands for. */
function reading(axis: Axis, position: number | null): Cell {
  if (position === null || !axis.discrete) return position && position * axis.unit;
  const whole = Math.round(position);
  return axis.ticks.find(([at]) => at === whole)?.[1] ?? whole;
}

/** A mark's columns, of which the first says which row is which. */
function columnsOf(mark: Mark, chart: Chart): Column[] {
  // On a chart of named rows, the quantity runs across.
  const sideways = chart.y.discrete && !chart.x.discrete;
  const [index, measure] = sideways ? [chart.y, chart.x] : [chart.x, chart.y];
  const turned = <T>(x: T, y: T): [T, T] => (sideways ? [y, x] : [x, y]);
  const isBare = mark.kind === "Points" && !mark.label && !mark.key && !mark.names.length;
  const ridden = isBare && !sideways ? namesOfDots(mark, chart) : [];
  const own = mark.label || (!sideways && mark.key) || (ridden.length === 1 && ridden[0]);
  const label = own || measure.label || chart.title || say("numbers.value");
  const where = (at: (number | null)[], heading = index.label || say("numbers.name")): Column => [
    heading,
    at.map((one) => reading(index, one)),
  ];
  const what = (values: (number | null)[], heading = label): Column => [
    heading,
    values.map((one) => reading(measure, one)),
  ];
  const upTo = index.label ? say("numbers.to", { name: index.label }) : say("figure.to");
  switch (mark.kind) {
    case "Line":
    case "Polygon":
    case "Points": {
      if (ridden.length > 1 && mark.kind === "Points") {
        const each = ridden.map((name, dot): Column => [name, what(mark.y.slice(dot, dot + 1))[1]]);
        return [where(mark.x.slice(0, 1)), ...each];
      }
      const [at, values] = turned<(number | null)[]>(mark.x, mark.y);
      const named = mark.kind === "Points" && mark.names.length > 0 && !sideways;
      return [
        where(at),
        ...(named ? [[say("numbers.name"), mark.names] as Column] : []),
        what(values),
      ];
    }
    case "Band":
      return [
        where(mark.x),
        what(mark.low, say("numbers.low", { name: label })),
        what(mark.high, say("numbers.high", { name: label })),
      ];
    case "Histogram": {
      const tops = mark.edges.map((edge) => edge + mark.width);
      return [where(mark.edges), where(tops, upTo), what(mark.counts)];
    }
    case "Rects":
    case "Segments": {
      const [[at, from], [until, to]] = [turned(mark.x, mark.y), turned(mark.x2, mark.y2)];
      const spans = same(where(at), where(until)) ? [] : [where(until, upTo)];
      if (mark.kind === "Rects" && !mark.solid) return [];
      if (mark.kind === "Rects") return [where(at), ...spans, what(to)];
      return [
        where(at),
        ...spans,
        what(from, say("numbers.from", { name: label })),
        what(to, say("numbers.to", { name: label })),
      ];
    }
    default:
      return [];
  }
}

function ofChart(chart: Chart): Numbers[] {
  const marks = chart.marks.filter(({ guide }) => !guide);
  // Marks over the same rows share a table.
  const groups: Column[][] = [];
  for (const mark of marks) {
    const [first, ...columns] = columnsOf(mark, chart);
    if (!first?.[1].length) continue;
    const group = groups.find((columns) => same(columns[0], first)) ?? [first];
    if (!groups.includes(group)) groups.push(group);
    for (const [heading, cells] of columns) {
      const namesake = group.find(([taken]) => taken === heading);
      if (!namesake) group.push([heading, cells]);
      else if (!same(namesake[1], cells)) group.push([`${heading} (${lookOf(mark)})`, cells]);
    }
  }
  const title = chart.title || chart.y.label || chart.x.label;
  const handles = marks.flatMap((m) =>
    m.kind === "Handle" ? [[m.label, reading(chart.x, m.x), reading(chart.y, m.y)]] : [],
  );
  const moved = {
    title,
    columns: [say("figure.point"), ...headingsOfAxes(chart)],
    rows: handles,
  };
  const tables: Numbers[] = [];
  for (const table of groups.map((group) => fromColumns(title, group))) {
    // Named rows that were drawn one at a time belong together.
    const earlier = chart.y.discrete && tables.find(({ columns }) => same(columns, table.columns));
    if (earlier) earlier.rows.push(...table.rows);
    else tables.push(table);
  }
  const rest = [moved, ofRules(marks, chart, title)].filter(({ rows }) => rows.length);
  return [...tables, ...marks.flatMap((mark) => ofGrid(mark, chart, title)), ...rest];
}

function headingsOfAxes({ x, y }: Chart): string[] {
  return [x.label || "x", y.label || (y.discrete ? say("numbers.name") : "y")];
}

function ofRules(marks: Mark[], chart: Chart, title: string): Numbers {
  const rows = marks.flatMap((mark) => {
    if (mark.kind !== "Rule" || !mark.label) return [];
    const axis = mark.x === null ? chart.y : chart.x;
    return [[mark.label, axis.label, reading(axis, mark.x ?? mark.y)]];
  });
  return { title, columns: [say("numbers.line"), say("numbers.axis"), say("numbers.at")], rows };
}

function ofGrid(mark: Mark, chart: Chart, title: string): Numbers[] {
  if (mark.kind === "Pixels") {
    const columns = (mark.z[0] ?? []).map((_, column) =>
      say("numbers.column", { number: column + 1 }),
    );
    const rows = mark.z.map((values, row) => [say("numbers.row", { number: row + 1 }), ...values]);
    return [{ title: mark.label || title, columns: [say("numbers.pixels"), ...columns], rows }];
  }
  if (mark.kind !== "Heat" && mark.kind !== "Contours") return [];
  const at = (axis: Axis, index: number, count: number) =>
    reading(
      axis,
      Number(
        scaleOf(axis, 0, count - 1)
          .invert(index)
          .toPrecision(6),
      ),
    );
  const rows = mark.z.flatMap((values, row) =>
    values.map((value, column) => [
      at(chart.x, column, values.length),
      at(chart.y, row, mark.z.length),
      value,
    ]),
  );
  const columns = [...headingsOfAxes(chart), mark.label || mark.key || say("numbers.height")];
  return [{ title, columns, rows }];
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
