// A sim as `Sim.to_json` in pycore/sim writes it, with what the builder adds.
import type { Actions, Menu, MultiSelect, Pairs, Point, Value } from "../view/types";
import type { Cut } from "./cut";

interface ControlOf<Kind, Default> {
  kind: Kind;
  name: string;
  label: string;
  default: Default;
}

export interface Slider extends ControlOf<"Slider", number> {
  low: number;
  high: number;
  step: number | null;
  log: boolean;
  stops: number[];
  whole: boolean;
  snaps: boolean;
  unit: string;
  play: boolean;
  landmarks: Pairs<string, number>;
}

export interface Draggable extends ControlOf<"Draggable", Point[]> {
  x: Point;
  y: Point;
}

export interface Upload extends ControlOf<"Upload", string> {
  megabytes: number;
  sets: Pairs<string, Value>;
}

export type Control =
  | Slider
  | Menu
  | MultiSelect
  | ControlOf<"Toggle", boolean>
  | ControlOf<"NewSample", number>
  | Draggable
  | Upload;

export interface Definition {
  title: string;
  controls: Control[];
  presets: Actions;
  precompute: string[];
}

export interface Spec extends Definition {
  name: string;
  /** The file of frames for each choice of the `precompute` controls. */
  frames: Pairs<Value[], string>;
  /** Files of other views, each with its states, as changes from the defaults. */
  named: Pairs<State[], string>;
  /** For an excerpt: the values of the controls that it lacks, and what it keeps of a view. */
  excerpt?: { fixed: State; cut: Cut };
  /** The path of its code. A moving picture has none, and only the views that the build made. */
  source: string;
  fullLibrary: boolean;
}

export type State = Record<string, Value>;

export function defaultsOf({ controls }: Definition): State {
  return Object.fromEntries(controls.map((control) => [control.name, control.default]));
}

export function mainSlider({ controls }: Definition): Slider | undefined {
  return controls.find((control) => control.kind === "Slider");
}

export function stepsOf({ controls }: Definition): Menu | undefined {
  return controls.find((control): control is Menu => control.kind === "Menu" && control.steps);
}

export function controlNamed({ controls }: Definition, name: string): Control | undefined {
  return controls.find((control) => control.name === name);
}

/** An open menu gets its options from the view, and so from the reader's own file. */
export function isOpen(control: Control): control is Menu | MultiSelect {
  return (control.kind === "Menu" || control.kind === "MultiSelect") && !control.options.length;
}

export function same(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
