// A student's written answer, with its formulas typeset and all the rest as plain text.
import { escapeHtml } from "../view/markup";

const FORMULA =
  /\$\$([^$]+)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)|(?<![\\\w])\$(?!\s)([^$\n]*[^$\s\\])\$(?!\d)/gs;

export type Typesetter = (tex: string, isDisplayed: boolean) => string;

export const hasMath = (text: string) => text.search(FORMULA) >= 0;

/** A formula that cannot be typeset is left as it was typed. */
export function writtenHtml(text: string, typeset: Typesetter): string {
  const pieces: string[] = [];
  let position = 0;
  for (const found of text.matchAll(FORMULA)) {
    const [whole, dollars, brackets, parentheses, inline] = found;
    const displayed = dollars ?? brackets;
    try {
      const html = typeset(displayed ?? parentheses ?? inline ?? "", displayed !== undefined);
      pieces.push(escapeHtml(text.slice(position, found.index)), html);
      position = found.index + whole.length;
    } catch {}
  }
  return pieces.join("") + escapeHtml(text.slice(position));
}
