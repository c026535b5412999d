// One exercise: checks the answer, gives feedback, and records the reader's progress.
import { Cell } from "../cells/cell";
import { type Outcome, runTask } from "../cells/runner";
import { Series } from "../cells/series";
import { action, button, element, part } from "../dom";
import { loadJson } from "../load";
import { Draft } from "../progress/draft";
import { type Key, read, watchOtherTabs } from "../progress/store";
import { Answer } from "./answer";
import { markChoice, markNumber, markTests, markWords, type Verdict } from "./marking";

const MARKERS: Record<string, (body: HTMLElement) => Verdict> = {
  numeric: markNumber,
  choice: markChoice,
  words: markWords,
};

export class Exercise {
  private readonly key: Key;
  private readonly body: HTMLElement;
  private readonly draft: Draft;
  private reveal: HTMLElement | null = null;
  private showAnswer = () => {};
  /** Which set of numbers is on show. The page as built has set 0. */
  private set = 0;
  private wiring = new AbortController();

  constructor(private readonly root: HTMLElement) {
    this.key = `exercise:${root.dataset.exercise}`;
    this.body = part(root, ".exercise-body");
    const form = part(root, ".exercise-form");
    const isSlight = form.dataset.form === "choice";
    const kept = { show: () => this.showDraft(), focus: () => this.focus(), isSlight };
    this.draft = form.dataset.form === "code" ? this.wireCode(form) : new Draft(this.key, kept);
    this.wire();
    void this.showDraft();
    watchOtherTabs(() => this.showDone());
  }

  private wire(): void {
    const form = part(this.body, ".exercise-form");
    const marker = MARKERS[form.dataset.form ?? ""];
    this.reveal = this.body.querySelector(".exercise-reveal");
    if (marker) this.wireAnswer(form, () => this.check(marker(this.body)));
    if (form.dataset.form === "open") part(form, "input").onchange = () => this.markDone();
    if (this.root.dataset.sets) action(form, "renew").onclick = () => this.renew();
    part(this.body, ".exercise-feedback").after(this.draft.notices);
    this.wiring.abort();
    this.wiring = new AbortController();
    const cells = this.body.querySelectorAll<HTMLElement>(".cell:not(.exercise-form > .cell)");
    new Series(`${this.root.dataset.exercise}/${this.set}`, [...cells], this.wiring.signal);
    this.showDone();
  }

  private wireAnswer(form: HTMLElement, check: () => void): void {
    const answer = new Answer(form);
    const take = (text: string) => {
      this.draft.place = this.set;
      this.draft.save(text);
      this.showAnswer();
    };
    const reset = button("Reset", () => {
      this.draft.reset();
      this.showAnswer();
      this.focus();
    });
    this.showAnswer = () => {
      const text = this.draft.place === this.set ? this.draft.text : "";
      if (answer.text !== text) answer.text = text;
      reset.hidden = !text;
      this.tell();
    };
    part(form, ".exercise-tools").append(reset);
    action(form, "check").onclick = check;
    form.onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) check();
    };
    form.oninput = () => take(answer.text);
  }

  private wireCode(form: HTMLElement): Draft {
    const tests = part(form, ".exercise-tests code").textContent ?? "";
    const own_builtins = part(form, ".exercise-tests").dataset.ownBuiltins?.split(" ") ?? [];
    const onRun = async () => {
      const { code } = cell;
      this.tell();
      const ran = await cell.run((tell) =>
        runTask<Outcome>("cells:run_cell", { code, tests, own_builtins }, tell),
      );
      // A verdict is on the code on show, which may have been edited meanwhile.
      if (ran && code === cell.code) this.check(markTests(ran.error, ran.failures));
    };
    const onChange = () => this.tell();
    const cell = new Cell(part(form, ".cell"), { key: this.key, onRun, onChange });
    return cell.draft;
  }

  private check(verdict: Verdict): void {
    this.tell(verdict);
    if (verdict.result === "unanswered") return;
    if (this.reveal) part(this.body, ".exercise-feedback").append(this.reveal);
    if (this.reveal || verdict.result === "right") this.markDone();
  }

  private tell(verdict?: Verdict): void {
    const feedback = part(this.body, ".exercise-feedback");
    const words = verdict ? [element("strong", verdict.lead), " ", ...(verdict.detail ?? [])] : [];
    feedback.dataset.result = verdict?.result ?? "";
    feedback.replaceChildren(...words);
  }

  /** An answer comes back with the numbers that it was given for. */
  private async showDraft(): Promise<void> {
    const { text, place } = this.draft;
    if (text && place !== this.set && this.root.dataset.sets) await this.showSet(place);
    this.showAnswer();
  }

  private async renew(): Promise<void> {
    if (!(await this.showSet(this.set + 1))) {
      this.tell({ result: "unanswered", lead: "New numbers could not be loaded. Try again." });
      return;
    }
    this.draft.save("");
    this.showAnswer();
    this.focus();
  }

  private focus(): void {
    this.body.querySelector<HTMLElement>(".exercise-form :is(input, textarea)")?.focus();
  }

  /** The build has typeset the exercise with each set of numbers, and put set 0 last. */
  private async showSet(wanted: number): Promise<boolean> {
    const sets = await loadJson<string[]>(this.root.dataset.sets ?? "").catch(() => {});
    if (!sets) return false;
    this.set = wanted % sets.length;
    this.body.innerHTML = sets.at(this.set - 1) ?? "";
    this.wire();
    return true;
  }

  private markDone(): void {
    this.draft.update({ done: true });
    this.showDone();
  }

  private showDone(): void {
    const { done } = read(this.key);
    part(this.root, ".exercise-done").hidden = !done;
    this.root.classList.toggle("done", done);
    const tick = this.body.querySelector<HTMLInputElement>(".exercise-tick input");
    if (tick) tick.checked = tick.disabled = done;
  }
}
