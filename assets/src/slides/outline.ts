// Reads a chapter's page, and lists its slides.
import { questionSlides, withQuestion } from "./question";
import {
  authoredSlide,
  calloutSlide,
  equationSlide,
  excerptSlide,
  movingPictureSlide,
  pictureSlide,
  type Slide,
  sectionSlide,
  simSlide,
  tableSlide,
  titleSlide,
} from "./slide";

export interface Listed extends Slide {
  /** In its address. */
  name: string;
  /** The slide that opens its section, or the chapter. */
  section: Slide;
}

/** The first that matches a block makes its slides. Any other block is searched for these. */
const MAKERS: [selector: string, make: (block: HTMLElement) => Slide[]][] = [
  [".chapter > header", (header) => [titleSlide(header)]],
  [".chapter > :is(h2, h3)", (heading) => [sectionSlide(heading)]],
  [".sketch:has(.excerpt)", (picture) => [movingPictureSlide(picture)]],
  [".sim", (figure) => [figureSlide(figure)]],
  ["figure, img", (picture) => [pictureSlide(picture)]],
  ["p", (words) => (words.textContent?.trim() ? [] : slidesInside(words))],
  [".equation[id]", (equation) => [equationSlide(equation)]],
  [".numbered-table, .chapter > .scroll:has(> table)", (table) => [tableSlide(table)]],
  [
    ".callout:is(.statement, .example, .goals, .try, .summary)",
    (callout) => withLiveFigures([calloutSlide(callout)], [callout]),
  ],
  ['.exercise:has([data-form="choice"])', questionAmongItsFigures],
  [".exercise, .cell, .footnotes, .equation", () => []],
];

export function outlineOf(chapter: HTMLElement): Listed[] {
  return listed(slidesInside(chapter));
}

export function figureAlone(figure: HTMLElement): Listed[] {
  return listed([figureSlide(figure)]);
}

function figureSlide(figure: HTMLElement): Slide {
  const picture = figure.closest<HTMLElement>(".sketch");
  if (picture) return movingPictureSlide(picture);
  return figure.matches(".excerpt") ? excerptSlide(figure) : simSlide(figure);
}

function slidesOf(blocks: HTMLElement[]): Slide[] {
  const slides: Slide[] = [];
  const takeUntil = (selector: string) => {
    const end = blocks.findIndex((block) => block.matches(selector));
    return blocks.splice(0, end < 0 ? blocks.length : end);
  };
  for (let block = blocks.shift(); block; block = blocks.shift()) {
    const asked = block.dataset.slides;
    if (block.matches(".no-slides:is(h2, h3)")) takeUntil(block.matches("h2") ? "h2" : "h2, h3");
    else if (asked === "skip") takeUntil('[data-slides="end"]');
    else if (asked === "also") slides.push(...authored(block, takeUntil('[data-slides="end"]')));
    else if (asked === "only") slides.push(...authored(block, [...block.children].slice(1)));
    else slides.push(...slidesIn(block));
  }
  return slides;
}

function slidesIn(block: HTMLElement): Slide[] {
  const [, make] = MAKERS.find(([selector]) => block.matches(selector)) ?? [];
  return make ? make(block) : slidesInside(block);
}

function slidesInside(block: HTMLElement): Slide[] {
  return slidesOf([...block.children] as HTMLElement[]);
}

/** A live figure that is asked about comes first, and one in the solution comes last. */
function questionAmongItsFigures(exercise: HTMLElement): Slide[] {
  const parts = (selector: string) => [...exercise.querySelectorAll(selector)];
  const choices = parts('.exercise-part:has([data-form="choice"])');
  const questions = (choices.length ? choices : [exercise]).flatMap((one) =>
    questionSlides(exercise, one),
  );
  return [
    ...withLiveFigures([], parts(".exercise-question")).map((one) => withQuestion(exercise, one)),
    ...withLiveFigures(questions, parts(".exercise-feedback, .exercise-solution")),
  ];
}

function authored(marker: HTMLElement, blocks: Element[]): Slide[] {
  return withLiveFigures([authoredSlide(marker, marker.firstElementChild, blocks)], blocks);
}

/** A copy of these blocks leaves out their live figures, so each follows on its own slide. */
function withLiveFigures(slides: Slide[], blocks: Element[]): Slide[] {
  const figures = blocks
    .flatMap((block) => [block, ...block.querySelectorAll(".sim")] as HTMLElement[])
    .filter((block) => block.matches(".sim") && !slides.some(({ figure }) => figure === block));
  return [...slides, ...figures.map(figureSlide)];
}

/** A slide takes its block's anchor, or else counts from its section, so that edits move few. */
function listed(slides: Slide[]): Listed[] {
  const taken = new Set<string>();
  let [section, sectionName, count] = [slides[0] as Slide, "start", 0];
  return slides.map((slide) => {
    const own = slide.kind === "title" ? "start" : slide.source.id;
    let name = own ? own + (slide.kind === "answer" ? ".answer" : "") : `${sectionName}.${++count}`;
    while (taken.has(name)) name += "_";
    taken.add(name);
    if (slide.kind === "section") [section, sectionName, count] = [slide, name, 0];
    return { ...slide, name, section };
  });
}
