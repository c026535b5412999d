// For `shrinkage mark`: the page's own rules, and formulas for pages that must stand alone.
import katex from "katex";
import { writtenHtml } from "../exercises/written-math";
import { type Macros, optionsFor } from "../math";

export { judgeNumber } from "../exercises/judge";
export { setFor } from "../exercises/student";

const MOST_EMS = 20;

/** As MathML alone, which needs no style sheet and no font of ours. */
export function mathml(tex: string, isDisplayed: boolean, macros: Macros): string {
  const options = optionsFor(isDisplayed, macros);
  return katex.renderToString(tex, { ...options, output: "mathml", maxSize: MOST_EMS });
}

export function written(text: string, macros: Macros): string {
  return writtenHtml(text, (tex, isDisplayed) => mathml(tex, isDisplayed, macros));
}
