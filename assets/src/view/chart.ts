import { say } from "../strings";
import { bottomAxis, sideAxis } from "./axes";
import type { Area, Frame } from "./frame";
import { innerLabels } from "./labels";
import { marginLabels } from "./margin-labels";
import { drawMark, toneAndKey } from "./marks";
import { type Content, flatten, h, type Tag } from "./markup";
import { clamp } from "./scale";
import { drawStrays } from "./strays";
import { significant } from "./text";
import type { Chart, Mark } from "./types";

// Room for the width of a stroke that runs along the edge.
const BLEED = 1;

export function picture(width: number, height: number, name: string, ...content: Content[]): Tag {
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  return h("svg", { class: "picture", ...size, role: "img", "aria-label": name }, content);
}

export function drawChart(chart: Chart, frame: Frame, live: boolean): Tag {
  const { width } = frame;
  const [x, y] = [chart.x.label, chart.y.label];
  const axes = x && y ? say("figure.axes", { x, y }) : x || y;
  const name = [chart.title, axes].filter(Boolean);
  return picture(
    width,
    chart.height,
    name.join(": ") || say("figure.diagram"),
    chart.y.shown && sideAxis(chart.y, frame, width),
    chart.x.shown && bottomAxis(chart.x, frame.x, frame, width),
    drawMarks(chart, frame, live),
    h("g", {}, marginLabels(chart, frame)),
    h("g", {}, innerLabels(chart, frame)),
  );
}

export function drawMarks(chart: Chart, area: Area, live: boolean): Content {
  const x = area.left - BLEED;
  const y = area.top - BLEED;
  const width = area.right - area.left + 2 * BLEED;
  const height = area.bottom - area.top + 2 * BLEED;
  // Dots may overhang the edge. The rest is clipped by an inner svg, which needs no id.
  const overhangs = (mark: Mark) => mark.kind === "Points" || mark.kind === "Handle";
  const draw = (marks: Mark[]) => marks.map((mark) => drawMark(mark, chart, area, live));
  const clip = { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` };
  const strays = chart.marks.map((mark) => {
    const arrows = flatten(drawStrays(mark, chart, area));
    return arrows.length > 0 && h("g", toneAndKey(mark), arrows);
  });
  return [
    h("svg", clip, draw(chart.marks.filter((mark) => !overhangs(mark)))),
    h("g", {}, draw(chart.marks.filter(overhangs)), strays),
  ];
}

/** Real buttons over the handles, for the keyboard, for touch and for screen readers. */
export function handleButtons(chart: Chart, frame: Frame): Content {
  return chart.marks.map((mark, index) => {
    if (mark.kind === "Rule" && mark.drags && mark.y !== null) {
      // A finger that moves up or down scrolls the page, unless it starts on this strip.
      const top = clamp(frame.y(mark.y), frame.top, frame.bottom);
      const style = `top:${top}px;left:${frame.left}px;width:${frame.right - frame.left}px`;
      return h("div", { class: "level-grip", style });
    }
    if (mark.kind !== "Handle") return null;
    const left = clamp(frame.x(mark.x), frame.left, frame.right);
    const top = clamp(frame.y(mark.y), frame.top, frame.bottom);
    const name = mark.label || say("figure.point");
    return h("button", {
      type: "button",
      class: `handle tone-${mark.color}`,
      style: `left:${left}px;top:${top}px`,
      "data-mark": index,
      "aria-label": say("figure.handle", {
        name,
        x: significant(mark.x, 3),
        y: significant(mark.y, 3),
      }),
    });
  });
}
