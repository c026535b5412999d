// A menu that heads its figure as a row of steps, and the button that leads to the next one.
import { type Content, h } from "../view/markup";
import type { Menu } from "../view/types";
import type { Look } from "./controls";
import type { Sim } from "./sim";
import { stepsOf } from "./spec";

export function drawSteps({ name, label, options }: Menu, { state, disabled }: Look): Content {
  const steps = options.map(([value, text]) => {
    const radio = { type: "radio", name, value, autocomplete: "off", disabled };
    return h("label", {}, h("input", { ...radio, checked: value === state[name] }), text);
  });
  return h("div", { class: "steps", role: "radiogroup", "aria-label": label }, steps);
}

/** A view that calls the steps idle has something to be put right first. */
export function drawNextStep({ name, options }: Menu, { state, view, disabled }: Look): Content {
  const [value, label] = options[options.findIndex(([one]) => one === state[name]) + 1] ?? [];
  const button = {
    type: "button",
    class: "button primary",
    "data-sets": JSON.stringify([[name, value]]),
    disabled: disabled || view.idle.includes(name),
  };
  return h("div", { class: "next-step" }, label && h("button", button, label));
}

/** A new step is read from its top, which a long one before it will have left off the screen. */
export function keepStepInView(sim: Sim): void {
  const name = stepsOf(sim.spec)?.name;
  if (!name) return;
  let step = sim.state[name];
  sim.addEventListener("view", () => {
    const [last, { top, bottom }] = [step, sim.root.getBoundingClientRect()];
    step = sim.shown.state[name];
    const isInUse = sim.root.contains(document.activeElement) || bottom > 0;
    if (step !== last && top < 0 && isInUse) sim.root.scrollIntoView({ behavior: "instant" });
  });
}
