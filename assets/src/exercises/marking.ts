// Marks what the reader has put in an exercise's form.

import { copyOfContents, element, part } from "../dom";
import { say } from "../strings";
import { judgeNumber, type Target } from "./judge";

export interface Verdict {
  result: "right" | "wrong" | "noted" | "unanswered";
  /** A few words, in bold. */
  lead: string;
  detail?: (Node | string)[];
}

export function markNumber(body: HTMLElement, question: string): Verdict {
  const input = part<HTMLInputElement>(body, ".exercise-number input");
  const usual = [...body.querySelectorAll<HTMLElement>("[data-wrong]")];
  const targetOf = ({ dataset }: HTMLElement): Target => [
    Number(dataset.value),
    Number(dataset.tolerance),
  ];
  const judged = judgeNumber(input.value, question, targetOf(input), usual.map(targetOf));
  if (!judged) return { result: "unanswered", lead: say("exercise.type_a_number") };
  if (judged.isRight) return { result: "right", lead: say("exercise.right") };
  const diagnosis = usual[judged.usual];
  if (diagnosis) return wrong(...copyOfContents(diagnosis));
  const hasHint = body.querySelector(".exercise-hint");
  return wrong(judged.remark || say(hasHint ? "exercise.try_a_hint" : "exercise.try_again"));
}

export function markChoice(body: HTMLElement): Verdict {
  const boxes = [...body.querySelectorAll<HTMLInputElement>(".exercise-options input")];
  const reasons = [...body.querySelectorAll(".exercise-reason")];
  const isRight = (box: HTMLInputElement) => "right" in box.dataset;
  const chosen = boxes.filter((box) => box.checked);
  if (!chosen.length) return { result: "unanswered", lead: say("exercise.choose_first") };
  const mistaken = chosen.filter((box) => !isRight(box));
  const detail = (mistaken.length ? mistaken : chosen).flatMap((box) => {
    const reason = reasons[boxes.indexOf(box)];
    return reason ? copyOfContents(reason) : [];
  });
  if (mistaken.length) return wrong(...detail);
  if (chosen.length < boxes.filter(isRight).length) {
    return wrong(say("exercise.more_to_choose"));
  }
  return { result: "right", lead: say("exercise.right"), detail };
}

export function markWords(body: HTMLElement): Verdict {
  return part<HTMLTextAreaElement>(body, "textarea").value.trim()
    ? { result: "noted", lead: say("exercise.now_compare") }
    : { result: "unanswered", lead: say("exercise.predict_first") };
}

/** `failures` has an entry for each test, empty where it passed. */
export function markTests(error: string, failures: string[]): Verdict {
  if (error) return wrong(say("exercise.code_stopped"));
  const failed = failures.filter(Boolean);
  if (!failed.length)
    return {
      result: "right",
      lead: say("exercise.right"),
      detail: [say("exercise.tests_all_pass")],
    };
  const list = element("ul", ...[...new Set(failed)].map((failure) => element("li", failure)));
  list.className = "exercise-failures";
  const count = failures.length;
  return wrong(say("exercise.tests_passed", { passed: count - failed.length, count }), list);
}

function wrong(...detail: (Node | string)[]): Verdict {
  return { result: "wrong", lead: say("exercise.not_quite"), detail };
}

/** With no verdict, it clears the last one. */
export function showVerdict(feedback: HTMLElement, verdict?: Verdict): void {
  const words = verdict ? [element("strong", verdict.lead), " ", ...(verdict.detail ?? [])] : [];
  feedback.dataset.result = verdict?.result ?? "";
  feedback.replaceChildren(...words);
}
