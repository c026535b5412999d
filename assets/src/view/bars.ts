import { say } from "../strings";
import { bottomAxis } from "./axes";
import { picture } from "./chart";
import { AXIS_ROOM, type Box } from "./frame";
import { type Content, h, type Tag } from "./markup";
import { clamp, covers, type Scale, scaleOf, tenth, ticksAcross } from "./scale";
import { dart, symbol } from "./shapes";
import { fixed, shortened, svgText, textWidth } from "./text";
import type { Bars, Series } from "./types";

const TOP = 4;

function thickness(bars: Bars): number {
  return bars.series.length > 1 ? 8 : 11;
}

function rowHeight(bars: Bars): number {
  return Math.max(21, bars.series.length * (thickness(bars) + 1) + 9);
}

export function barsHeight(bars: Bars): number {
  return TOP + bars.names.length * rowHeight(bars) + AXIS_ROOM;
}

function valueText(value: number, decimals: number): string {
  return value === 0 ? "0" : fixed(value, decimals);
}

export function drawBars(bars: Bars, width: number): Tag {
  const { axis, names, series, decimals } = bars;
  const nameRoom = Math.min(width * 0.34, Math.max(0, ...names.map(textWidth)));
  const extremes = [axis.low, axis.high, ...series.flatMap(({ values }) => values)];
  const column = Math.max(...extremes.map((value) => textWidth(valueText(value, decimals)))) + 10;
  // The figures give way before the bars do.
  const withValues = width - nameRoom - column * series.length > 125;
  const area = {
    left: Math.round(nameRoom + 12),
    right: width - (withValues ? column * series.length + 4 : 12),
    top: TOP,
    bottom: barsHeight(bars) - AXIS_ROOM,
  };
  const x = scaleOf(axis, area.left, area.right);
  const upright = (value: number) => `M${x(value)},${area.top}V${area.bottom}`;
  const grid = ticksAcross(axis, area.right - area.left).map(([value]) => upright(value));
  const rows = names.map((name, row) => {
    const y = tenth(middleOf(bars, area, row) + 4);
    const dropped = series.every(({ values }) => values[row] === 0);
    const values = series.map(({ values, color }, index) => {
      const at = { x: width - column * (series.length - 1 - index), y, "text-anchor": "end" };
      return h(
        "text",
        { ...at, class: `tone-${color}` },
        svgText(valueText(values[row] ?? 0, decimals)),
      );
    });
    const label = { x: nameRoom, y, "text-anchor": "end", class: dropped ? "dropped" : null };
    const strip = { y: TOP + row * rowHeight(bars), width, height: rowHeight(bars) };
    return h(
      "g",
      { "data-key": name },
      h("rect", { ...strip, class: "reach" }),
      h("text", label, svgText(shortened(name, nameRoom))),
      drawRow(bars, area, x, row),
      withValues && values,
    );
  });
  return picture(
    width,
    barsHeight(bars),
    [bars.title, say("figure.bars", { label: axis.label })].filter(Boolean).join(": "),
    h(
      "g",
      { class: "axis" },
      h("path", { class: "grid", d: grid.join("") }),
      covers(axis, 0) && h("path", { d: upright(0) }),
    ),
    bottomAxis(axis, x, area, width),
    rows,
  );
}

function middleOf(bars: Bars, area: Box, row: number): number {
  return area.top + ((row + 0.5) * (area.bottom - area.top)) / bars.names.length;
}

export function drawRow(bars: Bars, area: Box, scale: Scale, row: number): Content {
  const x = (value: number) => clamp(scale(value), area.left, area.right);
  const middle = middleOf(bars, area, row);
  const thick = thickness(bars);
  const bar = ({ values, errors, color }: Series, index: number) => {
    const value = values[row] ?? 0;
    const error = errors[row];
    const y = tenth(middle + (index - (bars.series.length - 1) / 2) * (thick + 1));
    // A bar that runs off the axis ends in a point.
    const tip = covers(bars.axis, value) ? 0 : 6 * Math.sign(x(value) - x(0));
    const end = `H${x(value)}l${tip},${thick / 2}l${-tip},${thick / 2}`;
    const shape =
      value === 0
        ? { class: "hollow", d: symbol("circle", [x(0), y], 3.5) }
        : { class: "solid", d: `M${x(0)},${y - thick / 2}${end}H${x(0)}Z` };
    const whisker = !!error && `M${x(value - error)},${y}H${x(value + error)}`;
    const cut = error && covers(bars.axis, value) ? [value - error, value + error] : [];
    const arrows = cut
      .filter((end) => !covers(bars.axis, end))
      .map((end) => dart([x(end), y], [x(end) === area.left ? -1 : 1, 0], 3));
    return h(
      "g",
      { class: `tone-${color}` },
      h("path", shape),
      whisker && h("path", { class: "stroke tone-ink", "stroke-width": 1.25, d: whisker }),
      arrows.length > 0 && h("path", { class: "dot stray tone-ink", d: arrows.join("") }),
    );
  };
  const mark = bars.reference?.values[row];
  const tall = rowHeight(bars) - 6;
  const tick = mark !== undefined &&
    covers(bars.axis, mark) && {
      class: `stroke tone-${bars.reference?.color}`,
      "stroke-width": 1.5,
      d: `M${x(mark)},${tenth(middle - tall / 2)}v${tall}`,
    };
  if (mark !== undefined && !tick) {
    const d = dart([x(mark), middle], [x(mark) === area.left ? -1 : 1, 0], 4.5);
    const stray = h("path", { class: `dot stray tone-${bars.reference?.color}`, d });
    return [bars.series.map(bar), stray];
  }
  // A tick shows over a bar, but leaves the dot of a zero clear.
  return mark === 0
    ? [tick && h("path", tick), bars.series.map(bar)]
    : [bars.series.map(bar), tick && [h("path", { ...tick, class: "halo" }), h("path", tick)]];
}
