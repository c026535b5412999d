// An exercise's sets of numbers, and the parts that it has with each.
import { Series } from "../cells/series";
import { part } from "../dom";
import { loadJson } from "../load";
import type { Key } from "../progress/store";
import { followQuestions } from "./moved-work";

/** One thing to answer, as it is on show. */
export interface Shown {
  /** As in a hand-in: the exercise's name, with the part's letter if it has one. */
  name: string;
  key: Key;
  root: HTMLElement;
  form: HTMLElement;
  question: { place: number; asked?: string };
  /** How many sets there are, once they have been loaded. */
  sets: number;
  /** It ends when another set takes this one's place. */
  signal: AbortSignal;
}

export class Sets {
  readonly body: HTMLElement;
  /** The page as built has set 0. */
  current = 0;
  private wiring = new AbortController();
  private bodies: string[] | undefined;

  constructor(private readonly root: HTMLElement) {
    this.body = part(root, ".exercise-body");
  }

  /** Nothing, if they cannot be loaded. */
  async count(): Promise<number | undefined> {
    const file = this.root.dataset.sets;
    if (!file) return 1;
    this.bodies ??= await loadJson<string[]>(file).catch(() => undefined);
    return this.bodies?.length;
  }

  /** After `count`. The build has typeset the exercise with each set, and put set 0 last. */
  show(set: number): void {
    this.current = set;
    this.body.innerHTML = this.bodies?.at(set - 1) ?? "";
  }

  /** Starts the cells of the set on show, and gives its parts. */
  wire(): Shown[] {
    this.wiring.abort();
    this.wiring = new AbortController();
    const { signal } = this.wiring;
    const all = (selector: string) => [...this.body.querySelectorAll<HTMLElement>(selector)];
    const exercise = this.root.dataset.exercise ?? "";
    new Series(`${exercise}/${this.current}`, all(".cell:not(.exercise-form > .cell)"), signal);
    const lettered = all(":scope > .exercise-part");
    const parts = (lettered.length ? lettered : [this.body]).map((root): Shown => {
      const name = root.dataset.part ? `${exercise}/${root.dataset.part}` : exercise;
      const form = part(root, ":scope > .exercise-form");
      const question = { place: this.current, asked: form.dataset.asked };
      return {
        name,
        key: `exercise:${name}`,
        root,
        form,
        question,
        sets: this.bodies?.length ?? 1,
        signal,
      };
    });
    const inEachSet = (this.bodies ?? [this.body.innerHTML]).map(fingerprintsIn);
    const homes = parts.map(({ key }, at) => ({
      key,
      fingerprints: inEachSet.map((set) => set[at] ?? ""),
    }));
    followQuestions(exercise, homes);
    return parts;
  }
}

function fingerprintsIn(body: string): string[] {
  const forms = body.matchAll(/ data-form="\w+"(?: data-asked="([^"]*)")?/g);
  return [...forms].map((found) => found[1] ?? "");
}
