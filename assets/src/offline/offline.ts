// The footer's "Save for offline", and the notices of a new version and a new address.

import { button as buttonFor } from "../dom";
import { canFetch, loadJson } from "../load";
import { announce, announceNewVersion } from "../new-version";
import { exportProgress } from "../progress/export";
import { siteUrl } from "../site";
import { inSeries, say } from "../strings";
import type { Answer, LeftOut, SaveReport } from "./protocol";
import { ask, canSave, findRegistration, hasMoved, remove, save } from "./saved-copy";

type State = "unsaved" | "saving" | "saved" | "failed";

const NOT_WHOLE = { unfinished: "offline.unfinished", thinned: "offline.thinned" };
const FAILURES = {
  noRoom: "offline.no_room",
  cutOff: "offline.cut_off",
  updating: "offline.updating",
  notSent: "offline.not_sent",
  other: "offline.failed",
};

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
    button.textContent = say(state === "saved" ? "offline.remove" : "offline.save");
    button.ariaDisabled = String(state === "saving");
    progress.hidden = state !== "saving";
    status.textContent = message;
  };
  let saved = "";
  const showSaved = async ({ leftOut }: Answer) => {
    saved = savedWithout(leftOut);
    show("saved", saved);
    const isSafe = await navigator.storage.persisted();
    if (!isSafe && panel.dataset.offline === "saved")
      status.append(" ", say("offline.may_be_cleared"));
  };

  const startSaving = async () => {
    if (panel.dataset.offline === "saving" || panel.dataset.offline === "saved") return;
    progress.value = 0;
    show("saving", say("offline.saving"));
    // Not awaited, since Firefox asks the reader, who may never answer.
    void navigator.storage
      .persist()
      .then((granted) => granted && panel.dataset.offline === "saved" && show("saved", saved));
    try {
      await showSaved(await save());
    } catch {
      if (panel.dataset.offline !== "failed") show("failed", say("offline.unreachable"));
    }
  };

  new BroadcastChannel(siteUrl("")).onmessage = ({ data }: MessageEvent<SaveReport>) => {
    if ("fraction" in data) progress.value = data.fraction;
    else if (["saving", "failed"].includes(panel.dataset.offline ?? "")) {
      show("failed", say(FAILURES[data.cause], { detail: data.detail }));
    }
  };
  button.addEventListener("click", () => {
    if (panel.dataset.offline === "saved")
      remove().then(() => show("unsaved", say("offline.removed")));
    else startSaving();
  });
  // Someone who installs the book expects it to open with no network.
  addEventListener("appinstalled", startSaving);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (panel.dataset.offline === "saved") announceNewVersion();
  });

  const registration = await findRegistration();
  if (!registration) showSizeWhenSeen(size);
  else if (!registration.active) await startSaving();
  else {
    // This fails offline too, which is what the copy is for.
    registration.update().catch(async () => (await hasMoved()) && announceMove(registration));
    const answer = await ask(registration, "check");
    if (answer.copy === "whole") await showSaved(answer);
    else if (answer.copy === "saving") await startSaving();
    else show("unsaved", say(NOT_WHOLE[answer.copy]));
  }
}

function savedWithout(leftOut: LeftOut[]): string {
  if (!leftOut.length) return say("offline.saved");
  const files = leftOut.map(({ name, bytes }) => `${name} (${megabytes(bytes)})`);
  return say("offline.saved_except", { files: inSeries(files) });
}

function megabytes(bytes: number): string {
  return say("offline.megabytes", { size: Math.ceil(bytes / 1e6) });
}

function showSizeWhenSeen(size: HTMLElement): void {
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    const version = await loadJson<{ bytes: number }>("version.json").catch(() => undefined);
    if (version) size.textContent = megabytes(version.bytes);
  });
  observer.observe(size);
}

async function announceMove(registration: ServiceWorkerRegistration): Promise<void> {
  await ask(registration, "moved");
  announce(
    say("offline.moved"),
    buttonFor(say("progress.export"), exportProgress),
    buttonFor(say("page.go_there"), () => location.reload()),
  );
}
