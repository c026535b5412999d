// The row of tools under a sim, and the drawer that most of them open.

import { part } from "../../dom";
import { loadScript } from "../../load";
import { read, watchOtherTabs } from "../../progress/store";
import { copyText } from "../../share";
import { say } from "../../strings";
import type { Sim } from "../sim";
import { addressOf, leftOutOfAddress } from "./link";

/** Fills `body`, and stops following the sim when `closed` aborts. */
export type Drawer = (sim: Sim, body: HTMLElement, closed: AbortSignal) => void;

declare global {
  interface Window {
    shrinkageDrawers: Record<string, Drawer>;
  }
}

export function listenToTools(sim: Sim): void {
  const bar = sim.part("sim-tools");
  const drawer = sim.part("sim-drawer");
  let closing = new AbortController();
  const open = (tool?: string, button?: HTMLElement) => {
    closing.abort();
    closing = new AbortController();
    const { signal } = closing;
    for (const other of bar.querySelectorAll("[aria-expanded]")) {
      other.setAttribute("aria-expanded", String(other === button));
    }
    drawer.replaceChildren();
    if (!tool) return;
    const body = drawer.appendChild(document.createElement("div"));
    loadScript("drawers.js")
      .then(
        () => signal.aborted || window.shrinkageDrawers[tool]?.(sim, body, signal),
        () => body.append(say("tool.not_loaded")),
      )
      // The bar's scroll margin is room for the drawer, whose content may yet be on its way.
      .then(() => signal.aborted || bar.scrollIntoView({ block: "nearest" }));
  };
  bar.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    const tool = button?.dataset.tool;
    if (!button || !tool) return;
    if (tool === "reset") sim.reset();
    else if (tool === "link") void copyText(addressOf(sim), button, leftOutOfAddress(sim));
    else if (tool === "screen") open(isShutInFrame() ? tool : undefined);
    else if (button.getAttribute("aria-expanded") === "true") open();
    else open(tool, button);
  });
  const markEdited = () => {
    const isEdited = read(`sim:${sim.spec.name}`).work !== "";
    bar.classList.toggle("edited", isEdited);
    if (isEdited) part(bar, '[data-tool="source"]').dataset.edited = say("tool.edited");
  };
  sim.addEventListener("edit", markEdited);
  watchOtherTabs(markEdited);
  markEdited();
}

/** src/slides/ enlarges the figure, which in such a frame can fill only the frame. */
function isShutInFrame(): boolean {
  return window !== window.parent && !document.fullscreenEnabled;
}
