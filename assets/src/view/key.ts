// A key above a picture, for what cannot be labelled in place.
import { say } from "../strings";
import { darkness, SHADES } from "./fields";
import { strokeOf, toneAndKey } from "./marks";
import { type Attributes, type Content, h } from "./markup";
import { symbol } from "./shapes";
import { htmlText, significant } from "./text";
import type { Bars, Chart, Heat, Mark, Series } from "./types";

const BLOCK = "M2,2H16V10H2Z";
const SHADE_WIDTH = 3;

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
    case "Histogram":
      return { class: "solid", d: BLOCK };
    case "Band":
    case "Polygon":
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
  const heats = chart.marks.filter((mark) => mark.kind === "Heat");
  return [...labelled.values(), ...heats.map(colorBar)];
}

/** A heat map's scale, from one end of its reach to the other. */
function colorBar(heat: Heat): Content {
  const { middle, reach, label } = heat;
  const oneSided = middle === 0 && heat.z.every((row) => row.every((value) => value >= 0));
  const first = oneSided ? 0 : -SHADES;
  const shades = Array.from({ length: SHADES - first + 1 }, (_, index) =>
    h("path", {
      class: `solid tone-${first + index < 0 ? heat.below : heat.color}`,
      "fill-opacity": (heat.opacity * darkness(Math.abs(first + index))).toFixed(3),
      d: `M${index * SHADE_WIDTH},1h${SHADE_WIDTH}v10h${-SHADE_WIDTH}Z`,
    }),
  );
  const size = { width: shades.length * SHADE_WIDTH, height: 12 };
  return h(
    "span",
    { class: "color-bar" },
    htmlText(`${label} ${significant(oneSided ? 0 : middle - reach, 3)}`.trim()),
    h("svg", { class: "picture", ...size, role: "img", "aria-label": say("figure.to") }, shades),
    htmlText(significant(middle + reach, 3)),
  );
}

export function barsKey({ series, reference }: Bars): Content[] {
  const named = ({ color, label }: Series, swatch: Attributes) =>
    label && entry({ class: `tone-${color}` }, label, swatch);
  const tick = { class: "stroke", "stroke-width": 1.5, d: "M9,0V12" };
  const bars = series.map((one) => named(one, { class: "solid", d: BLOCK }));
  return [...bars, reference && named(reference, tick)].filter(Boolean);
}
