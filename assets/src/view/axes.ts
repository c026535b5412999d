import type { Box, Frame } from "./frame";
import { type Content, h } from "./markup";
import { clamp, type Scale, ticksAcross } from "./scale";
import { shortened, svgText, textWidth } from "./text";
import type { Axis } from "./types";

/** Text centred on `x`, moved in if it would cross the edge of the picture. */
function centred(text: string, x: number, y: number, width: number, className?: string): Content {
  const half = textWidth(text) / 2;
  const at = { x: clamp(x, half, width - half), y };
  return h("text", { ...at, "text-anchor": "middle", class: className }, svgText(text));
}

export function bottomAxis(axis: Axis, scale: Scale, area: Box, width: number): Content {
  const { left, right, bottom } = area;
  const ticks = ticksAcross(axis, right - left);
  const strokes = ticks.map(([value]) => `M${scale(value)},${bottom}v4`).join("");
  return h(
    "g",
    { class: "axis" },
    h("path", { d: `M${left},${bottom}H${right}${strokes}` }),
    ticks.map(([value, label]) => centred(label, scale(value), bottom + 18, width)),
    centred(shortened(axis.label, width), (left + right) / 2, bottom + 36, width, "axis-title"),
  );
}

export function sideAxis(axis: Axis, frame: Frame, width: number): Content {
  const { left, right, y, yTicks, ticksOnRight } = frame;
  const across = (value: number) => `M${left},${y(value)}H${right}`;
  const anchor = ticksOnRight ? "start" : "end";
  const x = ticksOnRight ? right + 7 : left - 7;
  const title = shortened(axis.label, width);
  const titleAt = ticksOnRight
    ? { x: width, "text-anchor": "end" }
    : { x: clamp(left - Math.min(34, 7 + textWidth(title)), 0, width - textWidth(title)) };
  return h(
    "g",
    { class: "axis" },
    h("path", { class: "grid", d: yTicks.map(([value]) => across(value)).join("") }),
    yTicks.some(([, label]) => label === "0") && h("path", { d: across(0) }),
    yTicks.map(([value, label]) =>
      h("text", { x, y: y(value) + 4, "text-anchor": anchor }, svgText(label)),
    ),
    h("text", { ...titleAt, y: 13, class: "axis-title" }, svgText(title)),
  );
}
