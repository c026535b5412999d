// What to call a mark in a table, when it has no name of its own.
import { say } from "../../strings";
import { areaIn } from "../../view/frame";
import { runsOf } from "../../view/shapes";
import type { Chart, Line, Mark, Point, Points } from "../../view/types";

/** Nearness is judged on a chart of this size. */
const BOX = { left: 0, top: 0, right: 1000, bottom: 1000 };
const NEAR = 15;

const KINDS: Partial<Record<Mark["kind"], string>> = {
  Line: "look.line",
  Points: "look.points",
  Polygon: "look.polygon",
  Band: "look.band",
  Histogram: "look.histogram",
  Rects: "look.rects",
  Segments: "look.segments",
};
const COLORS: Partial<Record<Mark["color"], string>> = {
  accent: "look.accent",
  grey: "look.grey",
  blue: "look.blue",
  orange: "look.orange",
  green: "look.green",
  purple: "look.purple",
  red: "look.red",
};

/** Dots on a cursor take the names of the lines that they ride on. Otherwise there are none. */
export function namesOfDots(dots: Points, chart: Chart): string[] {
  if (dots.x.some((x) => x !== dots.x[0])) return [];
  const area = areaIn(chart, BOX);
  const lines = chart.marks.filter(
    (mark): mark is Line => mark.kind === "Line" && !mark.guide && !!(mark.label || mark.key),
  );
  const names = dots.y.map((y) => {
    const at: Point = [area.x(dots.x[0] ?? 0), area.y(y)];
    const near = lines
      .map((line) => ({ line, gap: gapTo(runsOf(line, area), at) }))
      .filter(({ line, gap }) => gap < NEAR && (dots.y.length > 1 || line.color === dots.color))
      .toSorted((a, b) => a.gap - b.gap);
    return near[0]?.line;
  });
  // Where lines meet, each is ridden once.
  if (new Set(names).size < names.length || names.includes(undefined)) return [];
  return names.map((line) => line?.label || line?.key || "");
}

function gapTo(runs: Point[][], [x, y]: Point): number {
  const gaps = runs.flatMap((run) =>
    run.map(([fromX, fromY], index) => {
      const [toX, toY] = run[index + 1] ?? [fromX, fromY];
      if ((x - fromX) * (x - toX) > 0) return Number.POSITIVE_INFINITY;
      return Math.abs(fromY + ((toY - fromY) * (x - fromX)) / (toX - fromX || 1) - y);
    }),
  );
  return gaps.reduce((least, gap) => Math.min(least, gap), Number.POSITIVE_INFINITY);
}

/** Such as "dashed grey line", to tell apart marks that would share a heading. */
export function lookOf(mark: Mark): string {
  const word = (key?: string) => (key ? say(key) : "");
  const dashed = "dashed" in mark && mark.dashed ? say("look.dashed") : "";
  const look = say("look.whole", {
    dashed,
    color: word(COLORS[mark.color]),
    kind: word(KINDS[mark.kind]),
  });
  return look.replace(/ +/g, " ").trim();
}
