// A choice question: a slide that asks it, and then one that answers it.

import { button, element } from "../dom";
import { say } from "../strings";
import { box, contentsOf } from "./copies";
import { numberIn, type Slide, titleIn } from "./slide";

/** `asked` is the exercise itself, or one of its parts. */
export function questionSlides(exercise: HTMLElement, asked: Element): Slide[] {
  const heading = exercise.querySelector(".exercise-title");
  const shared = { source: exercise, label: numberIn(heading), title: titleIn(heading) };
  // A homework sheet has no key, and so no answer to show.
  const hasAnswer = asked.querySelector(".exercise-key") !== null;
  const first: Slide = { ...shared, kind: "question", content: () => asking(asked, hasAnswer) };
  if (!hasAnswer) return [first];
  return [first, { ...shared, kind: "answer", content: () => answering(asked) }];
}

/** The slide of a live figure in the question, which then poses it too. */
export function withQuestion(exercise: HTMLElement, slide: Slide): Slide {
  const heading = exercise.querySelector(".exercise-title");
  const content = () => {
    const asked = contentsOf(exercise.querySelector(".exercise-question"), "figure");
    // With none, it would borrow the paragraph before it, which is the question again.
    const hasWords = slide.source.querySelector(".tour-words, figcaption");
    const words = hasWords ? (slide.content()[0] as HTMLElement) : box("slide-words");
    words.prepend(...asked);
    return [words];
  };
  const isSmall = slide.kind === "excerpt";
  return isSmall ? { ...slide, label: numberIn(heading), title: titleIn(heading), content } : slide;
}

function asking(exercise: Element, hasAnswer: boolean): Node[] {
  const options = optionsOf(exercise).map(({ words }) => element("li", box("", ...words)));
  const several = exercise.querySelector(".exercise-options legend:not(.visually-hidden)");
  const reveal = button(say("slides.show_answer"), () => {});
  reveal.dataset.action = "next";
  const foot = [...(hasAnswer ? [reveal] : []), ...contentsOf(several)];
  return [questionOf(exercise), listOf(options), box("slide-prompt", ...foot)];
}

function answering(exercise: Element): Node[] {
  const reasons = exercise.querySelectorAll(".exercise-key .exercise-reason");
  const options = optionsOf(exercise).map(({ words, isRight }, at) => {
    const verdict = element("strong", `${say(isRight ? "exercise.right" : "exercise.wrong")} `);
    const reason = box("slide-reason", verdict, ...contentsOf(reasons[at] ?? null));
    const option = element("li", box("", box("", ...words), reason));
    return Object.assign(option, { className: isRight ? "right" : "wrong" });
  });
  const solution = exercise.querySelector(".exercise-solution");
  const more = [
    ...contentsOf(exercise.querySelector(".exercise-reveal")),
    ...contentsOf(solution, "summary, .exercise-key, .exercise-reveal"),
  ];
  // The question's pictures have been seen, and would push the answer off the screen.
  return [questionOf(exercise, "figure, .view-holder"), listOf(options), ...more];
}

function questionOf(asked: Element, unwanted?: string): Node {
  const stem = asked.closest(".exercise-body")?.querySelector(".exercise-question") ?? null;
  const texts = [stem, asked.querySelector(".exercise-question")];
  return box("slide-question", ...texts.flatMap((text) => contentsOf(text, unwanted)));
}

function optionsOf(exercise: Element): { words: Node[]; isRight: boolean }[] {
  return [...exercise.querySelectorAll(".exercise-options label")].map((label) => ({
    words: contentsOf(label.querySelector("span")),
    isRight: label.querySelector("[data-right]") !== null,
  }));
}

function listOf(options: HTMLElement[]): Node {
  for (const [at, option] of options.entries())
    option.dataset.letter = String.fromCharCode(97 + at);
  return Object.assign(element("ol", ...options), { className: "slide-options" });
}
