// Lines named at their ends, spread apart so that no two names touch.
import { type Frame, isNamedInMargin, LEADER } from "./frame";
import { toneAndKey } from "./marks";
import { type Content, h } from "./markup";
import { clamp, tenth } from "./scale";
import { runsOf } from "./shapes";
import { shortened, svgText } from "./text";
import type { Chart, Line } from "./types";

const LINE_HEIGHT = 14;

/** The nearest positions to sorted `wanted` that are `gap` apart: pool adjacent violators. */
function spreadApart(wanted: number[], gap: number, low: number, high: number): number[] {
  const pools: { sum: number; size: number }[] = [];
  wanted.forEach((position, index) => {
    const pool = { sum: position - index * gap, size: 1 };
    for (let last = pools.at(-1); last; last = pools.at(-1)) {
      if (last.sum / last.size <= pool.sum / pool.size) break;
      pool.sum += last.sum;
      pool.size += last.size;
      pools.pop();
    }
    pools.push(pool);
  });
  const highest = high - (wanted.length - 1) * gap;
  return pools
    .flatMap(({ sum, size }) => Array<number>(size).fill(clamp(sum / size, low, highest)))
    .map((start, index) => tenth(start + index * gap));
}

/** The height at which the line comes nearest to the side at `edge`. */
function endHeight(line: Line, frame: Frame, edge: number): number {
  let nearest = { distance: Number.POSITIVE_INFINITY, y: frame.bottom };
  for (const [x, y] of runsOf(line, frame).flat()) {
    if (Math.abs(x - edge) < nearest.distance) nearest = { distance: Math.abs(x - edge), y };
  }
  return clamp(nearest.y, frame.top, frame.bottom);
}

export function marginLabels(chart: Chart, frame: Frame): Content {
  const [edge, outward] = frame.ticksOnRight ? [frame.left, -1] : [frame.right, 1];
  const [low, high] = [frame.top - 2, frame.bottom];
  const ends = chart.marks
    .filter((mark) => isNamedInMargin(chart, mark))
    .slice(0, Math.floor((high - low) / LINE_HEIGHT) + 1)
    .map((line) => ({ line, y: endHeight(line, frame, edge) }))
    .sort((a, b) => a.y - b.y);
  const wanted = ends.map(({ y }) => y);
  const heights = spreadApart(wanted, LINE_HEIGHT, low, high);
  return ends.map(({ line, y }, index) => {
    const height = heights[index] ?? y;
    const leader = `M${edge + outward * 2},${y}L${edge + outward * (LEADER - 3)},${height}`;
    const at = { x: edge + outward * LEADER, y: tenth(height + 4) };
    return h(
      "g",
      toneAndKey(line),
      h("path", { class: "leader", d: leader }),
      h(
        "text",
        { ...at, "text-anchor": outward < 0 ? "end" : null },
        svgText(shortened(line.label, frame.labelRoom)),
      ),
    );
  });
}
