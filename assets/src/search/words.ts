// Text as the words that search compares.
import { say } from "../strings";

declare global {
  interface Window {
    /** One of src/stemmers/, if the book's language has one. */
    shrinkageStem?: (term: string) => string;
  }
}

/** Chinese and Japanese are written without spaces, so each of their characters is a word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]`;
/** Greek stands apart, so that the λ of "2λb" is found. */
const GREEK = String.raw`\p{sc=Greek}`;
export const WORD = new RegExp(
  String.raw`${UNSPACED}|${GREEK}+|(?:(?!${UNSPACED}|${GREEK})[\p{L}\p{M}\p{N}])+`,
  "gu",
);

const GREEK_LETTERS = "αβγδεζηθικλμνξπρστφχψω";
const GREEK_NAMES =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega".split(
    " ",
  );

/** A book says the same few thousand words over and over. */
function remembered(find: (word: string) => string): (word: string) => string {
  const found = new Map<string, string>();
  return (word) => {
    if (!found.has(word)) found.set(word, find(word));
    return found.get(word) as string;
  };
}

/** A word as it is indexed: "Café" is "cafe", "ℓ₁" is "l1", and "λ" is "lambda". */
export const termOf = remembered((word) => {
  const plain = word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
  return (plain.length === 1 && GREEK_NAMES[GREEK_LETTERS.indexOf(plain)]) || plain;
});

export function termsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(termOf);
}

const NUMBERS = termsOf(say("reading.numbers"));
/** They end compounds, as in "trade-off", whose first word carries the meaning. */
export const PARTICLES = new Set(termsOf(say("reading.particles")));
/** A section need not have these to be found. */
export const SLIGHT = new Set([...PARTICLES, ...termsOf(say("reading.slight_words"))]);

/** What a term shares with its other forms: its stem, or "5" for "five". */
export const stemOf = remembered((term) => {
  if (NUMBERS.includes(term)) return String(NUMBERS.indexOf(term));
  return window.shrinkageStem?.(term) ?? term;
});

/** Stems with a space at each end, so that `includes` finds whole words in their order. */
export function phraseOf(terms: string[]): string {
  const kept = terms.filter((term) => !SLIGHT.has(term) || PARTICLES.has(term));
  return ` ${(kept.length ? kept : terms).map(stemOf).join(" ")} `;
}
