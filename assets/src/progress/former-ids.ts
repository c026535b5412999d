// A book with no id is named after its title, so a new title would orphan its readers' work. The
// browser remembers which such names have stood at this address, and the work moves to the newest.
import { site, siteUrl } from "../site";

const KEY = `shrinkage-ids:${siteUrl("")}`;

/** Those that this browser has met here, other than the present one. */
export function formerIds(): string[] {
  // A book with an id of its own is another book, whatever stood here before.
  if (!site.mayBeRenamed) return [];
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter((id: string) => id !== site.book);
  } catch {
    return [];
  }
}

export function rememberId(): void {
  try {
    if (site.mayBeRenamed) localStorage.setItem(KEY, JSON.stringify([...formerIds(), site.book]));
  } catch {
    // Where storage is blocked, there is no work to lose.
  }
}
