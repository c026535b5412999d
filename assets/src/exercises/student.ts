// Which numbers a student gets. It depends on the id alone, so it is the same on any device.

/** "S123 " and "s123@example.org" are one student. */
function plainId(typed: string): string {
  return typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/(?<=.)@.*/, "");
}

/** Each exercise is drawn apart, so two students who share one set seldom share the next. */
export function setFor(student: string, exercise: string, count: number): number {
  let hash = 0x811c9dc5;
  for (const character of `${plainId(student)}/${exercise}`) {
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) % count;
}
