import { say } from "../../strings";
import { h } from "../../view/markup";
import { patch } from "../../view/patch";
import { drawTable } from "../../view/table";
import { htmlText } from "../../view/text";
import type { Table } from "../../view/types";
import type { Sim } from "../sim";
import { type Numbers, numbersOf } from "./tables";

const MOST_ROWS = 250;

function asTable({ title, columns, rows }: Numbers): Table {
  const plain = { colors: [], strong: [], muted: [], shade: null, decimals: null };
  return { kind: "Table", width: "full", title, columns, rows: rows.slice(0, MOST_ROWS), ...plain };
}

export function openNumbers(sim: Sim, body: HTMLElement, closed: AbortSignal): void {
  const draw = () => {
    const { view } = sim.stage;
    if (!view) return;
    const tables = numbersOf(view).map((numbers) => [
      h("p", { class: "panel-title" }, htmlText(numbers.title)),
      drawTable(asTable(numbers)),
      numbers.rows.length > MOST_ROWS &&
        h("p", {}, say("numbers.first_rows", { count: MOST_ROWS })),
    ]);
    patch(body, [h("p", {}, htmlText(view.description)), tables]);
  };
  sim.addEventListener("view", draw, { signal: closed });
  draw();
}
