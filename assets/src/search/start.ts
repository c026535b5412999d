// The part of search that is on every page. The rest, and the text, load on first use.
import { loadScript } from "../load";

declare global {
  interface Window {
    shrinkageSearch?: (dialog: HTMLDialogElement) => Promise<void>;
  }
}

export function startSearch(): void {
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
        status?.replaceChildren("Search could not be loaded. Close it and try again.");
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
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target as Element).closest("a, button")) dialog.close();
  });
}

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === "k";
  const typing = "input, textarea, select, [contenteditable]";
  return key === "/" && !(target as Element).closest(typing);
}
