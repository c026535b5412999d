// The row of tools under a sim, and the drawer that most of them open.
import { copyText } from "../../share";
import type { Sim } from "../sim";
import { addressOf, offerNewTab, openEmbed } from "./embed";
import { openExport } from "./export";
import { openNumbers } from "./numbers";
import { openSource } from "./source";

/** Fills `body`, and stops following the sim when `closed` aborts. */
export type Drawer = (sim: Sim, body: HTMLElement, closed: AbortSignal) => void;

const DRAWERS: Record<string, Drawer> = {
  numbers: openNumbers,
  source: openSource,
  export: openExport,
  embed: openEmbed,
};

export function listenToTools(sim: Sim): void {
  const bar = sim.part("sim-tools");
  const drawer = sim.part("sim-drawer");
  let closing = new AbortController();
  const open = (fill: Drawer | undefined, button?: HTMLElement) => {
    closing.abort();
    closing = new AbortController();
    for (const other of bar.querySelectorAll("[aria-expanded]")) {
      other.setAttribute("aria-expanded", String(other === button));
    }
    drawer.replaceChildren();
    fill?.(sim, drawer.appendChild(document.createElement("div")), closing.signal);
  };
  bar.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    const tool = button?.dataset.tool;
    if (!button || !tool) return;
    if (tool === "reset") void sim.reset();
    else if (tool === "link") void copyText(addressOf(sim), button);
    else if (tool === "screen") toggleFullScreen(sim).catch(() => open(offerNewTab));
    else if (button.getAttribute("aria-expanded") === "true") open(undefined);
    else open(DRAWERS[tool], button);
  });
}

async function toggleFullScreen({ root }: Sim): Promise<void> {
  if (!document.fullscreenEnabled) throw new Error("Full screen is refused here.");
  await (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
}
