// The one loader that knows where `fetch` is refused: under file://, and in a sandboxed frame.
// There each file comes from its twin, a classic script that holds it in base64. The book's zip has
// only the twins.

import { gunzipped } from "./gzip";
import { successorOf } from "./new-version";
import { sitePath, siteUrl } from "./site";
import { say } from "./strings";

export type Bytes = Uint8Array<ArrayBuffer>;

interface Twin {
  base64: string;
  isGzipped: number;
}

declare global {
  interface Window {
    shrinkageLoaded?: (path: string, base64: string, isGzipped: number) => void;
    /** Requests that sim/head-start.ts made before this script had arrived, by site path. */
    shrinkageHeadStart?: Map<string, Promise<Response>>;
  }
  interface Uint8ArrayConstructor {
    fromBase64?: (base64: string) => Bytes;
  }
}

/** False where the page may load scripts, but may neither fetch nor use a service worker. */
export const canFetch = location.protocol !== "file:" && window.origin !== "null";

const usesTwins = !canFetch || !!document.querySelector("#site[data-zipped]");

/** Site.add_hashed gives such a name, under which a file never changes. */
const NAMED_BY_CONTENT = /^(?!files\/).*\.[0-9a-f]{10}\.\w+$/;
const GZIP_FIRST_BYTE = 0x1f;

/**
 * GitHub Pages lets a browser keep a file for ten minutes, and gives it a new ETag at every
 * deployment. Asking whether a stored file is still good would download it again.
 */
let storedFiles: RequestCache = "force-cache";

/** After a failure: what the browser has stored may be an error page, or damaged. */
export function distrustStoredFiles(): void {
  storedFiles = "reload";
}

/** A file's bytes as they arrive. Call again to retry. */
export function openFile(path: string): Promise<ReadableStream<Bytes>> {
  return inAnyVersion(path, async (at) => {
    const response = usesTwins ? await readTwin(at) : await request(at);
    if (response.ok && response.body) return response.body;
    throw notLoaded(path);
  });
}

/** `onProgress` gets the number of bytes received so far. */
export async function eachPart(
  stream: ReadableStream<Bytes>,
  onProgress: ((received: number) => void) | undefined,
  take: (part: Bytes) => void,
): Promise<void> {
  const reader = stream.getReader();
  let received = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    received += part.value.length;
    take(part.value);
    onProgress?.(received);
  }
}

export async function loadBytes(
  path: string,
  onProgress?: (received: number) => void,
): Promise<Bytes> {
  const parts: Bytes[] = [];
  await eachPart(await openFile(path), onProgress, (part) => parts.push(part));
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

/** Site.add_loadable compresses JSON. A host may have told the browser to undo that already. */
export async function loadJson<T>(path: string): Promise<T> {
  const bytes = await loadBytes(path);
  const response = new Response(bytes);
  return (bytes[0] === GZIP_FIRST_BYTE ? gunzipped(response) : response).json();
}

const scripts = new Map<string, Promise<void>>();

/** Runs one of the site's scripts, once. Call again to retry. */
export function loadScript(logicalName: string): Promise<void> {
  const loading = scripts.get(logicalName) ?? inAnyVersion(sitePath(logicalName), runScript);
  scripts.set(logicalName, loading);
  loading.catch(() => scripts.delete(logicalName));
  return loading;
}

async function inAnyVersion<T>(path: string, load: (path: string) => Promise<T>): Promise<T> {
  try {
    return await load(path);
  } catch (error) {
    const successor = canFetch && (await successorOf(path).catch(() => {}));
    if (!successor) throw error;
    return load(successor);
  }
}

async function request(path: string): Promise<Response> {
  if (!NAMED_BY_CONTENT.test(path)) return fetch(siteUrl(path));
  const early = window.shrinkageHeadStart?.get(path);
  window.shrinkageHeadStart?.delete(path);
  const response = await (early ?? fetch(siteUrl(path), { cache: storedFiles }));
  // A 404 from the middle of a deployment may have been stored too.
  return response.ok ? response : fetch(siteUrl(path), { cache: "reload" });
}

async function readTwin(path: string): Promise<Response> {
  // The text goes to the twin's own element, so every bundle on the page can share this hook.
  window.shrinkageLoaded ??= (_path, base64, isGzipped) => {
    const detail: Twin = { base64, isGzipped };
    document.currentScript?.dispatchEvent(new CustomEvent("twin", { detail }));
  };
  let twin: Twin | undefined;
  await runScript(`${path}.js`, (loaded) => {
    twin = loaded;
  });
  if (!twin) throw notLoaded(path);
  const response = new Response(decodeBase64(twin.base64));
  return twin.isGzipped ? gunzipped(response) : response;
}

function decodeBase64(base64: string): Bytes {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function runScript(path: string, onTwin?: (twin: Twin) => void): Promise<void> {
  const script = document.createElement("script");
  script.src = siteUrl(path);
  script.addEventListener("twin", (event) => onTwin?.((event as CustomEvent<Twin>).detail));
  return new Promise<void>((resolve, reject) => {
    script.onload = () => resolve();
    script.onerror = () => reject(notLoaded(path));
    document.head.append(script);
  }).finally(() => script.remove());
}

function notLoaded(path: string): Error {
  return new Error(say("loading.file_failed", { path }));
}
