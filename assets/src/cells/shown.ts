// What a cell shows besides text, as pycore/browser/outputs.py describes it. The build draws it too.
import { h, type Tag } from "../view/markup";
import type { View } from "../view/types";

export interface Plot {
  kind: "Plot";
  media_type: string;
  base64: string;
  size: [number, number];
  description: string;
}

export interface Frame {
  kind: "Frame";
  rows: { text: string; isHeading: boolean; columns: number; rows: number }[][];
  heading_rows: number;
  note: string;
}

export type Shown = Plot | Frame | { kind: "View"; view: View };

/** As an image, in which an SVG can neither run a script nor fetch. */
export function drawPlot(plot: Plot, src = `data:${plot.media_type};base64,${plot.base64}`): Tag {
  const [width, height] = plot.size;
  return h("img", { class: "plot", src, width, height, alt: plot.description });
}

export function drawFrame({ rows, heading_rows, note }: Frame): Tag {
  const span = (count: number) => count > 1 && count;
  const drawn = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map(({ text, isHeading, columns, rows }) =>
        h(
          isHeading && text.trim() ? "th" : "td",
          { colspan: span(columns), rowspan: span(rows) },
          text.trim(),
        ),
      ),
    ),
  );
  const head = h("thead", {}, drawn.slice(0, heading_rows));
  const table = h("table", {}, head, h("tbody", {}, drawn.slice(heading_rows)));
  return h(
    "div",
    { class: "cell-frame" },
    h("div", { class: "scroll", tabindex: 0 }, table),
    note && h("p", {}, note),
  );
}
