// What an excerpt keeps of a view: a panel or two, sized to share a screen with some words.
import { clamp } from "../view/scale";
import type { Actions, Mark, Panel, View } from "../view/types";

/** A title may hold a live number, so a panel is also known by its place among those of its kind. */
export interface Place {
  title: string;
  kind: Panel["kind"];
  nth: number;
}

export interface Cut {
  panels: Place[];
  /** The label of the mark or row that stands out. */
  point: string;
}

const TALLEST = { alone: 290, overWords: 240, inPair: 190 };
/** A chart that is a strip among others would look lost on its own. */
const LOWEST_ALONE = 220;
/** A square chart's height is also its width, so it would lose twice over. */
const SQUARES_EXTRA = 50;

export function isPicture({ kind }: Panel): boolean {
  return kind === "Chart" || kind === "Bars";
}

export function placeOf(panel: Panel, { panels }: View): Place {
  const { title, kind } = panel;
  return { title, kind, nth: panels.filter((other) => other.kind === kind).indexOf(panel) };
}

/** The view of an excerpt whose one control is named `control`. */
export function cutDown(view: View, cut: Cut, control: string): View {
  const kept = keptOf(view, cut);
  const isPair = kept.filter(isPicture).length > 1;
  const tallest = isPair ? TALLEST.inPair : kept.length > 1 ? TALLEST.overWords : TALLEST.alone;
  const fitted = (panel: Panel): Panel => {
    const width = isPair ? "half" : "full";
    if (panel.kind === "Note") return { ...panel, width, actions: own(panel.actions, control) };
    if (panel.kind !== "Chart") return { ...panel, width };
    const marks = panel.marks.map((mark) => movedOnlyBy(control, mark));
    const lowest = kept.length === 1 && panel.y.shown ? LOWEST_ALONE : 0;
    const room = tallest + (panel.square && !isPair ? SQUARES_EXTRA : 0);
    return { ...panel, width, marks, height: clamp(panel.height, lowest, room) };
  };
  return {
    ...view,
    panels: kept.map(fitted),
    landmarks: view.landmarks.filter(([name]) => name === control),
    shortcuts: [],
    featured: [],
    hidden: [],
    controls: [],
    exports: [],
  };
}

/** A state with no answer lacks the panels, and has a note that says why. */
function keptOf({ panels }: View, cut: Cut): Panel[] {
  const found = cut.panels.flatMap(({ title, kind, nth }) => {
    const alike = panels.filter((panel) => panel.kind === kind);
    return alike.find((panel) => title && panel.title === title) ?? alike[nth] ?? [];
  });
  if (found.length) return [...new Set(found)];
  const note = panels.find(({ kind }) => kind === "Note");
  return note ? [note] : panels.slice(0, 1);
}

function own(actions: Actions, control: string): Actions {
  return actions.filter(([, changes]) => changes.every(([name]) => name === control));
}

/** A handle for a control that the excerpt lacks becomes a plain dot, and its cursor a plain rule. */
function movedOnlyBy(control: string, mark: Mark): Mark {
  const kept = (name: string) => (name === control ? name : "");
  if (mark.kind === "Rule") return { ...mark, drags: kept(mark.drags) };
  if (mark.kind !== "Handle") return mark;
  const { x, y, point, sets_x, sets_y, color, label, key, opacity, guide } = mark;
  if (control && [point?.[0], sets_x, sets_y].includes(control)) {
    const ownPoint = point?.[0] === control ? point : null;
    return { ...mark, point: ownPoint, sets_x: kept(sets_x), sets_y: kept(sets_y) };
  }
  const look = { color, label: "", key: key || label, opacity, guide, size: 4.5, hollow: false };
  return { kind: "Points", x: [x], y: [y], shape: "circle", names: [], named: false, ...look };
}
