// One exercise: checks the answer, gives feedback, and records the reader's progress.
import { loadJson } from "../load";
import { Cell } from "./cell";
import { action, element, part } from "./dom";
import { markChoice, markNumber, markTests, markWords, type Verdict } from "./marking";
import { keep, read, watchOtherTabs } from "./progress";
import { exportProgress } from "./progress-file";

const MARKERS: Record<string, (body: HTMLElement) => Verdict> = {
  numeric: markNumber,
  choice: markChoice,
  words: markWords,
};

export class Exercise {
  private readonly name: string;
  private readonly body: HTMLElement;
  private reveal: HTMLElement | null = null;
  private renewals = 0;

  constructor(private readonly root: HTMLElement) {
    this.name = root.dataset.exercise ?? "";
    this.body = part(root, ".exercise-body");
    this.wire();
    this.showDone();
    watchOtherTabs(() => this.showDone());
  }

  private wire(): void {
    const form = part(this.body, ".exercise-form");
    const marker = MARKERS[form.dataset.form ?? ""];
    this.reveal = this.body.querySelector(".exercise-reveal");
    if (marker) this.wireAnswer(form, () => this.check(marker(this.body)));
    else if (form.dataset.form === "code") this.wireCode(form);
    else this.wireTick(part(form, "input"));
    if (this.root.dataset.sets) action(form, "renew").onclick = () => this.renew();
  }

  private wireAnswer(form: HTMLElement, check: () => void): void {
    action(form, "check").onclick = check;
    form.onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) check();
    };
    form.oninput = () => this.tell();
    const words = form.querySelector("textarea");
    if (!words) return;
    words.value = read(this.name).work;
    words.oninput = () => this.record(false, words.value);
  }

  private wireCode(form: HTMLElement): void {
    new Cell(part(form, ".cell"), {
      tests: part(form, ".exercise-tests code").textContent ?? "",
      saved: read(this.name).work,
      onEdit: (code) => this.record(false, code),
      onOutcome: (outcome) =>
        outcome ? this.check(markTests(outcome.error, outcome.failures)) : this.tell(),
    });
  }

  private wireTick(box: HTMLInputElement): void {
    box.onchange = () => this.record(true);
  }

  private check(verdict: Verdict): void {
    this.tell(verdict);
    if (verdict.result === "unanswered") return;
    if (this.reveal) part(this.body, ".exercise-feedback").append(this.reveal);
    if (this.reveal || verdict.result === "right") this.record(true);
  }

  private tell(verdict?: Verdict): void {
    const feedback = part(this.body, ".exercise-feedback");
    const words = verdict ? [element("strong", verdict.lead), " ", ...(verdict.detail ?? [])] : [];
    feedback.dataset.result = verdict?.result ?? "";
    feedback.replaceChildren(...words);
  }

  /** The build has typeset the exercise with each set of numbers. */
  private async renew(): Promise<void> {
    try {
      const sets = await loadJson<string[]>(this.root.dataset.sets ?? "");
      this.body.innerHTML = sets[this.renewals++ % sets.length] ?? "";
    } catch {
      this.tell({ result: "unanswered", lead: "New numbers could not be loaded. Try again." });
      return;
    }
    this.wire();
    this.showDone();
    this.body.querySelector<HTMLElement>("input, textarea")?.focus();
  }

  private record(done: boolean, work?: string): void {
    const old = read(this.name);
    // A clock that is behind must not make new work look old.
    const change = work === undefined ? old : { work, at: Math.max(Date.now(), old.at + 1) };
    const isKept = keep(this.name, { ...change, done });
    this.showDone();
    const notice = this.root.querySelector(".exercise-unsaved");
    if (isKept) notice?.remove();
    else if (!notice) this.root.append(unsavedNotice());
  }

  private showDone(): void {
    const { done } = read(this.name);
    part(this.root, ".exercise-done").hidden = !done;
    this.root.classList.toggle("done", done);
    const tick = this.body.querySelector<HTMLInputElement>(".exercise-tick input");
    if (tick) tick.checked = tick.disabled = done;
  }
}

function unsavedNotice(): HTMLElement {
  const button = element("button", "Export progress");
  button.className = "button";
  button.onclick = exportProgress;
  const words = "This browser's storage is blocked or full, so your work lasts only on this page. ";
  const notice = element("p", words, button);
  notice.className = "exercise-unsaved";
  notice.setAttribute("role", "status");
  return notice;
}
