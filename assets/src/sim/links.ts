// A link to a state of a sim on this page sets it here, and does not leave the page.
import { say } from "../strings";
import { visit } from "./own-file";
import { namedIn } from "./query";
import type { Sim } from "./sim";

let wayBack = new AbortController();

export function followLink(event: MouseEvent, sims: Sim[]): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[data-sim-link]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const distance = ({ root }: Sim) => Math.abs(root.getBoundingClientRect().top);
  const [sim] = sims
    .filter(({ spec }) => spec.name === link.dataset.simLink && !spec.excerpt)
    .sort((a, b) => distance(a) - distance(b));
  if (!sim) return;
  event.preventDefault();
  visit(sim, namedIn(link.search, sim.definition));
  offerWayBack(sim, link);
  focusOnWhatIsSet(sim, new URLSearchParams(link.search));
  sim.root.scrollIntoView({ block: "start" });
}

/** So that the arrow keys go on from there. A slider comes before any other control. */
function focusOnWhatIsSet({ root }: Sim, query: URLSearchParams): void {
  const inputs = [...root.querySelectorAll<HTMLInputElement>(".sim-controls :is(input, select)")];
  const set = inputs.filter(({ name, type }) => query.has(name) && type !== "hidden");
  const slider = set.find(({ type }) => type === "range");
  const fold = slider?.closest("details");
  if (fold) fold.open = true;
  (slider ?? set.find((input) => !input.closest("details")) ?? root).focus({ preventScroll: true });
}

/** The jump is a step in the history, so that the browser's Back stays in the chapter too. */
function offerWayBack(sim: Sim, link: HTMLElement): void {
  wayBack.abort();
  wayBack = new AbortController();
  const { signal } = wayBack;
  const trip = Date.now();
  history.replaceState({ from: trip }, "");
  history.pushState({ to: trip }, "");
  const button = document.createElement("button");
  button.className = "button primary way-back";
  button.textContent = say("page.back_to_text");
  const comeBack = () => {
    wayBack.abort();
    link.focus({ preventScroll: true });
    link.scrollIntoView({ block: "center" });
  };
  button.onclick = () => (history.state?.to === trip ? history.back() : comeBack());
  // After popstate the browser goes to the address's #section, which would take the focus away.
  addEventListener("popstate", ({ state }) => state?.from === trip && setTimeout(comeBack), {
    signal,
  });
  signal.onabort = () => button.remove();
  sim.root.append(button);
}
