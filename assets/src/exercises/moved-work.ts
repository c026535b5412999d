// Stored work follows its question when a part gets another letter, or an exercise another name.
import { type Key, keys, merged, read, remove, write } from "../progress/store";
import { questionIn } from "./fingerprint";

export interface Home {
  key: Key;
  /** The part's fingerprint with each set of numbers. */
  fingerprints: string[];
}

export function followQuestions(exercise: string, homes: Home[]): void {
  const exerciseOf = (key: Key) => /^exercise:([^/]*)/.exec(key)?.[1];
  const roots = [...document.querySelectorAll<HTMLElement>("[data-exercise]")];
  const neighbours = roots.map((root) => root.dataset.exercise).filter((one) => one !== exercise);
  const moves = keys()
    .filter((key) => exerciseOf(key) && !neighbours.includes(exerciseOf(key)))
    .flatMap((from) => {
      const entry = read(from);
      const asks = questionIn(entry.asked);
      const fitting = homes.filter((home) => home.fingerprints.map(questionIn).includes(asks));
      const [home] = fitting;
      if (!entry.work || !asks || !home || fitting.some(({ key }) => key === from)) return [];
      return [{ from, to: home.key, entry, isOwn: exerciseOf(from) === exercise }];
    });
  for (const { from } of moves.filter(({ isOwn }) => isOwn)) remove(from);
  for (const { to, entry, isOwn } of moves) {
    // Another name may be another sheet's, so that work is only copied, and only into a blank.
    if (isOwn || !read(to).at) write(to, merged(read(to), entry));
  }
}
