// An equation is typeset once with placeholders, which are then swapped for live numbers in
// both its visible and its spoken form.
import { say } from "../strings";
import { escapeHtml, type Tag } from "./markup";
import { cellText } from "./text";
import type { Equation } from "./types";

/** TeX to its typeset form, placeholders and all. */
export type Templates = Record<string, string>;

const LIVE = /\\live\{([^}]*)\}/g;

/** Digits give a placeholder the height of the number that will replace it. */
export function withPlaceholders(tex: string): string {
  let slot = 0;
  return tex.replace(LIVE, () => `\\htmlClass{live}{\\text{@@${slot++}@@}}`);
}

export function drawEquation(equation: Equation, templates: Templates): Tag {
  const values = new Map(equation.values);
  const names = [...equation.tex.matchAll(LIVE)].map(([, name]) => name ?? "");
  const html = (templates[equation.tex] ?? "").replace(/@@(\d+)@@/g, (_, slot) =>
    escapeHtml(cellText(values.get(names[slot] ?? "") ?? null)),
  );
  const attributes = {
    class: "scroll",
    tabindex: 0,
    role: "group",
    "aria-label": say("figure.equation"),
  };
  return { name: "div", attributes, children: [], html };
}
