// Progress as a file, to keep or to carry to another browser.
import { download } from "../share";
import { site } from "../site";
import { asEntry, type Entry, keep, readAll, VERSION } from "./progress";

const FORMAT = "shrinkage-progress";
const MOST_MEGABYTES = 20;

export function exportProgress(): void {
  const exercises = Object.fromEntries(readAll());
  const file = { format: FORMAT, version: VERSION, book: site.book, exercises };
  download(`${site.book}-progress.json`, JSON.stringify(file, null, 1), "application/json");
}

/** Takes all of the file or none of it, and returns what to tell the reader. */
export async function importProgress(file: File): Promise<string> {
  const entries = await entriesOf(file);
  if (typeof entries === "string") return `Nothing was changed: ${entries}.`;
  const kept = entries.map(([name, entry]) => keep(name, entry));
  const count = `${entries.length} exercise${entries.length === 1 ? "" : "s"}`;
  if (kept.every(Boolean)) return `Imported your progress in ${count}.`;
  return `Read ${count}, but this browser's storage is blocked or full, so keep your file.`;
}

/** The file's entries, or what is wrong with it. */
async function entriesOf(file: File): Promise<[string, Entry][] | string> {
  if (file.size > MOST_MEGABYTES * 1e6) return `a progress file is at most ${MOST_MEGABYTES} MB`;
  const damaged = "this file is damaged, or is not a progress file";
  const parsed = await new Response(file).json().catch(() => null);
  const { format, version, book, exercises } = Object(parsed);
  if (format !== FORMAT) return damaged;
  if (version > VERSION) return "this file is from a later version of the book";
  if (version !== VERSION || typeof exercises !== "object" || !exercises) return damaged;
  if (book !== site.book) return "this file is from another book";
  const entries: [string, Entry][] = [];
  for (const [name, value] of Object.entries(exercises)) {
    const entry = asEntry(value);
    if (!entry) return damaged;
    entries.push([name, entry]);
  }
  return entries;
}
