// The part of search that is on every page. The rest, and the text, load on first use.

import { loadScript } from "../load";
import { say } from "../strings";

declare global {
  interface Window {
    shrinkageSearch?: (dialog: HTMLDialogElement) => Promise<void>;
    shrinkageMarkMatches?: (terms: string[]) => void;
  }
}

const SEARCHED = "shrinkage-searched";

export function startSearch(): void {
  markOnArrival();
  addEventListener("hashchange", markOnArrival);
  const dialog = document.querySelector<HTMLDialogElement>("dialog.search");
  if (!dialog) return;
  let requested = false;
  const open = () => {
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("input")?.select();
    if (requested) return;
    requested = true;
    loadScript("search.js")
      .then(() => window.shrinkageSearch?.(dialog))
      .catch(() => {
        requested = false;
        const status = dialog.querySelector("[role=status]");
        status?.replaceChildren(say("search.not_loaded"));
      });
  };
  for (const button of document.querySelectorAll("[data-search]")) {
    button.addEventListener("click", open);
  }
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !isShortcut(event)) return;
    event.preventDefault();
    open();
  });
  // Nothing answers Enter until the index has loaded, so it is kept for then.
  dialog.addEventListener("keydown", ({ key, target, defaultPrevented, isComposing }) => {
    if (key !== "Enter" || defaultPrevented || isComposing) return;
    if (target instanceof HTMLInputElement) dialog.dataset.entered = "";
  });
  for (const type of ["input", "close"]) {
    dialog.addEventListener(type, () => delete dialog.dataset.entered);
  }
  dialog.addEventListener("click", ({ target }) => {
    const result = (target as Element).closest("a");
    if (result) remember(result);
    if (target === dialog || (target as Element).closest("a, button")) dialog.close();
  });
}

function remember({ href, dataset }: HTMLAnchorElement): void {
  try {
    sessionStorage.setItem(SEARCHED, JSON.stringify([href, dataset.terms]));
    if (href === location.href) setTimeout(markOnArrival);
  } catch {
    // With storage blocked, the reader still arrives at the section.
  }
}

function markOnArrival(): void {
  try {
    const [href, terms] = JSON.parse(sessionStorage.getItem(SEARCHED) ?? "[]");
    // A host may leave off ".html".
    if (href?.replace(".html", "") !== location.href.replace(".html", "")) return;
    sessionStorage.removeItem(SEARCHED);
    // Until its fonts have come, the page is not where it will be.
    Promise.all([loadScript("search.js"), loaded().then(() => document.fonts.ready)]).then(
      () => window.shrinkageMarkMatches?.(terms.split(" ")),
      () => {},
    );
  } catch {
    // As above.
  }
}

function loaded(): Promise<unknown> {
  if (document.readyState === "complete") return Promise.resolve();
  return new Promise((resolve) => addEventListener("load", resolve, { once: true }));
}

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === "k";
  const typing = "input, textarea, select, [contenteditable]";
  return key === "/" && !(target as Element).closest(typing);
}
