// Takes in a file that export.ts wrote, in this version or an earlier one.

import { site } from "../site";
import { listed, say } from "../strings";
import { FORMAT } from "./export";
import { formerIds } from "./former-ids";
import { asEntry, type Entry, type Key, KINDS, merged, read, VERSION, write } from "./store";

const MOST_MEGABYTES = 20;
const COUNTED = { exercise: "progress.exercises", cell: "progress.cells", sim: "progress.sims" };

/** Takes all of the file or none of it, and returns what to tell the reader. */
export async function importProgress(file: File): Promise<string> {
  const entries = await entriesOf(file);
  if (typeof entries === "string") return entries;
  const differing = entries.filter(([key, { work }]) => {
    const here = read(key).work;
    return here && work && here !== work;
  });
  const kept = entries.map(([key, entry]) => write(key, merged(read(key), entry)));
  const counts = KINDS.map((kind) => {
    const count = entries.filter(([key]) => key.startsWith(`${kind}:`)).length;
    return count || kind === "exercise" ? say(COUNTED[kind], { count }) : "";
  });
  const what = listed(counts.filter(Boolean));
  if (!kept.every(Boolean)) return say("progress.read_but_not_stored", { what });
  const both = differing.length ? ` ${say("progress.differed", { count: differing.length })}` : "";
  return say("progress.imported", { what }) + both;
}

/** The file's entries, or what is wrong with it. */
async function entriesOf(file: File): Promise<[Key, Entry][] | string> {
  if (file.size > MOST_MEGABYTES * 1e6) return say("progress.too_large", { limit: MOST_MEGABYTES });
  const damaged = say("progress.damaged");
  const parsed = Object(await new Response(file).json().catch(() => null));
  const { format, version, book } = parsed;
  if (format === "shrinkage-hand-in") return say("progress.is_a_hand_in");
  if (format !== FORMAT || !Number.isInteger(version) || version < 1) return damaged;
  if (version > VERSION) return say("progress.later_version");
  if (![site.book, ...formerIds()].includes(book)) return say("progress.other_book");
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
