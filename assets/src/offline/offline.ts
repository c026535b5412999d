// The footer's "Save for offline", and the notice that a new edition has been stored.
import { canFetch, loadJson } from "../load";
import { siteUrl } from "../site";
import type { SaveReport } from "./protocol";
import { canSave, findRegistration, ownCaches, remove, save } from "./saved-copy";

type State = "unsaved" | "saving" | "saved" | "failed";

export function startOffline(): void {
  // Where fetching is refused, the browser would only log an error over it.
  if (!canFetch) document.querySelector("link[rel=manifest]")?.remove();
  const panel = document.querySelector<HTMLElement>("[data-offline]");
  if (!panel) return;
  // With storage blocked, asking for the registration fails; the zip is still on offer.
  if (canSave()) offerSaving(panel).catch(() => panel.remove());
  else panel.remove();
}

async function offerSaving(panel: HTMLElement): Promise<void> {
  const button = panel.querySelector("button") as HTMLButtonElement;
  const progress = panel.querySelector("progress") as HTMLProgressElement;
  const status = panel.querySelector("[role=status]") as HTMLElement;
  const size = panel.querySelector(".offline-size") as HTMLElement;

  const show = (state: State, message = "") => {
    panel.dataset.offline = state;
    button.textContent = state === "saved" ? "Remove saved copy" : "Save for offline";
    button.ariaDisabled = String(state === "saving");
    progress.hidden = state !== "saving";
    status.textContent = state === "saved" ? "Saved: the whole book works offline." : message;
  };
  const showFailure = (reason: string) => show("failed", `Not saved: ${reason}. Please try again.`);
  const startSaving = async () => {
    if (panel.dataset.offline === "saving" || panel.dataset.offline === "saved") return;
    progress.value = 0;
    show("saving", "Saving…");
    try {
      await save();
      show("saved");
    } catch {
      if (panel.dataset.offline !== "failed") showFailure("the site could not be reached");
    }
  };

  new BroadcastChannel(siteUrl("")).onmessage = ({ data }: MessageEvent<SaveReport>) => {
    if ("fraction" in data) progress.value = data.fraction;
    else if (["saving", "failed"].includes(panel.dataset.offline ?? "")) showFailure(data.failure);
  };
  button.addEventListener("click", () => {
    if (panel.dataset.offline === "saved") remove().then(() => show("unsaved", "Removed."));
    else startSaving();
  });
  // Someone who installs the book expects it to open with no network.
  addEventListener("appinstalled", startSaving);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (panel.dataset.offline === "saved") announceNewEdition();
  });

  const registration = await findRegistration();
  if (!registration) showSizeWhenSeen(size);
  else if (registration.active && (await ownCaches()).length === 0) {
    await remove(); // something else on the origin has cleared the files
  } else if (registration.active) {
    show("saved");
    registration.update().catch(() => {}); // offline, which is what the copy is for
  } else await startSaving();
}

function showSizeWhenSeen(size: HTMLElement): void {
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    const edition = await loadJson<{ bytes: number }>("edition.json").catch(() => undefined);
    if (edition) size.textContent = `${Math.ceil(edition.bytes / 1e6)} MB`;
  });
  observer.observe(size);
}

function announceNewEdition(): void {
  if (document.querySelector(".new-edition")) return;
  const reload = Object.assign(document.createElement("button"), {
    className: "button",
    textContent: "Reload",
    onclick: () => location.reload(),
  });
  const notice = Object.assign(document.createElement("p"), {
    className: "new-edition",
    role: "status",
  });
  document.body.append(notice);
  notice.append("A new edition of this book is ready.", reload);
}
