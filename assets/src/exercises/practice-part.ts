// One part of an exercise to practise on: checks the answer, and gives feedback.

import { action, button, element, part } from "../dom";
import { Draft } from "../progress/draft";
import { say } from "../strings";
import { Answer } from "./answer";
import { markChoice, markNumber, markWords, showVerdict, type Verdict } from "./marking";
import { startProgram } from "./program";
import type { Shown } from "./sets";
import { previewUnder } from "./written";

const MARKERS: Record<string, (part: HTMLElement, question: string) => Verdict> = {
  numeric: markNumber,
  choice: markChoice,
  words: markWords,
};

export interface Owner {
  onDone(): void;
  /** The reader has brought back an answer that was for another set of numbers. */
  onOtherSet(set: number): void;
}

export class PracticePart {
  readonly draft: Draft;
  private readonly feedback: HTMLElement;
  private readonly reveal: HTMLElement | null;
  private readonly isChecked: boolean;
  private showAnswer = () => {};

  constructor(
    readonly shown: Shown,
    private readonly owner: Owner,
  ) {
    const { key, root, form, question, signal } = shown;
    const kind = form.dataset.form ?? "";
    const marker = MARKERS[kind];
    this.isChecked = marker !== undefined;
    this.feedback = part(root, ":scope > .exercise-feedback");
    this.reveal = root.querySelector(".exercise-reveal");
    const show = () => {
      if (this.draft.text && this.draft.place !== question.place)
        owner.onOtherSet(this.draft.place);
      this.showAnswer();
    };
    const kept = { show, focus: () => this.focus(), isSlight: kind === "choice", question, signal };
    this.draft =
      kind === "code"
        ? startProgram(shown, (verdict) => this.check(verdict)).draft
        : new Draft(key, kept);
    if (marker) this.wireAnswer(() => this.check(marker(root, this.questionText())));
    if (kind === "open") this.wireOpen();
    this.feedback.after(this.draft.notices);
    this.showAnswer();
  }

  /** For new numbers. Code and written work are kept. */
  clearAnswer(): void {
    if (this.isChecked) this.draft.save("");
    this.showAnswer();
  }

  /** When the page no longer has the numbers that the answer was for. */
  showStrayAnswer(): void {
    const { form } = this.shown;
    if (!this.isChecked || !this.draft.text || form.dataset.form === "choice") return;
    const detail = [this.draft.text];
    this.tell({ result: "noted", lead: say("exercise.for_other_numbers"), detail });
  }

  focus(): void {
    this.shown.form.querySelector<HTMLElement>("input, textarea")?.focus();
  }

  tell(verdict?: Verdict): void {
    showVerdict(this.feedback, verdict);
  }

  private questionText(): string {
    return part(this.shown.root, ".exercise-question").textContent ?? "";
  }

  private wireAnswer(check: () => void): void {
    const { form, question } = this.shown;
    const answer = new Answer(form);
    const reset = button(say("exercise.reset"), () => {
      this.draft.reset();
      this.showAnswer();
      this.focus();
    });
    this.showAnswer = () => {
      const text = this.draft.place === question.place ? this.draft.text : "";
      answer.show(text, this.draft.asked);
      reset.hidden = !text;
      this.tell();
    };
    part(form, ".exercise-tools").append(reset);
    action(form, "check").onclick = check;
    form.onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) check();
    };
    form.oninput = () => {
      this.draft.save(answer.text);
      this.showAnswer();
    };
  }

  /** What was written while this was homework stays, beside the solution. */
  private wireOpen(): void {
    const { form } = this.shown;
    part(form, "input").onchange = () => this.markDone();
    if (!this.draft.text) return;
    const box = Object.assign(document.createElement("textarea"), { rows: 6 });
    const label = element("label", `${say("exercise.your_answer")} `, box);
    form.prepend(Object.assign(label, { className: "exercise-words" }));
    const preview = previewUnder(box);
    box.addEventListener("input", () => this.draft.save(box.value));
    this.showAnswer = () => {
      box.value = this.draft.text;
      preview();
    };
  }

  private check(verdict?: Verdict): void {
    this.tell(verdict);
    if (!verdict || verdict.result === "unanswered") return;
    if (this.reveal) this.feedback.append(this.reveal);
    if (this.reveal || verdict.result === "right") this.markDone();
  }

  private markDone(): void {
    this.draft.update({ done: true });
    this.owner.onDone();
  }
}
