// Finds the sims on a page and brings them to life.
import type { View } from "../view/types";
import { listenToDrags } from "./drag";
import { type Packed, unpack } from "./frames";
import { listenToControls } from "./inputs";
import { followLink } from "./links";
import { queryOf, stateFrom } from "./query";
import { Sim } from "./sim";
import { type Spec, same } from "./spec";
import { keepStepInView } from "./steps";
import { listenToTools } from "./tools/toolbar";
import { listenToUploads } from "./upload";

const RECORD_AFTER = 150;
const SLACK = 120;
/** A hand on its way to a control. */
const APPROACHES = ["pointermove", "pointerdown", "focusin"];

export function startSims(): Sim[] {
  const sims = [...document.querySelectorAll<HTMLElement>(".sim[data-state]")].map(start);
  document.addEventListener("click", (event) => followLink(event, sims));
  addEventListener("beforeprint", () => {
    for (const sim of sims) sim.wake();
  });
  return sims;
}

function start(root: HTMLElement): Sim {
  const data = root.querySelector("script")?.textContent ?? "";
  const { spec, opening } = JSON.parse(data) as { spec: Spec; opening: Packed };
  const sim = new Sim(root, spec, unpack(opening)[0] as View);
  listenToControls(sim);
  listenToDrags(sim);
  if (!spec.excerpt) {
    listenToUploads(sim);
    keepStepInView(sim);
    listenToTools(sim);
  }
  holdHeight(sim);
  wakeNearScreen(sim);
  if (root.classList.contains("alone")) {
    keepInAddress(sim);
    sim.fetchFrames();
  }
  for (const type of APPROACHES)
    root.addEventListener(type, () => sim.fetchFrames(), { once: true });
  // Last, since a state that came in the address is no sign that the reader will go on.
  sim.addEventListener("state", () => sim.expectMore());
  return sim;
}

function wakeNearScreen(sim: Sim): void {
  const near = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      near.disconnect();
      sim.wake();
    },
    { rootMargin: "600px" },
  );
  near.observe(sim.root);
}

/** A sentence that loses a line would make the page below it jump. */
function holdHeight(sim: Sim): void {
  const holder = sim.part("view-holder");
  let held = { width: 0, height: 0 };
  new ResizeObserver(([entry]) => {
    const { width = 0, height = 0 } = entry?.contentRect ?? {};
    const slightlyLower =
      width === held.width && height < held.height && height > held.height - SLACK;
    if (!slightlyLower) held = { width, height };
    holder.style.minHeight = `${held.height}px`;
  }).observe(sim.stage.element);
}

function keepInAddress(sim: Sim): void {
  const theme = new URLSearchParams(location.search).get("theme");
  const linked = stateFrom(location.search, sim.spec);
  if (!same(linked, sim.state)) void sim.set(linked);
  let waiting: number | undefined;
  const record = () => {
    const query = queryOf(sim.state, sim.definition, theme);
    history.replaceState(null, "", location.pathname + query + location.hash);
  };
  // Safari throws past a hundred changes in half a minute, which one drag would reach.
  let recorded = -RECORD_AFTER * 2;
  sim.addEventListener("state", () => {
    clearTimeout(waiting);
    if (performance.now() - recorded < RECORD_AFTER * 2) waiting = setTimeout(record, RECORD_AFTER);
    else record();
    recorded = performance.now();
  });
}
