// What surrounds a slide: the bar of buttons, and the list of all the slides.

import { element, part } from "../dom";
import { say } from "../strings";
import { escapeHtml } from "../view/markup";
import { addressOf } from "./address";
import { box, contentsOf } from "./copies";
import type { Listed } from "./outline";
import { titleOf } from "./screen";

const TOOLS = [
  ["previous", say("slides.previous"), "M15 5l-7 7 7 7"],
  ["next", say("slides.next"), "M9 5l7 7-7 7"],
  ["screen", say("tool.screen"), "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"],
  ["leave", say("slides.leave"), "M6 6l12 12M18 6L6 18"],
];

export function drawFrame(): HTMLElement {
  const [previous, next, screen, leave] = TOOLS.map(
    ([action, name = "", path]) =>
      `<button type="button" data-action="${action}" aria-label="${escapeHtml(name)}" title="${escapeHtml(name)}">` +
      `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg></button>`,
  );
  const deck = element("div");
  Object.assign(deck, {
    className: "deck",
    role: "dialog",
    ariaModal: "true",
    ariaLabel: say("slides.label"),
  });
  const all = escapeHtml(say("slides.all"));
  deck.innerHTML = `
    <section class="slide" tabindex="-1" aria-labelledby="slide:heading">
      <h2 id="slide:heading"><span class="slide-label"></span> <span class="slide-title"></span></h2>
      <div class="slide-room"><div class="slide-sheet prose"><div class="slide-content"></div></div></div>
    </section>
    <nav class="deck-list" aria-label="${all}" hidden></nav>
    <div class="deck-bar">
      <span class="deck-place"></span>
      <span class="deck-pages" role="img"></span>
      ${previous}
      <button type="button" data-action="list" title="${all}" aria-expanded="false"></button>
      ${next}${screen}${leave}
    </div>
    <p class="deck-said visually-hidden" aria-live="polite"></p>`;
  part(deck, '[data-action="screen"]').hidden = !document.fullscreenEnabled;
  return deck;
}

export interface Position {
  slides: Listed[];
  at: number;
  page: number;
  pages: number;
}

export function drawPosition(deck: HTMLElement, { slides, at, page, pages }: Position): void {
  const slide = slides[at] as Listed;
  const tool = (name: string) => part(deck, `.deck-bar [data-action="${name}"]`);
  const count = `${at + 1} / ${slides.length}`;
  tool("previous").ariaDisabled = String(at === 0 && page === 0);
  tool("next").ariaDisabled = String(at === slides.length - 1 && page === pages - 1);
  Object.assign(tool("list"), { textContent: count, hidden: slides.length === 1 });
  part(deck, ".deck-bar").style.setProperty(
    "--progress",
    String(at / Math.max(1, slides.length - 1)),
  );

  // The heading has the section's name, unless the slide has a name of its own.
  const around = slide.title && slide.source !== slide.section.source ? slide.section : slides[0];
  const place = around?.source === slide.source ? [] : titleOf({ ...slide, ...around });
  part(deck, ".deck-place").replaceChildren(...place);

  const dots = Array.from({ length: pages }, (_, one) => element(one === page ? "b" : "i"));
  const pageName = say("slides.part", { number: page + 1, total: pages });
  const marks = part(deck, ".deck-pages");
  Object.assign(marks, { ariaLabel: pageName, hidden: pages === 1 });
  marks.replaceChildren(...(pages <= 8 ? dots : [pageName]));
  const slideName = say("slides.slide", { number: at + 1, total: slides.length });
  const said = `${slideName} ${pages > 1 ? pageName : ""}`;
  const speaker = part(deck, ".deck-said");
  if (speaker.textContent !== said) speaker.textContent = said;
}

export function drawList(list: HTMLElement, slides: Listed[], present: Listed): void {
  const items = slides.flatMap((slide, at) => {
    if (slide.kind === "answer") return [];
    const name = element("span", element("b", slide.label), " ", ...nameOf(slide));
    for (const inner of name.querySelectorAll("a")) inner.replaceWith(...inner.childNodes);
    const link = Object.assign(element("a", box("count", String(at + 1)), name), {
      href: addressOf({ name: slide.name, page: 0 }),
      ariaCurrent: slide.source === present.source ? "true" : null,
    });
    return Object.assign(element("li", link), { className: `of-${slide.kind}` });
  });
  list.replaceChildren(element("ol", ...items));
}

/** In the list, a slide that has no title of its own is known by its first words. */
function nameOf(slide: Listed): Node[] {
  const isKnownByWords = slide.kind === "excerpt" || !slide.title;
  const words = slide.source.querySelector(".tour-words > p, :scope > figcaption, .caption");
  return isKnownByWords && words ? contentsOf(words, ".number") : titleOf(slide);
}
