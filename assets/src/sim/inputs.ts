// Turns what the reader does to the controls into changes of state.
import { say } from "../strings";
import { readings } from "../typed-number";
import { clamp } from "../view/scale";
import { significant } from "../view/text";
import { saveExport } from "./downloads";
import { lapsingWith, putAside, visit } from "./own-file";
import { LARGEST_SEED } from "./query";
import type { Sim } from "./sim";
import { accepted, nearestStop, stepFrom, typedText, valueOfTrack } from "./slider";
import { controlNamed, type Slider } from "./spec";
import { guardTracks } from "./touch";

const PLAY_MILLISECONDS = 9000;

export function listenToControls(sim: Sim): void {
  const controls = sim.part("sim-controls");
  // A script may send either event, and a reader's hand sends both.
  for (const type of ["input", "change"]) {
    controls.addEventListener(type, ({ target }) => take(sim, target as HTMLInputElement, type));
  }
  sim
    .part("view")
    .addEventListener("change", ({ target }) => turn(sim, target as HTMLSelectElement));
  guardTracks(controls, () => sim.drawControls());
  // Some browsers turn a slider or a menu by the wheel while it has the focus.
  const letGo = ({ target }: Event) =>
    (target as Element).closest<HTMLElement>("[type=range]:focus, select:focus")?.blur();
  controls.addEventListener("wheel", letGo, { passive: true });
  controls.addEventListener("click", unfoldDownwards);
  sim.root.addEventListener("click", ({ target }) => {
    const pressed = (target as Element).closest("button")?.dataset ?? {};
    const { sets, steps, plays, action, aside } = pressed;
    if (aside) putAside(sim, aside);
    if (pressed.export) void saveExport(sim, pressed.export);
    if (sets) apply(sim, sets, !!(target as Element).closest(".presets > button"));
    if (steps) void sim.set({ [steps]: (Number(sim.state[steps]) + 1) % (LARGEST_SEED + 1) });
    if (plays) void togglePlay(sim, plays);
    if (action === "reset") sim.reset();
    if (action === "undo") sim.undoReset();
    if (action === "back") sim.goBack();
    if (action === "retry") {
      sim.solver.python.start();
      void sim.refresh();
    }
  });
}

/** A preset starts from the defaults, so that it always gives the picture that it promises. */
function apply(sim: Sim, changes: string, isPreset: boolean): void {
  const given = Object.fromEntries(JSON.parse(changes));
  sim.playing = null;
  if (isPreset) visit(sim, given);
  else void sim.set(given);
}

function take(sim: Sim, input: HTMLInputElement, type: string): void {
  const control = controlNamed(sim.definition, input.name.replace(/-typed$/, ""));
  if (!control || control.kind === "Upload") return;
  const { name } = control;
  const set = (value: number | string | boolean | string[]) => {
    if (type === "change" && String(value) === String(sim.state[name])) return;
    if (sim.playing === name) sim.playing = null;
    void sim.set({ ...lapsingWith(sim, name), [name]: value });
  };
  if (control.kind === "Slider") {
    if (input.type === "range") set(valueOfTrack(control, input.valueAsNumber));
    else if (type === "change") takeTyped(sim, control, input);
  } else if (control.kind === "Menu") set(input.value);
  else if (control.kind === "Toggle") set(input.checked);
  else if (control.kind === "MultiSelect") {
    const ticked = input.closest(".choices")?.querySelectorAll<HTMLInputElement>(":checked");
    set([...(ticked ?? [])].map(({ value }) => value));
  }
}

/** A switch in the view adds "option:name" to its control, in place of any earlier one. */
function turn(sim: Sim, { dataset: { control, item }, value }: HTMLSelectElement): void {
  if (!control) return;
  const turned = (sim.state[control] ?? []) as string[];
  const others = turned.filter((one) => one.slice(one.indexOf(":") + 1) !== item);
  void sim.set({ [control]: [...others, `${value}:${item}`] });
}

function takeTyped(sim: Sim, slider: Slider, input: HTMLInputElement): void {
  // Of the ways to read "1,500", the last is the one that the axes use.
  const meant = readings(input.value, { inPercent: isInPercent(slider) });
  const typed = meant.findLast((one) => one >= slider.low && one <= slider.high) ?? meant.at(-1);
  const { label } = slider;
  const range = say("control.range", {
    label,
    low: significant(slider.low),
    high: significant(slider.high),
  });
  if (typed === undefined) {
    sim.tell(`${say("control.not_a_number", { typed: input.value })} ${range}`);
  } else {
    const value = sim.spec.source ? accepted(slider, typed) : nearestStop(slider, typed);
    sim.playing = null;
    void sim.set({ [slider.name]: value });
    if (typed < slider.low || typed > slider.high) sim.tell(range);
    else if (value !== typed) {
      const nearest = significant(value, 6);
      sim.tell(say("control.nearest", { label, typed: significant(typed, 6), nearest }));
    }
  }
  input.value = typedText(Number(sim.state[slider.name]));
}

function isInPercent({ unit, label }: Slider): boolean {
  const signs = `%,${say("reading.percent")}`.toLowerCase().split(/\s*[,，、]\s*/);
  return signs.some((sign) => sign && `${unit} ${label}`.toLowerCase().includes(sign));
}

const players = new WeakMap<Sim, symbol>();

async function togglePlay(sim: Sim, name: string): Promise<void> {
  const slider = controlNamed(sim.definition, name) as Slider;
  const player = Symbol();
  players.set(sim, player);
  sim.playing = sim.playing === name ? null : name;
  const pause = clamp(PLAY_MILLISECONDS / slider.stops.length, 60, 600);
  const next = () => stepFrom(slider, Number(sim.state[name]), 1);
  let value = sim.state[name] === slider.high ? slider.low : next();
  while (sim.playing === name && players.get(sim) === player) {
    if (value === slider.high) sim.playing = null;
    await Promise.all([sim.set({ [name]: value }), new Promise((go) => setTimeout(go, pause))]);
    value = next();
  }
  sim.drawControls();
}

/** A browser would hold the chart still, and so push the settings off the top of the screen. */
function unfoldDownwards({ target }: Event): void {
  if (!(target as Element).closest("summary")) return;
  const { style } = document.documentElement;
  style.setProperty("overflow-anchor", "none");
  requestAnimationFrame(() => requestAnimationFrame(() => style.removeProperty("overflow-anchor")));
}
