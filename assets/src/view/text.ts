// Numbers and labels as they are set in a figure.
import { type Content, h } from "./markup";
import type { Cell } from "./types";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ";
const LOWERED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼ";
const SCRIPTS = new RegExp(`([${RAISED}]+|[${LOWERED}]+)`);

/** Chinese, Japanese and Korean, with their punctuation. */
const FULL_WIDTH = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]/;

export function withMinus(text: string): string {
  return text.replace(/(^|[\s(=])-(?=[\d.])/g, "$1−");
}

function grouped(text: string): string {
  return text.replace(/^-?\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

export function powerOfTen(power: number): string {
  return `10${String(power).replace(/./g, (digit) => RAISED[digit === "-" ? 10 : +digit] ?? "")}`;
}

export function significant(value: number, digits = 4): string {
  const [mantissa, power] = value
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  if (power !== undefined && (power < -4 || power > 6)) {
    return withMinus(`${mantissa} × ${powerOfTen(power)}`);
  }
  return withMinus(grouped(String(Number(value.toPrecision(digits)))));
}

export function fixed(value: number, decimals: number): string {
  if (Math.abs(value) >= 1e7) return significant(value, 3);
  return withMinus(grouped(value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "")));
}

export function looksNumeric(cell: Cell): boolean {
  return typeof cell !== "string" || /^[-−+]?\p{Sc}?\d[\d,.]*( ?%| ×.*| ±.*)?$/u.test(cell);
}

export function cellText(cell: Cell, decimals: number | null = null): string {
  if (cell === null) return "–";
  if (typeof cell === "string") return looksNumeric(cell) ? withMinus(cell) : cell;
  return decimals === null ? significant(cell) : fixed(cell, decimals);
}

/** An estimate in pixels, at the charts' 13 px: the build has no fonts to measure with. */
export function textWidth(text: string): number {
  let width = 0;
  for (const character of text) {
    if (/[ .,:;'|()iljtfr]/.test(character)) width += 3.9;
    else if (/[mwMW%]/.test(character)) width += 10.5;
    else if (FULL_WIDTH.test(character)) width += 13;
    else width += /[A-Z]/.test(character) ? 7.8 : 6.7;
  }
  return Math.ceil(width);
}

export function shortened(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const kept = [...text].slice(0, Math.ceil(width / 3));
  while (kept.length > 1 && textWidth(kept.join("")) > width - 9) kept.pop();
  return `${kept.join("").trimEnd()}…`;
}

// The text fonts lack most of Unicode's raised and lowered characters, so those are reset.
function scriptRuns(text: string): { text: string; shift: number }[] {
  return text.split(SCRIPTS).map((run, index) => {
    if (index % 2 === 0) return { text: run, shift: 0 };
    return { text: run.normalize("NFKC"), shift: RAISED.includes(run.charAt(0)) ? -4.5 : 3 };
  });
}

export function htmlText(text: string): Content {
  return scriptRuns(text).map((run) =>
    run.shift ? h(run.shift < 0 ? "sup" : "sub", {}, run.text) : run.text,
  );
}

export function svgText(text: string): Content {
  if (!SCRIPTS.test(text)) return text;
  const runs = scriptRuns(text).filter((run) => run.text);
  return runs.map((run, index) => {
    const dy = run.shift - (runs[index - 1]?.shift ?? 0);
    return h("tspan", { dy, "font-size": run.shift ? "75%" : null }, run.text);
  });
}
