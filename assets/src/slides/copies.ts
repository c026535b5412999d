// Copies of the chapter's text. They are inert, so nothing done on a slide reaches saved work.
import { element } from "../dom";

/** A live figure has a slide of its own, and the rest means nothing away from the page. */
const LEFT_OUT =
  ".tour, .passage, .sketch:has(.sim), .sim, .exercise, .sidenote, .footnote-ref, .cell-tools, script";
const SENTENCE_END = /(?<=[.?!][”’“»)]?)\s+(?=[¿¡]?\p{Lu}|$)|(?<=[。？！])(?![”’）])/gu;
/** In characters: some three lines of a slide. */
const FEW_SENTENCES = 210;

export function box(className: string, ...children: (Node | string)[]): HTMLElement {
  return Object.assign(element("div", ...children), { className });
}

/** Without the parts that `unwanted` selects. */
export function copyOf(source: Element, unwanted = LEFT_OUT): HTMLElement {
  const copy = source.cloneNode(true) as HTMLElement;
  for (const part of copy.querySelectorAll(`${LEFT_OUT}, ${unwanted}`)) part.remove();
  for (const part of [copy, ...copy.querySelectorAll("[id]:not(svg *)")])
    part.removeAttribute("id");
  for (const fold of [copy, ...copy.querySelectorAll("details")]) {
    if (fold instanceof HTMLDetailsElement) fold.open = true;
  }
  return copy;
}

export function contentsOf(source: Element | null, unwanted?: string): Node[] {
  return source ? [...copyOf(source, unwanted).childNodes] : [];
}

export function copiesOf(blocks: Element[]): Node[] {
  return blocks.filter((block) => !block.matches(LEFT_OUT)).map((block) => copyOf(block));
}

/** Whether this paragraph carries on a sentence, as "where x is…" does after a formula. */
export function carriesOn(block: Element | null): block is HTMLParagraphElement {
  const first = block?.matches("p") ? block.firstChild : null;
  return first instanceof Text && /^\s*\p{Ll}/u.test(first.data);
}

/** A paragraph's first or last sentence, with as many beside it as are quick to read. */
export function fewSentences(paragraph: Element, from: "start" | "end"): HTMLElement {
  const sentences = sentencesOf(copyOf(paragraph));
  if (from === "end") sentences.reverse();
  let length = 0;
  const kept = sentences.filter((sentence, at) => {
    length += lengthOf(sentence);
    return at === 0 || length <= FEW_SENTENCES;
  });
  return element("p", ...(from === "end" ? kept.reverse() : kept).flat());
}

function sentencesOf(paragraph: HTMLElement): Node[][] {
  const sentences: Node[][] = [[]];
  for (const node of paragraph.childNodes) {
    const texts = node instanceof Text ? node.data.split(SENTENCE_END) : [];
    const [first = node, ...others] = texts.map((text, at) => new Text(at ? ` ${text}` : text));
    sentences.at(-1)?.push(first);
    for (const text of others) {
      const last = sentences.at(-1) ?? [];
      if (leavesBracketOpen(last)) last.push(text);
      else sentences.push([text]);
    }
  }
  return sentences.filter((sentence) => sentence.some((node) => node.textContent?.trim()));
}

/** In its words alone, since a formula may hold an interval such as (0, 1]. */
function leavesBracketOpen(sentence: Node[]): boolean {
  const words = sentence.map((node) => (node instanceof Text ? node.data : "")).join("");
  return words.lastIndexOf("(") > words.lastIndexOf(")");
}

/** A formula's text is there three times over, as MathML, TeX and glyphs. */
function lengthOf(sentence: Node[]): number {
  const seen = element("p", ...sentence.map((node) => node.cloneNode(true)));
  for (const unseen of seen.querySelectorAll(".katex-mathml")) unseen.remove();
  return seen.textContent?.length ?? 0;
}
