// A sheet whose answers are withheld: each student's own numbers, and the file to hand in.

import { button, element, part } from "../dom";
import { storedStudent, storeStudent, watchOtherTabs } from "../progress/store";
import { download } from "../share";
import { site } from "../site";
import { inSeries, say } from "../strings";
import { HomeworkPart } from "./homework-part";
import { Sets } from "./sets";
import { setFor } from "./student";

class Question {
  parts: HomeworkPart[] = [];
  private readonly sets: Sets;
  private readonly waiting = Object.assign(element("p"), { className: "exercise-waiting" });
  private student = "";

  constructor(readonly root: HTMLElement) {
    this.sets = new Sets(root);
    this.sets.body.before(this.waiting);
    if (!root.dataset.sets) this.wire();
    else this.wait(`${say("homework.own_numbers")} `, button(say("homework.say_who"), askWho));
  }

  /** Returns whether that student's numbers are on show. */
  async showFor(student: string): Promise<boolean> {
    this.student = student;
    if (!this.root.dataset.sets) return true;
    if (!this.parts.length) this.wait(say("homework.loading"));
    const count = await this.sets.count();
    if (student !== this.student) return false;
    if (!count) {
      const again = button(say("homework.try_again"), () => this.showFor(student));
      this.wait(`${say("homework.not_loaded")} `, again);
      return false;
    }
    const set = setFor(student, this.root.dataset.exercise ?? "", count);
    if (set === this.sets.current && this.parts.length) return true;
    this.sets.show(set);
    this.wire();
    return true;
  }

  private wait(...words: (Node | string)[]): void {
    this.waiting.replaceChildren(...words);
  }

  private wire(): void {
    this.wait();
    this.root.classList.add("own");
    this.parts = this.sets.wire().map((shown) => new HomeworkPart(shown));
  }
}

function askWho(): void {
  const form = part<HTMLFormElement>(document, "form.student");
  part(form, "input").focus();
  form.reportValidity();
}

export function startHomework(foot: HTMLElement): void {
  const roots = [...document.querySelectorAll<HTMLElement>("[data-withheld]")];
  const questions = roots.map((root) => new Question(root));
  const form = part<HTMLFormElement>(document, "form.student");
  const input = part<HTMLInputElement>(form, "input");
  const status = part(foot, "[role=status]");
  let student = "";

  const becomes = async (id: string) => {
    student = input.value = id;
    const hasOwn = roots.some((root) => root.dataset.sets);
    part(form, "[role=status]").textContent = hasOwn
      ? say("homework.confirmed_with_numbers", { id })
      : say("homework.confirmed", { id });
    status.textContent = "";
    const shown = await Promise.all(questions.map((question) => question.showFor(id)));
    return shown.every(Boolean);
  };
  const confirm = () => {
    storeStudent(input.value.trim());
    return becomes(input.value.trim());
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    void confirm();
  };
  part(foot, "button").onclick = async () => {
    if (!input.value.trim()) {
      status.textContent = say("homework.who_first");
      return askWho();
    }
    status.textContent = (await confirm())
      ? handIn(foot.dataset.chapter ?? "", student, questions)
      : say("homework.not_downloaded");
  };
  const follow = () => {
    const stored = storedStudent();
    if (stored && stored !== student) void becomes(stored);
  };
  follow();
  watchOtherTabs(follow);
}

/** Downloads the file, and returns what to tell the student. */
function handIn(chapter: string, student: string, questions: Question[]): string {
  const parts = questions.flatMap((question) => question.parts);
  const exercises = Object.fromEntries(parts.map(({ shown, entry }) => [shown.name, entry]));
  const heading = { format: "shrinkage-hand-in", version: 2, book: site.book, chapter, student };
  const name = `${chapter}-${student.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  const file = JSON.stringify({ ...heading, saved: localTime(), exercises }, null, 1);
  download(name, file, "application/json");

  const about = (test: (part: HomeworkPart) => boolean, words: (list: string) => string) => {
    const names = parts.filter(test).map(({ shown: { root } }) => {
      const letter = root.dataset.part ? ` (${root.dataset.part})` : "";
      return `${root.closest(".exercise")?.getAttribute("aria-label")}${letter}`;
    });
    return names.length ? [words(inSeries(names))] : [];
  };
  return [
    say("homework.hand_in_file", { name }),
    ...about(
      (one) => !one.isAnswered,
      (list) => say("homework.unanswered", { list }),
    ),
    ...about(
      (one) => one.isUnreadable,
      (list) => say("homework.unreadable", { list }),
    ),
    ...about(
      (one) => one.isOutdated,
      (list) => say("homework.changed", { list }),
    ),
  ].join(" ");
}

/** With its offset from UTC, since a due date may have no zone. */
function localTime(): string {
  const offset = -new Date().getTimezoneOffset();
  const clock = new Date(Date.now() + offset * 60_000).toISOString().slice(0, -1);
  const hoursAndMinutes = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `${clock}${offset < 0 ? "-" : "+"}${hoursAndMinutes}`;
}
