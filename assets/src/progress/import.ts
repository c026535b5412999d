// Takes in a file that export.ts wrote, in this version or an earlier one.
import { site } from "../site";
import { FORMAT } from "./export";
import { formerIds } from "./former-ids";
import { asEntry, type Entry, type Key, KINDS, merged, read, VERSION, write } from "./store";

const MOST_MEGABYTES = 20;

/** Takes all of the file or none of it, and returns what to tell the reader. */
export async function importProgress(file: File): Promise<string> {
  const entries = await entriesOf(file);
  if (typeof entries === "string") return `Nothing was changed: ${entries}.`;
  const differing = entries.filter(([key, { work }]) => {
    const here = read(key).work;
    return here && work && here !== work;
  });
  const kept = entries.map(([key, entry]) => write(key, merged(read(key), entry)));
  const counts = KINDS.map((kind) => {
    const count = entries.filter(([key]) => key.startsWith(`${kind}:`)).length;
    return count || kind === "exercise" ? `${count} ${kind}${count === 1 ? "" : "s"}` : "";
  });
  const what = new Intl.ListFormat("en-GB").format(counts.filter(Boolean));
  if (!kept.every(Boolean)) {
    return `Read ${what}, but this browser's storage is blocked or full, so keep your file.`;
  }
  const both = ` In ${differing.length}, the work here differed: both versions are kept there.`;
  return `Imported your progress in ${what}.${differing.length ? both : ""}`;
}

/** The file's entries, or what is wrong with it. */
async function entriesOf(file: File): Promise<[Key, Entry][] | string> {
  if (file.size > MOST_MEGABYTES * 1e6) return `a progress file is at most ${MOST_MEGABYTES} MB`;
  const damaged = "this file is damaged, or is not a progress file";
  const parsed = Object(await new Response(file).json().catch(() => null));
  const { format, version, book } = parsed;
  if (format === "shrinkage-hand-in") {
    return "this is a hand-in. To move your work, use Export progress on the other device";
  }
  if (format !== FORMAT || !Number.isInteger(version) || version < 1) return damaged;
  if (version > VERSION) return "this file is from a later version of the book";
  if (![site.book, ...formerIds()].includes(book)) return "this file is from another book";
  const entries: [Key, Entry][] = [];
  for (const kind of KINDS) {
    const group = parsed[`${kind}s`] ?? (kind === "exercise" ? null : {});
    if (typeof group !== "object" || !group) return damaged;
    for (const [name, value] of Object.entries(group)) {
      const entry = asEntry(value);
      if (!entry) return damaged;
      entries.push([`${kind}:${name}`, entry]);
    }
  }
  return entries;
}
