// A key above a picture, for what cannot be labelled in place.
import { strokeOf, toneAndKey } from "./marks";
import { type Attributes, type Content, h } from "./markup";
import { symbol } from "./shapes";
import { htmlText } from "./text";
import type { Bars, Chart, Mark, Series } from "./types";

const BLOCK = "M2,2H16V10H2Z";

function entry(attributes: Attributes, label: string, swatch: Attributes): Content {
  const picture = { class: "picture", width: 18, height: 12, "aria-hidden": "true" };
  return h("span", attributes, h("svg", picture, h("path", swatch)), htmlText(label));
}

function swatchOf(mark: Mark, chart: Chart): Attributes | null {
  switch (mark.kind) {
    case "Line":
    case "Segments":
    case "Contours": {
      const namedInPlace =
        mark.kind === "Line" && (chart.labels !== "key" || mark.label_at !== null);
      return namedInPlace ? null : { ...strokeOf(mark), d: "M1,6H17" };
    }
    case "Points":
      return { class: mark.hollow === true ? "hollow" : "dot", d: symbol(mark.shape, [9, 6], 4) };
    case "Rects":
      return { class: mark.solid ? "solid" : "tint outlined", d: BLOCK };
    case "Band":
    case "Polygon":
    case "Heat":
      return { class: "tint outlined", d: BLOCK };
    default:
      return null;
  }
}

export function chartKey(chart: Chart): Content[] {
  const labelled = new Map<string, Content>();
  for (const mark of chart.marks) {
    const swatch = mark.label && !labelled.has(mark.label) && swatchOf(mark, chart);
    const faded = swatch && { ...swatch, opacity: Math.max(mark.opacity, 0.4) };
    if (faded) labelled.set(mark.label, entry(toneAndKey(mark), mark.label, faded));
  }
  return [...labelled.values()];
}

export function barsKey({ series, reference }: Bars): Content[] {
  const named = ({ color, label }: Series, swatch: Attributes) =>
    label && entry({ class: `tone-${color}` }, label, swatch);
  const tick = { class: "stroke", "stroke-width": 1.5, d: "M9,0V12" };
  const bars = series.map((one) => named(one, { class: "solid", d: BLOCK }));
  return [...bars, reference && named(reference, tick)].filter(Boolean);
}
