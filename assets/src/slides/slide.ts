// What each kind of block puts on its slide.

import { element } from "../dom";
import { say } from "../strings";
import { box, carriesOn, contentsOf, copiesOf, copyOf, fewSentences } from "./copies";

export type Kind =
  | "title"
  | "section"
  | "words"
  | "equation"
  | "table"
  | "picture"
  | "question"
  | "answer"
  | "excerpt"
  | "sim";

export interface Slide {
  kind: Kind;
  /** Its place in the text. */
  source: HTMLElement;
  /** Such as "Theorem 6.1". */
  label: string;
  /** Without a title of its own, it takes its section's. */
  title?: Node[];
  content: () => Node[];
  /** A live figure, which is lent by the page and stands after the content. */
  figure?: HTMLElement;
}

const CALLOUT_TITLE = ":scope > :is(.callout-title, summary)";

export function numberIn(heading: Element | null): string {
  return heading?.querySelector(":scope > .number")?.textContent ?? "";
}

export function titleIn(heading: Element | null): Node[] | undefined {
  const title = contentsOf(heading, ":scope > .number, .exercise-done, .exercise-points");
  return title.some((node) => node.textContent?.trim()) ? title : undefined;
}

export function titleSlide(header: HTMLElement): Slide {
  const book = document.querySelector(".book-title")?.textContent ?? "";
  return {
    kind: "title",
    source: header,
    label: header.querySelector(".chapter-number")?.textContent ?? "",
    title: titleIn(header.querySelector("h1")),
    content: () => [...copiesOf([...header.querySelectorAll(".lead")]), box("slide-book", book)],
  };
}

export function sectionSlide(heading: HTMLElement): Slide {
  return {
    kind: "section",
    source: heading,
    label: numberIn(heading),
    title: titleIn(heading),
    content: () => {
      const opening = neighbour(heading, "nextElementSibling");
      const words = opening?.matches("p") && fewSentences(opening, "start");
      // A sentence that runs on into a formula or a list cannot stand alone.
      return words && /[.?!。？！][”’“»)）]?\s*$/.test(words.textContent ?? "") ? [words] : [];
    },
  };
}

export function calloutSlide(callout: HTMLElement): Slide {
  const heading = callout.querySelector(CALLOUT_TITLE);
  const className = callout.matches(".statement") ? "slide-statement" : "";
  return {
    kind: "words",
    source: callout,
    label: numberIn(heading),
    title: titleIn(heading),
    content: () => [box(className, ...contentsOf(callout, CALLOUT_TITLE))],
  };
}

/** With the whole of the sentence that it is part of. */
export function equationSlide(equation: HTMLElement): Slide {
  const number = equation.querySelector(".equation-number")?.textContent?.slice(1, -1);
  const content = () => {
    const after = neighbour(equation, "nextElementSibling");
    const rest = carriesOn(after) ? [fewSentences(after, "start")] : [];
    const formula = copyOf(equation, ".equation-number");
    formula.classList.add("slide-formula");
    return [...leadInTo(equation), formula, ...rest];
  };
  return {
    kind: "equation",
    source: equation,
    label: number ? say("name.equation", { number }) : say("slides.equations"),
    content,
  };
}

export function tableSlide(table: HTMLElement): Slide {
  const caption = table.querySelector(":scope > .caption");
  const content = () => {
    if (caption) return contentsOf(table, ".caption > .number");
    const before = neighbour(table, "previousElementSibling");
    const isAnnounced = /[:：]\s*$/.test(before?.textContent ?? "");
    return [...(isAnnounced ? leadInTo(table) : []), copyOf(table)];
  };
  return { kind: "table", source: table, label: numberIn(caption) || say("figure.table"), content };
}

/** A figure, or a bare image. */
export function pictureSlide(picture: HTMLElement): Slide {
  const content = () => {
    const copy = copyOf(picture, "figcaption > .number");
    return [copy.matches("figure") ? copy : element("figure", copy)];
  };
  const label = numberIn(picture.querySelector("figcaption"));
  return { kind: "picture", source: picture, label, content };
}

/** Its caption is true wherever its control stands, so it is never dimmed. */
export function movingPictureSlide(picture: HTMLElement): Slide {
  const caption = picture.querySelector("figcaption");
  return {
    kind: "excerpt",
    source: picture,
    label: numberIn(caption),
    content: () => [box("slide-words", element("p", ...contentsOf(caption, ":scope > .number")))],
    figure: picture.querySelector<HTMLElement>(".excerpt") ?? undefined,
  };
}

export function simSlide(figure: HTMLElement): Slide {
  const caption = figure.querySelector(":scope > figcaption");
  const named = figure.matches(".alone")
    ? document.querySelector("h1")
    : caption?.querySelector("b");
  const name = named?.textContent?.replace(/\.$/, "");
  const title = name ? [new Text(name)] : undefined;
  return {
    kind: "sim",
    source: figure,
    label: numberIn(caption),
    title,
    content: () => [],
    figure,
  };
}

/** A step of a tour, a passage, or an excerpt that stands alone. */
export function excerptSlide(figure: HTMLElement): Slide {
  const source = figure.closest<HTMLElement>(".tour-step, .passage") ?? figure;
  const steps = source.matches(".tour-step") ? [...(source.parentElement?.children ?? [])] : [];
  const whole = source.closest(".tour")?.querySelector<HTMLElement>(":scope > .sim");
  const words = source.querySelector(".tour-words");
  const before = neighbour(source, "previousElementSibling");
  const wordsOfItsOwn = () => (before?.matches("p") ? [fewSentences(before, "end")] : []);
  return {
    kind: "excerpt",
    source,
    label: steps.length
      ? say("slides.step", { number: steps.indexOf(source) + 1, total: steps.length })
      : "",
    title: whole ? simSlide(whole).title : undefined,
    content: () => besideFigure(words ? contentsOf(words) : wordsOfItsOwn()),
    figure,
  };
}

/** An author's own. Its words stand beside its excerpt, if it has just one. */
export function authoredSlide(
  source: HTMLElement,
  title: Element | null,
  blocks: Element[],
): Slide {
  const own = { source, label: "", title: titleIn(title) };
  const [figure, ...others] = blocks.flatMap((block) => [
    ...block.querySelectorAll<HTMLElement>(".excerpt"),
  ]);
  if (!figure || others.length) return { ...own, kind: "words", content: () => copiesOf(blocks) };
  const words = blocks.map(
    (block) => block.querySelector(".tour-words, .sim + figcaption") ?? block,
  );
  return { ...own, kind: "excerpt", content: () => besideFigure(copiesOf(words)), figure };
}

function besideFigure(words: Node[]): Node[] {
  const note = element("small", say("slides.figure_changed"));
  return words.length ? [box("slide-words", box("slide-said", ...words), note)] : [];
}

/** The last sentences before a block, back through any formulas that they run across. */
function leadInTo(block: Element): Node[] {
  const before = neighbour(block, "previousElementSibling");
  if (before?.matches(".equation")) return [...leadInTo(before), copyOf(before)];
  if (!before?.matches("p:not([class])")) return [];
  const words = fewSentences(before, "end");
  return carriesOn(words) && carriesOn(before) ? [...leadInTo(before), words] : [words];
}

/** The next block in the column, past those that go in the margin or are not shown. */
function neighbour(
  block: Element,
  side: "previousElementSibling" | "nextElementSibling",
): Element | null {
  const next = block[side];
  return next?.matches(".margin, [hidden]") ? neighbour(next, side) : next;
}
