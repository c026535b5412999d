// Serves a saved book. It is registered only when the reader asks for that.
import type { Answer, Failure, Question, SaveReport } from "../offline/protocol";
import {
  BadDownload,
  cacheName,
  files,
  isWhole,
  leftOut,
  otherCacheNames,
  read,
  root,
  store,
} from "./version";

declare const self: ServiceWorkerGlobalScope;

/** Lists the pages that were open when this version took over. They still need the older one. */
const EARLIER_PAGES = `${root}?earlier-pages`;
/** Stored once the host redirects, after which the browser will never update this worker. */
const MOVED = `${root}?moved`;
/** Stored while the copy is being filled, to tell one that was never whole from a thinned one. */
const UNFINISHED = `${root}?unfinished`;

let filling: Promise<void> | undefined;

self.addEventListener("install", (event) => event.waitUntil(fill().then(() => self.skipWaiting())));
self.addEventListener("message", (event) => {
  event.waitUntil(answer(event.data).then((reply) => event.ports[0]?.postMessage(reply)));
});
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  if (request.mode === "navigate") event.waitUntil(dropUnusedVersions());
  event.respondWith(respond(request));
});

async function respond(request: Request): Promise<Response> {
  if (request.mode === "navigate" && (await caches.match(MOVED, { cacheName }))) {
    const response = await fetch(request).catch(() => {});
    if (response?.type === "opaqueredirect") return response;
    if (response) await (await caches.open(cacheName)).delete(MOVED);
  }
  return (await findStored(request)) ?? fetch(request);
}

async function answer(question: Question): Promise<Answer> {
  if (question === "moved") await (await caches.open(cacheName)).put(MOVED, new Response());
  if (question === "store" && !(await isWhole())) await fill().catch(() => {});
  return { copy: await stateOfCopy(), leftOut };
}

async function stateOfCopy(): Promise<Answer["copy"]> {
  const wasFilling = filling;
  if (await isWhole()) return "whole";
  if (wasFilling || filling) return "saving";
  return (await caches.match(UNFINISHED, { cacheName })) ? "unfinished" : "thinned";
}

/** A page that asks while the copy is being filled waits for the same work. */
function fill(): Promise<void> {
  filling ??= storeAndReport().finally(() => {
    filling = undefined;
  });
  return filling;
}

async function storeAndReport(): Promise<void> {
  const channel = new BroadcastChannel(root);
  const report = (message: SaveReport) => channel.postMessage(message);
  try {
    const cache = await caches.open(cacheName);
    await cache.put(UNFINISHED, new Response());
    await store((fraction) => report({ fraction }));
    await cache.delete(UNFINISHED);
  } catch (error) {
    report(failureOf(error as Error));
    throw error;
  }
}

function failureOf(error: Error): Failure {
  const detail = error.message;
  if (error instanceof BadDownload) return { cause: error.fault, detail };
  if (error.name === "QuotaExceededError") return { cause: "noRoom", detail };
  return { cause: error instanceof TypeError ? "cutOff" : "other", detail };
}

async function activate(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.put(EARLIER_PAGES, new Response(JSON.stringify(await openPages())));
  await self.clients.claim();
}

async function findStored(request: Request): Promise<Response | undefined> {
  const path = pathOf(request.url);
  const current = [path, `${path}index.html`, `${path}.html`].find((name) =>
    Object.hasOwn(files, name),
  );
  if (current) return read(current, cacheName);
  if (request.mode === "navigate") return undefined;
  // A page names what it loads by content, so one that was already open gets its own version's.
  for (const cacheName of await otherCacheNames()) {
    const older = await read(path, cacheName);
    if (older) return older;
  }
  return undefined;
}

function pathOf(url: string): string {
  const path = new URL(url).pathname.slice(new URL(root).pathname.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

async function dropUnusedVersions(): Promise<void> {
  const record = await caches.match(EARLIER_PAGES, { cacheName });
  const earlier: string[] = (await record?.json()) ?? [];
  if ((await openPages()).some((id) => earlier.includes(id))) return;
  const unused = await otherCacheNames();
  // One of them may be the next version, on its way in.
  if (self.registration.installing || self.registration.waiting) return;
  await Promise.all(unused.map((name) => caches.delete(name)));
}

async function openPages(): Promise<string[]> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  return pages.filter(({ url }) => url.startsWith(root)).map(({ id }) => id);
}
