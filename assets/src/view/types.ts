// A view as `View.to_json` in pycore/sim writes it. A Python mapping arrives as pairs.

export type Pairs<Key, Item> = [Key, Item][];
export type Color = "ink" | "grey" | "accent" | "blue" | "orange" | "green" | "purple" | "red";
export type Cell = string | number | null;
export type Point = [number, number];
export type Value = number | string | boolean | string[] | Point[] | null;

export interface Axis {
  label: string;
  low: number;
  high: number;
  log: boolean;
  ticks: Pairs<number, string>;
  discrete: boolean;
  unit: number;
  shown: boolean;
}

interface MarkOf<Kind> {
  kind: Kind;
  color: Color;
  label: string;
  key: string;
  opacity: number;
  guide: boolean;
}

interface Stroke {
  dashed: boolean;
  weight: number;
}

interface Spans {
  x: number[];
  y: number[];
  x2: number[];
  y2: number[];
}

export interface Line extends MarkOf<"Line">, Stroke {
  x: number[];
  y: (number | null)[];
  steps: boolean;
  label_at: number | null;
}

export interface Points extends MarkOf<"Points"> {
  x: number[];
  y: number[];
  size: number;
  shape: "circle" | "square" | "diamond" | "triangle";
  hollow: boolean | boolean[];
  names: string[];
  named: boolean;
}

export interface Band extends MarkOf<"Band"> {
  x: number[];
  low: number[];
  high: number[];
}

export interface Polygon extends MarkOf<"Polygon"> {
  x: number[];
  y: number[];
  outline: boolean;
}

export interface Segments extends MarkOf<"Segments">, Spans, Stroke {
  arrows: boolean;
}

export interface Rects extends MarkOf<"Rects">, Spans {
  solid: boolean;
  outline: boolean;
}

export interface Histogram extends MarkOf<"Histogram"> {
  width: number;
  edges: number[];
  counts: number[];
}

export interface Rule extends MarkOf<"Rule"> {
  x: number | null;
  y: number | null;
  dashed: boolean;
  drags: string;
}

export interface Text extends MarkOf<"Text"> {
  x: number;
  y: number;
  text: string;
}

export interface Annotation extends MarkOf<"Annotation"> {
  x: number;
  y: number;
  text: string;
  at: Point;
}

export interface Brace extends MarkOf<"Brace"> {
  x: number;
  y: number;
  x2: number;
  y2: number;
  text: string;
}

export interface Contours extends MarkOf<"Contours">, Stroke {
  z: number[][];
  levels: number[];
}

export interface Heat extends MarkOf<"Heat"> {
  z: number[][];
  middle: number;
  reach: number;
  below: Color;
}

export interface Pixels extends MarkOf<"Pixels"> {
  x: number;
  y: number;
  z: number[][];
  below: Color;
}

export interface Handle extends MarkOf<"Handle"> {
  x: number;
  y: number;
  point: [string, number] | null;
  sets_x: string;
  sets_y: string;
  origin: Point;
  unit: number;
}

export type Mark =
  | Line
  | Points
  | Band
  | Polygon
  | Segments
  | Rects
  | Histogram
  | Rule
  | Text
  | Annotation
  | Brace
  | Contours
  | Heat
  | Pixels
  | Handle;

interface PanelOf<Kind> {
  kind: Kind;
  title: string;
  width: "full" | "two-thirds" | "half" | "third";
}

export interface Chart extends PanelOf<"Chart"> {
  x: Axis;
  y: Axis;
  marks: Mark[];
  height: number;
  square: boolean;
  labels: "right" | "left" | "key";
}

export interface Series {
  label: string;
  values: number[];
  color: Color;
  errors: number[];
}

export interface Bars extends PanelOf<"Bars"> {
  names: string[];
  series: Series[];
  axis: Axis;
  reference: Series | null;
  decimals: number;
}

export interface Table extends PanelOf<"Table"> {
  columns: string[];
  rows: Cell[][];
  colors: Pairs<string, Color>;
  strong: string[];
  muted: string[];
  shade: number | null;
  decimals: number | null;
}

export interface Readouts extends PanelOf<"Readouts"> {
  items: { label: string; value: Cell; color: Color }[];
}

export interface Equation extends PanelOf<"Equation"> {
  tex: string;
  values: Pairs<string, Cell>;
}

export interface Sentence extends PanelOf<"Sentence"> {
  text: string;
  colors: Pairs<string, Color>;
}

/** Buttons, each with the control values that it sets. */
export type Actions = Pairs<string, Pairs<string, Value>>;

export interface Note extends PanelOf<"Note"> {
  text: string;
  actions: Actions;
  tone: "" | "remark" | "caution" | "finding";
}

export interface Switch {
  name: string;
  text: string;
  counts: number[];
  options: Pairs<string, string>;
  chosen: string;
  muted: boolean;
}

export interface Switches extends PanelOf<"Switches"> {
  control: string;
  items: Switch[];
  actions: Actions;
}

export interface Downloads extends PanelOf<"Downloads"> {
  labels: string[];
}

export interface Code extends PanelOf<"Code"> {
  text: string;
}

export type Panel =
  Chart | Bars | Table | Readouts | Equation | Sentence | Note | Switches | Downloads | Code;

export interface Choice<Kind, Default> {
  kind: Kind;
  name: string;
  label: string;
  options: Pairs<string, string>;
  default: Default | null;
}

export type Menu = Choice<"Menu", string> & { steps: boolean };
export type MultiSelect = Choice<"MultiSelect", string[]>;

export interface View {
  panels: Panel[];
  description: string;
  landmarks: Pairs<string, Pairs<string, number>>;
  shortcuts: Actions;
  idle: string[];
  featured: string[];
  hidden: string[];
  imports: string[];
  controls: (Menu | MultiSelect)[];
  exports: { label: string; filename: string }[];
}
