// Each panel of a view, with its title and key.
import { barsHeight, drawBars } from "./bars";
import { drawChart, handleButtons } from "./chart";
import { drawEquation, type Templates } from "./equation";
import { frameAmong, PHONE_WIDTH, panelWidth } from "./grid";
import { barsKey, chartKey } from "./key";
import { type Content, h, type Tag } from "./markup";
import { drawSwitches } from "./switches";
import { drawTable } from "./table";
import { htmlText } from "./text";
import type { Bars, Chart, Panel } from "./types";
import { drawDownloads, drawNote, drawReadouts, drawSentence } from "./words";

export interface Figure {
  panels: Panel[];
  width: number;
  /** A static figure cannot know the screen, so its pictures also come at a phone's width. */
  live: boolean;
  templates: Templates;
  /** A small static picture is drawn once, and scaled a little to fit. */
  isSmall?: boolean;
  /** A static figure that comes only at one narrow width. */
  isNarrow?: boolean;
}

export function drawPanel(panel: Panel, figure: Figure): Tag {
  const key =
    panel.kind === "Chart" ? chartKey(panel) : panel.kind === "Bars" ? barsKey(panel) : [];
  const title = panel.title && h("p", { class: "panel-title" }, htmlText(panel.title));
  return h(
    "div",
    {
      class: `panel ${panel.kind.toLowerCase()}-panel ${panel.width}`,
      "data-name": panel.title || null,
      "data-tone": (panel.kind === "Note" && panel.tone) || null,
    },
    h("div", { class: "panel-head" }, title, key.length > 0 && h("p", { class: "key" }, key)),
    h("div", { class: "panel-body" }, body(panel, figure)),
  );
}

function body(panel: Panel, figure: Figure): Content {
  switch (panel.kind) {
    case "Chart":
    case "Bars":
      return plot(panel, figure);
    case "Table":
      return drawTable(panel);
    case "Readouts":
      return drawReadouts(panel);
    case "Equation":
      return drawEquation(panel, figure.templates);
    case "Sentence":
      return drawSentence(panel);
    case "Note":
      return drawNote(panel);
    case "Switches":
      return drawSwitches(panel);
    case "Downloads":
      return drawDownloads(panel);
    case "Code":
      return h("pre", { class: "scroll", tabindex: 0 }, h("code", {}, panel.text));
  }
}

function plot(panel: Chart | Bars, figure: Figure): Content {
  const { panels, width: figureWidth, live, isSmall } = figure;
  const isChart = panel.kind === "Chart";
  const draw = (within: number) =>
    isChart
      ? drawChart(panel, frameAmong(panel, panels, within), live)
      : drawBars(panel, panelWidth(panel, within));
  const style = `height:${isChart ? panel.height : barsHeight(panel)}px`;
  if (isSmall) return h("div", { class: "plot small" }, draw(figureWidth));
  if (figure.isNarrow) return h("div", { class: "plot static", style }, draw(figureWidth));
  if (!live) {
    return Object.entries({ narrow: PHONE_WIDTH, wide: figureWidth }).map(([name, width]) =>
      h("div", { class: `plot ${name}`, style }, draw(width)),
    );
  }
  const cursor = isChart && panel.marks.find((mark) => mark.kind === "Rule" && mark.drags);
  return h(
    "div",
    { class: cursor ? "plot scrubs" : "plot", style },
    draw(figureWidth),
    isChart && handleButtons(panel, frameAmong(panel, panels, figureWidth)),
  );
}
