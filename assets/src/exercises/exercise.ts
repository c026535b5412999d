// An exercise to practise on: its parts, its sets of numbers, and whether it is done.

import { action, part } from "../dom";
import { type Key, read, watchOtherTabs, write } from "../progress/store";
import { say } from "../strings";
import { PracticePart } from "./practice-part";
import { Sets } from "./sets";

export class Exercise {
  private readonly key: Key;
  private readonly sets: Sets;
  private parts: PracticePart[] = [];

  constructor(private readonly root: HTMLElement) {
    this.key = `exercise:${root.dataset.exercise}`;
    this.sets = new Sets(root);
    this.wire();
    // An answer comes back with the numbers that it was given for.
    const worked = this.parts
      .filter(({ draft }) => draft.hasWork)
      .map(({ shown }) => read(shown.key));
    const [latest] = worked.sort((first, second) => second.at - first.at);
    if (latest?.place) void this.returnTo(latest.place);
    watchOtherTabs(() => this.showDone());
  }

  private wire(): void {
    const owner = {
      onDone: () => this.onDone(),
      onOtherSet: (set: number) => void this.returnTo(set),
    };
    this.parts = this.sets.wire().map((shown) => new PracticePart(shown, owner));
    if (this.root.dataset.sets) action(this.sets.body, "renew").onclick = () => this.renew();
    this.showDone();
  }

  private async returnTo(set: number): Promise<void> {
    const count = await this.sets.count();
    if (count && set < count && set !== this.sets.current) {
      this.sets.show(set);
      this.wire();
    }
    for (const each of this.parts) {
      if (each.draft.place !== this.sets.current) each.showStrayAnswer();
    }
  }

  private async renew(): Promise<void> {
    const count = await this.sets.count();
    if (!count) {
      const lead = say("exercise.renew_failed");
      return this.parts.at(-1)?.tell({ result: "unanswered", lead });
    }
    this.sets.show((this.sets.current + 1) % count);
    this.wire();
    for (const each of this.parts) each.clearAnswer();
    this.parts[0]?.focus();
  }

  private onDone(): void {
    const whole = read(this.key);
    const isDone = this.parts.every(({ shown }) => read(shown.key).done);
    if (isDone && !whole.done) write(this.key, { ...whole, done: true });
    this.showDone();
  }

  private showDone(): void {
    const { done } = read(this.key);
    part(this.root, ".exercise-done").hidden = !done;
    this.root.classList.toggle("done", done);
    for (const { shown } of this.parts) {
      const isDone = read(shown.key).done;
      shown.root.classList.toggle("done", isDone);
      const tick = shown.form.querySelector<HTMLInputElement>(".exercise-tick input");
      if (tick) tick.checked = tick.disabled = isDone;
    }
  }
}
