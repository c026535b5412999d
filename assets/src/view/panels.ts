// A view's panels on the figure's grid. css/view.css lays out the same grid.
import { barsHeight, drawBars } from "./bars";
import { drawChart, handleButtons } from "./chart";
import { drawEquation, type Templates } from "./equation";
import { barsKey, chartKey } from "./key";
import { type Content, h, type Tag } from "./markup";
import { drawTable } from "./table";
import { htmlText } from "./text";
import type { Bars, Chart, Panel } from "./types";
import { drawNote, drawReadouts, drawSentence } from "./words";

const GAP = 32;
const STACKED_BELOW = 640;
const SHARES = { full: 1, "two-thirds": 2 / 3, half: 1 / 2, third: 1 / 3 };
const STATIC_WIDTHS = { narrow: 343, wide: 896 };

export function panelWidth(panel: Panel, figureWidth: number): number {
  const share = figureWidth < STACKED_BELOW ? 1 : SHARES[panel.width];
  return Math.floor((figureWidth + GAP) * share - GAP);
}

/** With no width to go by, as at build time, pictures come both narrow and wide. */
export function drawPanel(panel: Panel, figureWidth: number | null, templates: Templates): Tag {
  const key =
    panel.kind === "Chart" ? chartKey(panel) : panel.kind === "Bars" ? barsKey(panel) : [];
  const title = panel.title && h("p", { class: "panel-title" }, htmlText(panel.title));
  return h(
    "div",
    { class: `panel ${panel.kind.toLowerCase()}-panel ${panel.width}` },
    h("div", { class: "panel-head" }, title, key.length > 0 && h("p", { class: "key" }, key)),
    h("div", { class: "panel-body" }, body(panel, figureWidth, templates)),
  );
}

function body(panel: Panel, figureWidth: number | null, templates: Templates): Content {
  switch (panel.kind) {
    case "Chart":
    case "Bars":
      return plot(panel, figureWidth);
    case "Table":
      return drawTable(panel);
    case "Readouts":
      return drawReadouts(panel);
    case "Equation":
      return drawEquation(panel, templates);
    case "Sentence":
      return drawSentence(panel);
    case "Note":
      return drawNote(panel);
    case "Code":
      return h("pre", { class: "scroll", tabindex: 0 }, h("code", {}, panel.text));
  }
}

function plot(panel: Chart | Bars, figureWidth: number | null): Content {
  const isChart = panel.kind === "Chart";
  const draw = (within: number) => {
    const width = panelWidth(panel, within);
    return isChart ? drawChart(panel, width, figureWidth !== null) : drawBars(panel, width);
  };
  const style = `height:${isChart ? panel.height : barsHeight(panel)}px`;
  if (figureWidth === null) {
    return Object.entries(STATIC_WIDTHS).map(([name, width]) =>
      h("div", { class: `plot ${name}`, style }, draw(width)),
    );
  }
  const cursor = isChart && panel.marks.find((mark) => mark.kind === "Rule" && mark.drags);
  return h(
    "div",
    { class: cursor ? "plot scrubs" : "plot", style },
    draw(figureWidth),
    isChart && handleButtons(panel, panelWidth(panel, figureWidth)),
  );
}
