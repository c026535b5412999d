// The controls as markup, for the build and for the page.
import { say } from "../strings";
import { type Content, h } from "../view/markup";
import { htmlText } from "../view/text";
import type { Actions, Menu, MultiSelect, View } from "../view/types";
import { actionButton } from "../view/words";
import { textOf } from "./query";
import { drawSlider } from "./slider";
import {
  type Control,
  type Definition,
  defaultsOf,
  isOpen,
  mainSlider,
  type State,
  same,
  stepsOf,
} from "./spec";
import { drawNextStep, drawSteps } from "./steps";
import { drawUpload, type Uploaded } from "./upload-control";

const MANY_OPTIONS = 12;

export interface Look {
  state: State;
  view: Pick<View, "landmarks" | "shortcuts" | "idle" | "featured" | "hidden" | "controls">;
  playing: string | null;
  uploads: Record<string, Uploaded>;
  /** The state from before a preset, a link or Cancel set the reader's file aside. */
  setAside?: State;
  /** Open menus whose options are those of an earlier file or choice. */
  outdated?: string[];
  /** Until the script runs, the controls would do nothing. */
  disabled: boolean;
}

/** The control that matters, a fold for the others, and the buttons that invite a change. */
export function drawControls(sim: Definition, look: Look): Content {
  const steps = stepsOf(sim);
  const { featured, hidden, shortcuts } = look.view;
  const isSetting = ({ kind }: Control) => kind !== "NewSample" && kind !== "Draggable";
  const settings = sim.controls.filter((one) => isSetting(one) && one !== steps);
  const main = mainSlider(sim) ?? (steps ? undefined : settings[0]);
  const isUpload = ({ kind }: Control) => kind === "Upload";
  const isDrawn = (control: Control) => !hidden.includes(control.name) && filledIn(control, look);
  const open = settings.filter(({ name }) => featured.includes(name));
  const folded = settings
    .filter((one) => one !== main && !open.includes(one))
    .toSorted((a, b) => +isUpload(b) - +isUpload(a));
  const buttons = (actions: Actions) => actions.map((one) => actionButton(one, look.disabled));
  const unplaced = [...waysBack(look), ...shortcuts];
  const presets = [
    ...(unplaced.length ? [h("span", { class: "shortcuts" }, buttons(unplaced))] : []),
    ...buttons(sim.presets),
  ];
  const draw = (controls: Control[]) => controls.map((control) => drawControl(control, look));
  const arrivals = sim.controls.flatMap((one) =>
    one.kind === "Upload" && look.state[one.name]
      ? [...one.sets, [one.name, look.state[one.name]]]
      : [],
  );
  const usual = { ...defaultsOf(sim), ...(steps && Object.fromEntries(arrivals)) };
  const changed = folded.filter(
    (one) => isDrawn(one) && !same(look.state[one.name], usual[one.name]),
  );
  const summary = h(
    "summary",
    {},
    say(folded.some(isUpload) && !steps ? "control.your_file" : "control.settings"),
    h(
      "span",
      { class: "changed" },
      changed.length ? say("control.changed", { count: changed.length }) : "",
    ),
  );
  const fold = h(
    "details",
    { class: "more-controls" },
    summary,
    h("div", { class: "other-controls" }, draw(folded)),
  );
  const rest = draw(sim.controls.filter((control) => !isSetting(control)));
  // Handles have nothing to show here, so where they are all there is, words point to them.
  const hint = sim.controls.length === 1 && sim.controls[0]?.kind === "Draggable";
  const dragHint = hint && h("span", { class: "control-label" }, say("control.drag_hint"));
  return [
    steps && drawSteps(steps, look),
    (steps || open.length > 0) && h("div", { class: "featured" }, draw(open)),
    h("div", { class: "main-control" }, main ? drawControl(main, look) : dragHint),
    folded.length > 0 && fold,
    steps && drawNextStep(steps, look),
    presets.length
      ? group("presets", say("control.presets"), presets, rest)
      : h("div", { class: "presets" }, rest),
  ];
}

/** To each file that a preset, a link or Cancel has set aside. */
function waysBack({ uploads, state, setAside = {} }: Look): Actions {
  const waiting = Object.entries(uploads).find(([name]) => setAside[name] && !state[name]);
  if (!waiting) return [];
  return [[say("control.back_to_file", { name: waiting[1].filename }), Object.entries(setAside)]];
}

function group(className: string, label: string, ...content: Content[]): Content {
  const name = h("span", { class: "control-label", "aria-hidden": "true" }, htmlText(label));
  return h("div", { class: className, role: "group", "aria-label": label }, name, content);
}

/** An open menu as the view has filled it in, or nothing while it has not. */
function filledIn(control: Control, look: Look): Control | undefined {
  if (!isOpen(control)) return control;
  return look.view.controls.find(({ name }) => name === control.name);
}

function drawControl(declared: Control, look: Look): Content {
  const control = filledIn(declared, look);
  // Something holds the place, so that the controls after it keep their elements and their focus.
  if (!control || look.view.hidden.includes(control.name)) return h("span", { hidden: true });
  const { name, label } = control;
  const value = look.state[name] ?? control.default;
  const shared = { name, autocomplete: "off", disabled: look.disabled };
  const idle = look.view.idle.includes(name);
  const outdated = look.outdated?.includes(name) ? " outdated" : "";
  const className = `control ${control.kind.toLowerCase()}${idle ? " idle" : ""}${outdated}`;
  const hidden = h("input", { type: "hidden", name, value: textOf(value) });
  switch (control.kind) {
    case "Slider": {
      const found = new Map(look.view.landmarks).get(name) ?? [];
      const landmarks = [...control.landmarks, ...found];
      const playing = look.playing === name;
      const slider = { value: Number(value), landmarks, playing, disabled: look.disabled };
      return h("div", { class: className }, drawSlider(control, slider));
    }
    case "Menu": {
      const text = h("span", { class: "control-label" }, htmlText(label));
      const menu = h("select", { ...shared, "aria-label": label }, options(control, value));
      return h("label", { class: className }, text, menu);
    }
    case "MultiSelect":
      return group(className, label, checkboxes(control, value as string[], look.disabled));
    case "Toggle": {
      const box = h("input", { type: "checkbox", ...shared, checked: value === true });
      return h("label", { class: className }, box, h("span", {}, htmlText(label)));
    }
    case "NewSample": {
      const button = { type: "button", class: "button", "data-steps": name };
      const title = idle && say("control.no_sample");
      const draw = h("button", { ...button, disabled: look.disabled || idle, title }, label);
      return h("div", { class: className }, draw, hidden);
    }
    case "Draggable":
      return hidden;
    case "Upload": {
      const inUse = value ? look.uploads[name] : undefined;
      return group(className, label, drawUpload(control, inUse, look.disabled));
    }
  }
}

function options(menu: Menu, chosen: unknown): Content {
  return menu.options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
}

function checkboxes({ name, options }: MultiSelect, chosen: string[], disabled: boolean): Content {
  const ticked = new Set(chosen);
  const boxes = options.map(([value, label]) => {
    const box = { type: "checkbox", name, value, autocomplete: "off", disabled };
    const input = h("input", { ...box, checked: ticked.has(value) });
    return h("label", {}, input, h("span", {}, label));
  });
  const all = options.map(([value]) => value);
  const shortcuts = options.length > MANY_OPTIONS && [
    actionButton([say("control.tick_all"), [[name, all]]], disabled),
    actionButton([say("control.tick_none"), [[name, []]]], disabled),
  ];
  return h("div", { class: "choices" }, shortcuts, boxes);
}
