// A sim's state in a link. Whatever a link holds, the state that comes out is a valid one.
import { clamp } from "../view/scale";
import type { Point, Value } from "../view/types";
import { accepted } from "./slider";
import { type Control, type Definition, defaultsOf, isOpen, type State, same } from "./spec";

export const LARGEST_SEED = 999_999;

/** Nothing of the reader's own file goes into a link. */
function isLinkable(control: Control): boolean {
  return control.kind !== "Upload" && !isOpen(control);
}

export function stateFrom(query: string, sim: Definition): State {
  return { ...defaultsOf(sim), ...namedIn(query, sim) };
}

export function namedIn(query: string, sim: Definition): State {
  const given = new URLSearchParams(query);
  const state: State = {};
  for (const control of sim.controls.filter(isLinkable)) {
    const text = given.get(control.name);
    if (text !== null) state[control.name] = parse(control, text) ?? control.default;
  }
  return state;
}

export function queryOf(state: State, sim: Definition, theme?: string | null): string {
  const query = new URLSearchParams();
  for (const { name, default: usual } of sim.controls.filter(isLinkable)) {
    if (!same(state[name], usual)) query.set(name, textOf(state[name] ?? null));
  }
  if (theme === "light" || theme === "dark") query.set("theme", theme);
  return query.size ? `?${query.toString().replaceAll("%2C", ",")}` : "";
}

export function textOf(value: Value): string {
  return String(typeof value === "boolean" ? Number(value) : (value ?? ""));
}

function numberIn(text: string): number | undefined {
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

function parse(control: Control, text: string): Value | undefined {
  const number = numberIn(text);
  switch (control.kind) {
    case "Slider":
      if (number === undefined) return undefined;
      return accepted(control, number);
    case "NewSample":
      return number === undefined ? undefined : clamp(Math.round(number), 0, LARGEST_SEED);
    case "Toggle":
      return /^(0|1|false|true)$/i.test(text) ? /^(1|true)$/i.test(text) : undefined;
    case "Menu":
      return control.options.find(([value]) => value === text)?.[0];
    case "MultiSelect": {
      const given = text.split(",");
      const known = control.options.map(([value]) => value).filter((one) => given.includes(one));
      return known.length || !text ? known : undefined;
    }
    case "Draggable": {
      const numbers = text.split(",").map(numberIn);
      if (numbers.length !== 2 * control.default.length || numbers.includes(undefined)) break;
      return control.default.map(
        (_, index): Point => [
          clamp(numbers[2 * index] ?? 0, ...control.x),
          clamp(numbers[2 * index + 1] ?? 0, ...control.y),
        ],
      );
    }
  }
  return undefined;
}
