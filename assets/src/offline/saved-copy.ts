// The page's dealings with the service worker that keeps the book for reading offline.
import { canFetch } from "../load";
import { siteUrl } from "../site";
import { cachePrefix } from "./protocol";

/** Browsers have service workers only on HTTPS and loopback. A frame never saves the book. */
export function canSave(): boolean {
  return canFetch && window === window.top && "serviceWorker" in navigator;
}

/** This book's registration, and never that of a book further up the same origin. */
export async function findRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(siteUrl(""));
  return registration?.scope === siteUrl("") ? registration : undefined;
}

/** Resolves when the whole book is stored. */
export async function save(): Promise<void> {
  const options = { updateViaCache: "none" } as const;
  const registration = await navigator.serviceWorker.register(siteUrl("sw.js"), options);
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  await new Promise<void>((resolve, reject) => {
    const check = () => {
      if (worker?.state === "activated") resolve();
      else if (!worker || worker.state === "redundant") reject(new Error("It was not stored."));
    };
    worker?.addEventListener("statechange", check);
    check();
  });
}

export async function remove(): Promise<void> {
  await (await findRegistration())?.unregister();
  await Promise.all((await ownCaches()).map((name) => caches.delete(name)));
}

export async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(cachePrefix(siteUrl(""))));
}
