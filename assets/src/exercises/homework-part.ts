// One part of a withheld exercise. The answer is kept with the question that it was given to.

import { button, element } from "../dom";
import { Draft } from "../progress/draft";
import { say } from "../strings";
import { readings } from "../typed-number";
import { Answer } from "./answer";
import { questionIn } from "./fingerprint";
import { showVerdict, type Verdict } from "./marking";
import { startProgram } from "./program";
import type { Shown } from "./sets";
import { previewUnder } from "./written";

export class HomeworkPart {
  private readonly draft: Draft;
  private readonly kind: string;
  private readonly note = Object.assign(element("p"), { className: "exercise-warning" });
  /** The answer as it stands in the form. */
  private textOnShow = () => this.draft.text;

  constructor(readonly shown: Shown) {
    this.kind = shown.form.dataset.form ?? "";
    this.note.setAttribute("role", "status");
    shown.form.after(this.note);
    this.draft = this.kind === "code" ? this.wireProgram() : this.wireAnswer();
    this.note.after(this.draft.notices);
    if (this.kind !== "code") this.draft.showAgain();
    this.warn();
  }

  /** As it goes into the hand-in. */
  get entry(): { answer: string; asked: string; set: number; of: number } {
    const { place, asked = "" } = this.isAnswered ? this.draft : this.shown.question;
    return {
      answer: this.isAnswered ? this.draft.text : "",
      asked,
      set: place,
      of: this.shown.sets,
    };
  }

  get isAnswered(): boolean {
    return this.draft.hasWork && this.draft.text.trim() !== "";
  }

  get isUnreadable(): boolean {
    return this.kind === "numeric" && this.isAnswered && !readings(this.draft.text).length;
  }

  /** Options that have only moved are no change. Work from before fingerprints has none. */
  get isOutdated(): boolean {
    const { place, asked } = this.shown.question;
    const meaning = (each = "") => (this.kind === "choice" ? questionIn(each) : each);
    const then = this.draft.asked;
    const differs = then ? meaning(then) !== meaning(asked) : this.draft.place !== place;
    return this.isAnswered && differs;
  }

  private wireProgram(): Draft {
    const feedback = Object.assign(element("div"), { className: "exercise-feedback" });
    feedback.setAttribute("role", "status");
    this.note.after(feedback);
    const tell = (verdict?: Verdict) => {
      const passed = { lead: say("homework.tests_pass"), detail: [say("homework.others_decide")] };
      showVerdict(feedback, verdict?.result === "right" ? { ...verdict, ...passed } : verdict);
      this.warn();
    };
    return startProgram(this.shown, tell).draft;
  }

  private wireAnswer(): Draft {
    const { key, form, question, signal } = this.shown;
    const answer = new Answer(form);
    const box = form.querySelector("textarea");
    const preview = box ? previewUnder(box) : () => {};
    const show = () => {
      answer.show(this.draft.text, this.draft.asked);
      preview();
      this.warn();
    };
    this.textOnShow = () => answer.text;
    form.oninput = () => {
      this.draft.save(answer.text);
      this.note.replaceChildren();
    };
    form.onchange = () => this.warn();
    return new Draft(key, { show, isSlight: this.kind === "choice", question, signal });
  }

  private warn(): void {
    const keep = () => {
      this.draft.save(this.textOnShow());
      this.warn();
    };
    if (this.isOutdated) {
      this.note.replaceChildren(
        `${say("homework.outdated")} `,
        button(say("homework.keep_answer"), keep),
      );
    } else {
      this.note.textContent = this.isUnreadable ? say("homework.only_a_number") : "";
    }
  }
}
