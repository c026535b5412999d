// Where each cell's edits are kept. A cell has no name, so its published code stands for one.
import { type Key, keys, merged, read, remove, write } from "../progress/store";
import { publishedCode } from "./cell";

export function keysOf(series: string, roots: HTMLElement[]): Key[] {
  const prefix = `cell:${series}:` as const;
  const codes = roots.map(publishedCode);
  const own = codes.map((code, index): Key => {
    const repeats = codes.slice(0, index).filter((earlier) => earlier === code).length;
    return `${prefix}${hashOf(code)}-${repeats}`;
  });
  for (const key of keys()) {
    if (key.startsWith(prefix) && !own.includes(key)) rehome(key, own);
  }
  return own;
}

/** The author has rewritten a cell. Its edits become another version of the cell in its place. */
function rehome(orphan: Key, own: Key[]): void {
  const old = read(orphan);
  const heir = own[old.place] ?? own.at(-1);
  if (!heir) return;
  const place = own.indexOf(heir);
  const others = [old, ...old.others].map((version) => ({ ...version, place }));
  const behind = { ...old, work: "", at: 0, others };
  if (write(heir, { ...merged(read(heir), behind), place })) remove(orphan);
}

function hashOf(text: string): string {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  return hash.toString(36);
}
