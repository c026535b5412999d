import { say } from "../strings";
import { PHONE_WIDTH } from "./grid";
import { h, type Tag } from "./markup";
import { cellText, htmlText, looksNumeric, textWidth } from "./text";
import type { Cell, Table } from "./types";

const LEAST_PHRASE = 90;
const CELL_PADDING = 10;

export function drawTable(table: Table): Tag {
  const colors = new Map(table.colors);
  const numeric = table.columns.map(
    (_, column) => column > 0 && table.rows.every((row) => looksNumeric(row[column] ?? null)),
  );
  const aligned = (column: number) => ({ class: numeric[column] ? "figures" : null });
  const text = (cell: Cell) => htmlText(cellText(cell, table.decimals));
  const stacks = !table.shade && leastWidth(table, numeric) > PHONE_WIDTH;
  const head = table.columns.map((name, column) =>
    h(name ? "th" : "td", { ...aligned(column), scope: name ? "col" : null }, htmlText(name)),
  );
  const rows = table.rows.map(([first = null, ...cells]) => {
    const name = cellText(first);
    const emphasis = table.strong.includes(name) ? "strong" : table.muted.includes(name) && "muted";
    const tone = colors.has(name) && `tone-${colors.get(name)}`;
    return h(
      "tr",
      { class: emphasis, "data-key": name },
      h("th", { scope: "row", class: tone }, htmlText(name)),
      cells.map((cell, index) =>
        h(
          "td",
          {
            ...aligned(index + 1),
            style: shading(cell, table.shade),
            "data-label": stacks && table.columns[index + 1],
          },
          text(cell),
        ),
      ),
    );
  });
  return h(
    "div",
    {
      class: "scroll",
      tabindex: 0,
      role: "group",
      "aria-label": table.title || say("figure.table"),
    },
    h(
      "table",
      {
        class: table.shade ? "matrix" : stacks && "stacks",
        style: `--columns:${table.columns.length}`,
      },
      h("thead", {}, h("tr", {}, head)),
      h("tbody", {}, rows),
    ),
  );
}

/** With every phrase wrapped as far as it can bear. Past a phone's width, each row becomes a card. */
function leastWidth({ columns, rows, decimals }: Table, numeric: boolean[]): number {
  const widths = columns.map((name, column) => {
    const cells = rows.map((row) => cellText(row[column] ?? null, decimals));
    const unbroken = [
      ...name.split(" "),
      ...cells.flatMap((cell) => (numeric[column] ? cell : cell.split(" "))),
    ];
    const phrase = Math.min(LEAST_PHRASE, Math.max(0, ...cells.map(textWidth)));
    return Math.max(phrase, ...unbroken.map(textWidth)) * 1.08 + CELL_PADDING;
  });
  return widths.reduce((sum, width) => sum + width, 0);
}

function shading(cell: Cell, full: number | null): string | null {
  if (!full || typeof cell !== "number") return null;
  const share = Math.round(40 * Math.min(1, Math.abs(cell) / full));
  return `background:color-mix(in srgb,var(--${cell < 0 ? "grey" : "accent"}) ${share}%,transparent)`;
}
