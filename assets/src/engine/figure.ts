// A sim's static frame, drawn at build time by the code that draws it in the browser.
import { drawFrame, drawPlot, type Frame, type Plot } from "../cells/shown";
import { type Macros, typeset } from "../math";
import { drawControls } from "../sim/controls";
import { type Definition, defaultsOf } from "../sim/spec";
import { type Templates, withPlaceholders } from "../view/equation";
import { type Tag, toHtml } from "../view/markup";
import { drawPanel } from "../view/panels";
import type { Panel, View } from "../view/types";

export { cutAll, cutFor, excerpt } from "../sim/cutting";
export { drawThumbnail as thumbnail } from "../view/thumbnail";

export const frame = (shown: Frame) => toHtml(drawFrame(shown));
export const plot = (shown: Plot, source: string) => toHtml(drawPlot(shown, source));

export function template(tex: string, macros: Macros): { html?: string; error?: string } {
  try {
    return { html: typeset(withPlaceholders(tex), true, macros) };
  } catch (error) {
    return { error: (error as { rawMessage?: string }).rawMessage ?? String(error) };
  }
}

export function panels(view: View, templates: Templates, width: number): string {
  const figure = { panels: view.panels, width, live: false, templates };
  return toHtml(view.panels.map((panel) => drawPanel(panel, figure)));
}

export function controls(sim: Definition, view: View): string {
  const look = { state: defaultsOf(sim), view, playing: null, uploads: {}, disabled: true };
  return toHtml(drawControls(sim, look));
}

/** Each panel drawn once at this width, as for the margin or for small multiples. */
export function small(view: View, templates: Templates, width: number): string {
  return toHtml(view.panels.map((panel) => drawSmall(panel, templates, width)));
}

function drawSmall(panel: Panel, templates: Templates, width: number): Tag {
  const alone: Panel = { ...panel, width: "full" };
  return drawPanel(alone, { panels: [alone], width, live: false, templates, isSmall: true });
}
