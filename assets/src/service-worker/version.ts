// A version is every file of one build. Each has a cache of its own, filled whole or not at all.
import { gunzipped, gzipped } from "../gzip";
import { cachePrefix, type LeftOut } from "../offline/protocol";

declare const self: ServiceWorkerGlobalScope;

/** The builder writes this at the top of sw.js, so any change to the book changes that file. */
declare const VERSION: {
  id: string;
  files: Record<string, { sha256: string; bytes: number }>;
  leftOut: LeftOut[];
};

export const { files, leftOut } = VERSION;
export const root = self.registration.scope;

export const cacheName = cachePrefix(root) + VERSION.id;

const DIGEST_HEADER = "x-sha256";
const GZIP_HEADER = "x-gzipped";
/** A file that gzip cannot bring under this share of its size is stored as it is. */
const WORTH_COMPRESSING = 0.9;
const PARALLEL_DOWNLOADS = 6;

export class BadDownload extends Error {
  constructor(
    readonly fault: "notSent" | "updating",
    path: string,
  ) {
    super(path);
  }
}

export async function otherCacheNames(): Promise<string[]> {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(cachePrefix(root)) && name !== cacheName);
}

function urlOf(path: string): string {
  return root + path.split("/").map(encodeURIComponent).join("/");
}

/** A stored file, as the host sent it. */
export async function read(path: string, cacheName: string): Promise<Response | undefined> {
  const stored = await caches.match(urlOf(path), { cacheName });
  return stored?.headers.has(GZIP_HEADER) ? gunzipped(stored) : stored;
}

export async function isWhole(): Promise<boolean> {
  if (!(await caches.has(cacheName))) return false;
  const stored = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return Object.keys(files).every((path) => stored.has(new URL(urlOf(path)).href));
}

/** Stores this version, downloading only what no stored one has. Rejects unless all is stored. */
export async function store(onProgress: (fraction: number) => void): Promise<void> {
  const cache = await caches.open(cacheName);
  const stored = [cacheName, ...(await otherCacheNames())];
  const waiting = Object.entries(files);
  const total = waiting.reduce((sum, [, file]) => sum + file.bytes, 0);
  let done = 0;
  const advance = (bytes: number) => {
    done += bytes;
    onProgress(done / total);
  };
  const work = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [path, { sha256, bytes }] = next;
      const copy = await findCopy(stored, path, sha256);
      if (copy) advance(bytes);
      await cache.put(urlOf(path), copy ?? (await download(path, sha256, advance)));
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
}

async function findCopy(cacheNames: string[], path: string, sha256: string) {
  for (const cacheName of cacheNames) {
    const copy = await caches.match(urlOf(path), { cacheName });
    if (copy?.headers.get(DIGEST_HEADER) === sha256) return copy;
  }
  return undefined;
}

async function download(path: string, sha256: string, advance: (bytes: number) => void) {
  const response = await fetch(urlOf(path), { cache: "no-cache" });
  if (!response.ok) throw new BadDownload("notSent", path);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      advance(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  // While a deployment spreads, a host can answer with files of two versions.
  if ((await digestOf(body)) !== sha256) throw new BadDownload("updating", path);
  const type = response.headers.get("content-type") ?? "";
  const headers = { "content-type": type, [DIGEST_HEADER]: sha256 };
  // Browsers store a response uncompressed, and a page of typeset math shrinks tenfold.
  const packed = await gzipped(new Response(body)).arrayBuffer();
  return packed.byteLength < WORTH_COMPRESSING * body.byteLength
    ? new Response(packed, { headers: { ...headers, [GZIP_HEADER]: "yes" } })
    : new Response(body, { headers });
}

async function digestOf(data: ArrayBuffer): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
