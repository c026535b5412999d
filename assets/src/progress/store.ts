// The reader's work. Each exercise, cell and sim has a key of its own in the browser's storage.
import { site } from "../site";
import { formerIds, rememberId } from "./former-ids";

/** Version 1 had only exercises, and no `others` or `place`. Its records are read as they are. */
export const VERSION = 2;

export const KINDS = ["exercise", "cell", "sim"] as const;
export type Key = `${(typeof KINDS)[number]}:${string}`;

export interface Version {
  /** The reader's code or answer. Empty where it is as published. */
  work: string;
  /** When it last changed. */
  at: number;
  /** The set of numbers that it was for. Older records have this only for the newest version. */
  place?: number;
  /** The fingerprint of the question as it was shown. Older records have none. */
  asked?: string;
}

export interface Entry extends Version {
  done: boolean;
  /** Work that this replaced unseen: another tab's, or that of an imported file. */
  others: Version[];
  /** Which of an exercise's sets of numbers, or which of a chapter's cells. */
  place: number;
}

const NOTHING: Entry = { done: false, work: "", at: 0, others: [], place: 0 };
const prefixOf = (book: string) => `shrinkage:${book}:`;
const PREFIX = prefixOf(site.book);

/** What storage has refused, kept for as long as the page is open. */
const unsaved = new Map<Key, Entry>();

function isVersion(value: unknown): boolean {
  const { work, at, place = 0, asked = "" } = Object(value);
  const isText = typeof work === "string" && typeof asked === "string";
  return isText && Number.isFinite(at) && Number.isInteger(place);
}

export function asEntry(value: unknown): Entry | undefined {
  const { done, work, at, others = [], place = 0, asked } = Object(value);
  const isSound =
    typeof done === "boolean" && Array.isArray(others) && [value, ...others].every(isVersion);
  return isSound ? { done, work, at, others, place, asked } : undefined;
}

function readable(record: { version?: unknown } | null): Entry | undefined {
  return Number(record?.version) <= VERSION ? asEntry(record) : undefined;
}

export function read(key: Key): Entry {
  const entry = readable(stored(key)) ?? NOTHING;
  const held = unsaved.get(key);
  // Another tab may have found room since.
  return held && entry.at > held.at ? merged(entry, held) : (held ?? entry);
}

export function keys(): Key[] {
  return [...new Set([...storedKeys(), ...unsaved.keys()])].sort();
}

/** Returns whether the browser kept it. */
export function write(key: Key, entry: Entry): boolean {
  const others = distinct(entry.others, entry.work);
  unsaved.set(key, { ...entry, others });
  // A record from a later version of the book is not ours to replace.
  if (Number(stored(key)?.version) > VERSION) return false;
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, ...entry, others }));
    return unsaved.delete(key);
  } catch {
    return false;
  }
}

export function remove(key: Key): void {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(PREFIX + key);
}

/** The id that the reader gave for homework. */
export function storedStudent(): string {
  const { id } = Object(stored("student"));
  return typeof id === "string" ? id : "";
}

export function storeStudent(id: string): void {
  try {
    if (id) localStorage.setItem(`${PREFIX}student`, JSON.stringify({ version: VERSION, id }));
    else localStorage.removeItem(`${PREFIX}student`);
  } catch {} // the page then asks again
}

/** Takes over the work that is stored under the names which the book had before. */
export function adoptFormerWork(): void {
  for (const prefix of formerIds().map(prefixOf)) {
    for (const key of storedKeys(prefix)) {
      const entry = readable(stored(key, prefix));
      if (entry && write(key, merged(read(key), entry))) localStorage.removeItem(prefix + key);
    }
  }
  rememberId();
}

/** Done stays done, the newer work is in front, and the older is kept behind it. */
export function merged(first: Entry, second: Entry): Entry {
  const [newer, older] = second.at > first.at ? [second, first] : [first, second];
  const others = distinct([...newer.others, older, ...older.others], newer.work);
  return { ...newer, done: first.done || second.done, others };
}

/** Each version once, less the empty one and `apart`. */
export function distinct(versions: Version[], ...apart: string[]): Version[] {
  const byWork = new Map(
    versions.map(({ work, at, place, asked }) => [work, { work, at, place, asked }]),
  );
  for (const work of ["", ...apart]) byWork.delete(work);
  return [...byWork.values()];
}

/** Calls `listener` when another tab may have changed the record. */
export function watchOtherTabs(listener: () => void, signal?: AbortSignal): void {
  for (const type of ["storage", "pageshow"]) addEventListener(type, listener, { signal });
}

function stored(key: Key | "student", prefix = PREFIX): { version?: unknown } | null {
  try {
    return JSON.parse(localStorage.getItem(prefix + key) ?? "null");
  } catch {
    return null;
  }
}

function storedKeys(prefix = PREFIX): Key[] {
  try {
    return Object.keys(localStorage)
      .filter((name) => KINDS.some((kind) => name.startsWith(`${prefix}${kind}:`)))
      .map((name) => name.slice(prefix.length) as Key);
  } catch {
    return [];
  }
}
