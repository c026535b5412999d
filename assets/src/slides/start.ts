// The ways into the slides. Most readers take none, so the slides themselves load on first use.

import { element } from "../dom";
import { loadScript } from "../load";
import type { Sim } from "../sim/sim";
import { say } from "../strings";
import { placeInAddress } from "./address";
import { enterFullScreen, leaveFullScreen } from "./full-screen";

declare global {
  interface Window {
    /** Opens at a figure's slide or, without one, at that of the address. */
    shrinkagePresent: (sims: Sim[], figure?: HTMLElement) => void;
  }
}

export function startSlides(sims: Sim[]): void {
  const failure = element("span", say("slides.not_loaded"));
  Object.assign(failure, { className: "copy-note", role: "alert" });
  const present = (button: Element | null, figure?: HTMLElement) => {
    failure.remove();
    loadScript("slides.js").then(
      () => window.shrinkagePresent(sims, figure),
      () => {
        leaveFullScreen();
        button?.parentElement?.append(failure);
      },
    );
  };
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest('[data-present], [data-tool="screen"]');
    if (!button) return;
    // Asked for at once, since a browser grants it only just after a press.
    enterFullScreen();
    present(button, button.closest("figure") ?? undefined);
  });
  const chapterButton = document.querySelector("[data-present]");
  const followAddress = () => chapterButton && placeInAddress() && present(chapterButton);
  addEventListener("hashchange", followAddress);
  followAddress();
}
