// The reader's progress. Each exercise has a key of its own, so two tabs never overwrite each other.
import { site } from "../site";

export const VERSION = 1;

export interface Entry {
  done: boolean;
  /** The reader's code or answer. */
  work: string;
  /** When the work last changed. */
  at: number;
}

const NOTHING: Entry = { done: false, work: "", at: 0 };
const PREFIX = `shrinkage:${site.book}:exercise:`;

/** What storage has refused, kept for as long as the page is open. */
const unsaved = new Map<string, Entry>();

export function asEntry(value: unknown): Entry | undefined {
  const { done, work, at } = Object(value);
  const isSound = typeof done === "boolean" && typeof work === "string" && Number.isFinite(at);
  return isSound ? { done, work, at } : undefined;
}

export function read(name: string): Entry {
  const record = stored(name);
  const entry = (record?.version === VERSION && asEntry(record)) || NOTHING;
  return merged(entry, unsaved.get(name) ?? NOTHING);
}

export function readAll(): Map<string, Entry> {
  const names = new Set([...storedNames(), ...unsaved.keys()]);
  return new Map([...names].sort().map((name) => [name, read(name)]));
}

/** Merges `entry` into the record, and returns whether the browser kept it. */
export function keep(name: string, entry: Entry): boolean {
  const both = merged(read(name), entry);
  unsaved.set(name, both);
  // A record from a later edition of the book is not ours to replace.
  if (Number(stored(name)?.version) > VERSION) return false;
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ version: VERSION, ...both }));
    return unsaved.delete(name);
  } catch {
    return false;
  }
}

/** Calls `listener` when another tab may have changed the record. */
export function watchOtherTabs(listener: () => void): void {
  addEventListener("storage", listener);
  addEventListener("pageshow", listener);
}

/** Done stays done, and the newer work wins. */
function merged(old: Entry, other: Entry): Entry {
  return { ...(other.at > old.at ? other : old), done: old.done || other.done };
}

function stored(name: string): { version?: unknown } | null {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

function storedNames(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
