// The interface's words, from the catalogue of the book's language. The builder puts in front of
// each script the strings whose keys it finds there, so a key is always written out in full.

/** A string that depends on a count. `rules` names the language whose plural rules apply. */
type Forms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string; rules: string };

declare global {
  /** site_builder/core/strings.py writes this. */
  var shrinkageStrings: { locale: string; entries: Record<string, string | Forms> };
}

const PLACEHOLDER = /\{(\w+)\}/;

/** Plain text. A number among the values is written as the language writes it. */
export function say(key: string, values: Record<string, string | number> = {}): string {
  return sayWith(key, values).join("");
}

/** In pieces, for a sentence that holds a link or the like. */
export function sayWith<Part>(
  key: string,
  values: Record<string, Part | string | number>,
): (Part | string)[] {
  const entry = shrinkageStrings.entries[key] ?? key;
  const text = typeof entry === "string" ? entry : formFor(entry, Number(values.count));
  return text.split(PLACEHOLDER).map((piece, at) => {
    const value = at % 2 ? (values[piece] ?? `{${piece}}`) : piece;
    return typeof value === "number" ? numeral(value) : value;
  });
}

/** Such as "a, b, c". */
export function inSeries(items: string[]): string {
  return items.join(say("format.comma"));
}

/** Such as "a, b and c". */
export function listed(items: string[]): string {
  const [first, last = ""] = [inSeries(items.slice(0, -1)), items.at(-1)];
  return first ? say("format.and", { first, last }) : last;
}

/** As the reader's own country writes it, if that shares the book's language. */
export function dateAndTime(moment: number): string {
  const { locale } = shrinkageStrings;
  const own = navigator.languages.find((tag) => tag.split("-")[0] === locale.split("-")[0]);
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(moment).toLocaleString(own ?? locale, style);
}

function formFor(forms: Forms, count: number): string {
  return forms[new Intl.PluralRules(forms.rules).select(count)] ?? forms.other;
}

function numeral(value: number): string {
  // Most are whole, and the first use of Intl costs milliseconds.
  if (Number.isInteger(value)) return String(value);
  return value.toLocaleString(shrinkageStrings.locale, {
    maximumFractionDigits: 2,
    useGrouping: false,
  });
}
