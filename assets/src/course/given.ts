// The marks that a person has given: kept in the browser as they are typed, and saved as a file.
import { part } from "../dom";
import { download } from "../share";

/** site_builder/course/homework/by_eye.py reads these. */
export interface Given {
  points: number | null;
  worth: number;
  at: number;
  comment: string;
  ticks: number[];
}
type Marks = Record<string, Given>;

const HEADING = { format: "shrinkage-marks-by-eye", version: 1 };
const page: { book: string; file: string; marks: Marks } = JSON.parse(
  part(document, "#given").textContent ?? "",
);
const STORED_AS = `shrinkage:${page.book}:by-eye:`;
const own = new Set(Object.keys(page.marks));
const typed: Marks = {};
let savedAt = 0;

export const fileName = page.file;

/** The newest of what the page was made with, and what this browser has been given since. */
export function givenTo(key: string): Given | undefined {
  own.add(key);
  const versions = [page.marks[key], typed[key], stored(key)];
  return versions.filter((each) => each !== undefined).sort((a, b) => b.at - a.at)[0];
}

/** Returns whether the browser kept it. */
export function give(key: string, mark: Omit<Given, "at">): boolean {
  typed[key] = { ...mark, at: Math.max(Date.now(), (givenTo(key)?.at ?? 0) + 1) };
  try {
    localStorage.setItem(STORED_AS + key, JSON.stringify({ ...HEADING, mark: typed[key] }));
    return true;
  } catch {
    return false;
  }
}

/** How many marks are in no file yet. */
export function unsavedCount(): number {
  const isUnsaved = (key: string) =>
    (givenTo(key)?.at ?? 0) > Math.max(savedAt, page.marks[key]?.at ?? 0);
  return [...own].filter(isUnsaved).length;
}

export function save(): void {
  const entries = [...own].flatMap((key) => {
    const given = givenTo(key);
    return given ? [[key, given] as const] : [];
  });
  savedAt = entries.reduce((latest, [, { at }]) => Math.max(latest, at), 0);
  const file = { ...HEADING, marks: Object.fromEntries(entries) };
  download(fileName, JSON.stringify(file, null, 1), "application/json");
}

function stored(key: string): Given | undefined {
  try {
    return JSON.parse(localStorage.getItem(STORED_AS + key) ?? "{}").mark;
  } catch {
    return undefined;
  }
}
