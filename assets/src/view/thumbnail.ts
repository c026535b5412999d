// A sim's first picture without its words, as an SVG file of its own.

import paletteCss from "../../css/palette.css" with { type: "text" };
import pictureCss from "../../css/picture.css" with { type: "text" };
import { drawRow } from "./bars";
import { drawMarks } from "./chart";
import { areaIn } from "./frame";
import { type Content, h, toHtml } from "./markup";
import { scaleOf } from "./scale";
import { cellText, shortened, svgText } from "./text";
import type { Panel, View } from "./types";

const WIDTH = 320;
const HEIGHT = 190;
const BOX = { left: 14, top: 14, right: WIDTH - 14, bottom: HEIGHT - 14 };
const ROWS = 7;

export function drawThumbnail(view: View, accent: string | null): string {
  const first = (kind: Panel["kind"]) => view.panels.find((panel) => panel.kind === kind);
  const panel = first("Chart") ?? first("Bars") ?? first("Table");
  const css = `${paletteCss}${pictureCss}${accent ?? ""}`.replace(/\/\*.*?\*\/|\n\s*/gs, " ");
  const size = { width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` };
  const svg = { xmlns: "http://www.w3.org/2000/svg", class: "picture", ...size };
  return toHtml(h("svg", svg, h("style", {}, css), sketch(panel, view)));
}

function sketch(panel: Panel | undefined, view: View): Content {
  if (panel?.kind === "Chart") return drawMarks(panel, areaIn(panel, BOX), false);
  if (panel?.kind === "Bars") {
    const bars = { ...panel, names: panel.names.slice(0, ROWS) };
    const x = scaleOf(bars.axis, BOX.left, BOX.right);
    return bars.names.map((_, row) => drawRow(bars, BOX, x, row));
  }
  const rows =
    panel?.kind === "Table"
      ? panel.rows.map((row) => row.slice(0, 2))
      : (view.description.match(/\S.{0,44}(?=\s|$)/g) ?? []).map((line) => [line]);
  return rows.slice(0, ROWS).map((cells, row) =>
    cells.map((cell, column) => {
      const at = { x: column ? BOX.right : BOX.left, y: 30 + row * 23 };
      const text = shortened(cellText(cell), (BOX.right - BOX.left) / cells.length);
      return h("text", { ...at, "text-anchor": column ? "end" : null }, svgText(text));
    }),
  );
}
