import katex, { type KatexOptions } from "katex";

export type Macros = Record<string, string>;

/** HTML does not need it, and a book has thousands of formulas. */
const NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"';

/** TeX as HTML with MathML for screen readers. Throws on a bad formula. */
export function typeset(tex: string, display: boolean, macros: Macros): string {
  return katex.renderToString(tex, optionsFor(display, macros)).replace(NAMESPACE, "");
}

export function optionsFor(display: boolean, macros: Macros): KatexOptions {
  return {
    displayMode: display,
    // A copy, since KaTeX writes a formula's \gdef into the object that it is given.
    macros: { ...macros },
    // An unescaped % would silently swallow the rest of the formula.
    strict: (fault) => (fault === "commentAtEnd" ? "error" : "ignore"),
    trust: ({ command }) => {
      if (command === "\\htmlClass") return true;
      // KaTeX would print a distrusted command in red and carry on.
      throw new katex.ParseError(`${command} is not allowed in a formula`);
    },
  };
}
