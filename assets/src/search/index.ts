import MiniSearch from "minisearch";

/** A section of a chapter, or a sim, as site_builder/publish/search.py writes it. */
export interface Entry {
  url: string;
  title: string;
  /** Where it is in the book, such as its chapter's title. */
  place: string;
  text: string;
}

export interface Hit extends Entry {
  /** The indexed words that matched. */
  terms: Set<string>;
}

const MOST_HITS = 20;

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

/** A word as it is indexed: "Café" is "cafe", "ℓ₁" is "l1", and "λ" is "lambda". */
export function termOf(word: string): string {
  const plain = word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
  return (plain.length === 1 && GREEK_NAMES[GREEK_LETTERS.indexOf(plain)]) || plain;
}

export function createIndex(entries: Entry[]): (query: string) => Hit[] {
  const index = new MiniSearch<Entry & { id: number }>({
    fields: ["title", "place", "text"],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: termOf,
    searchOptions: {
      boost: { title: 4, place: 0.5 },
      combineWith: "AND",
      prefix: (term) => term.length > 1,
      fuzzy: (term) => term.length > 4 && 1,
    },
  });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  return (query) =>
    index
      .search(query)
      .slice(0, MOST_HITS)
      .map(({ id, terms }) => ({ ...(entries[id] as Entry), terms: new Set(terms) }));
}
