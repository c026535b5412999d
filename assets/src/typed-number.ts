// Numbers as people type them.

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$/;
const MIXED_FRACTION = /^([+-]?)(\d+) (\d+)\/(\d+)$/;
const NAME = /^(?!\d)(?!.*\s\d)/;
const SIGN_WITH_NO_NUMBER = /(?<![\d\s])\s*%/;

/**
 * In an answer that is itself a percentage, the sign is only its unit. Words could not tell us so
 * in every language. But an answer beyond ±1 is no share of a whole, and "(%)" needs no translation.
 */
export function answerReadings(typed: string, answer: number, question: string): number[] {
  const mayBePercentage = Math.abs(answer) > 1 || SIGN_WITH_NO_NUMBER.test(question);
  return [...readings(typed), ...(mayBePercentage ? readings(typed, { inPercent: true }) : [])];
}

/**
 * Every value that the text may mean: "1,500" has two, and text that is no number has none.
 * "10%" is 0.1, or 10 for a quantity that is measured `inPercent`.
 */
export function readings(typed: string, { inPercent = false } = {}): number[] {
  const sides = typed.split(/[=≈]/);
  const last = sides.pop() ?? "";
  // As in "x = 3.5" or "12/5 = 2.4", but not "x = 1 or x = 2".
  if (!sides.every((side) => NAME.test(side.trim()) || readings(side).length)) return [];
  const text = last
    .replace(/(?<=[\d%])\s*\.\s*$/, "")
    .replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2")
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/, "^$&")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/⁄/g, "/")
    .replace(/(?!¢)\p{Sc}/gu, "")
    .replace(/\s*[×x*·]\s*10\s*\^\s*/, "e")
    .replace(/\s*([/+%-])\s*/g, "$1")
    .trim();
  const values = text.endsWith("%")
    ? quotients(text.slice(0, -1)).map((value) => (inPercent ? value : value / 100))
    : quotients(text);
  return values.filter(Number.isFinite);
}

function quotients(text: string): number[] {
  const mixed = MIXED_FRACTION.exec(text);
  if (mixed) {
    const [, sign, whole, over, under] = mixed;
    return [(sign === "-" ? -1 : 1) * (Number(whole) + Number(over) / Number(under))];
  }
  const [over = "", under = "1", ...more] = text.split("/");
  if (more.length) return [];
  return decimals(over).flatMap((top) => decimals(under).map((bottom) => top / bottom));
}

function decimals(spaced: string): number[] {
  const text = spaced.replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, "");
  const forms = [text.replace(",", ".")];
  if (GROUPED_BY_COMMAS.test(text)) forms.push(text.replaceAll(",", ""));
  if (GROUPED_BY_POINTS.test(text)) forms.push(text.replaceAll(".", "").replace(",", "."));
  return forms.filter((form) => PLAIN.test(form)).map(Number);
}
