// A page that is still open after the book was deployed again. Its files are named by their
// content, so those that changed are gone from the host.

import { button, element } from "./dom";
import { type Site, site } from "./site";
import { say } from "./strings";

/**
 * The new name of a file that the host no longer has, if this page's scripts and sims are the
 * same in the new version. If they are not, mixing the two would be wrong, so it offers a reload.
 */
export async function successorOf(path: string): Promise<string | undefined> {
  const response = await fetch(location.href, { cache: "reload" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const { files }: Partial<Site> = JSON.parse(page.getElementById("site")?.textContent ?? "{}");
  if (!files) return;
  const isSame = (name: string) => files[name] === site.files[name];
  const fits = isSame("page.js") && isSame("worker.js") && simsOf(page) === simsOf(document);
  const name = Object.keys(files).find((one) => site.files[one] === path);
  if (fits && name && !isSame(name)) return files[name];
  if (!fits || !Object.keys(files).every(isSame)) announceNewVersion();
  return undefined;
}

function simsOf(page: Document): string {
  return [...page.querySelectorAll("[data-sim] > script")].map((data) => data.textContent).join();
}

export function announceNewVersion(): void {
  const reload = button(say("offline.reload"), () => location.reload());
  announce(say("offline.updated"), reload);
}

export function announce(...content: (Node | string)[]): void {
  if (document.querySelector(".new-version")) return;
  const notice = Object.assign(element("p"), { className: "new-version", role: "status" });
  // A live region speaks only of what is added once it is in the page.
  document.body.appendChild(notice).append(...content);
}
