// The panels that are mostly words.
import { say } from "../strings";
import { type Content, h } from "./markup";
import { cellText, htmlText, withMinus } from "./text";
import type { Actions, Downloads, Note, Readouts, Sentence } from "./types";

const NUMBER = /((?<![\p{L}\d])−?\p{Sc}?\d+(?:[.,]\d+)*(?: × 10[⁻⁰¹²³⁴-⁹]+)?%?)/u;

function withNumbers(text: string): Content {
  const parts = withMinus(text).split(NUMBER);
  return parts.map((part, index) => (index % 2 ? h("b", {}, htmlText(part)) : htmlText(part)));
}

export function drawSentence({ text, colors }: Sentence): Content {
  return text.split("\n").map((paragraph) => drawParagraph(paragraph, colors));
}

function drawParagraph(text: string, colors: Sentence["colors"]): Content {
  if (!colors.length) return h("p", {}, withNumbers(text));
  const tones = new Map(colors.map(([phrase, color]) => [phrase.toLowerCase(), color]));
  const phrases = [...tones.keys()]
    .sort((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const parts = text.split(new RegExp(`(?<!\\p{L})(${phrases.join("|")})(?!\\p{L})`, "iu"));
  const drawn = parts.map((part, index) =>
    index % 2
      ? h("span", { class: `tone-${tones.get(part.toLowerCase())}` }, htmlText(part))
      : withNumbers(part),
  );
  return h("p", {}, drawn);
}

export function drawReadouts({ items }: Readouts): Content {
  const drawn = items.map(({ label, value, color }) =>
    h(
      "div",
      {},
      h("dt", {}, htmlText(label)),
      h("dd", { class: `tone-${color}` }, htmlText(cellText(value))),
    ),
  );
  return h("dl", {}, drawn);
}

export function drawNote({ text, actions, tone }: Note): Content {
  const buttons = actions.map((action) => actionButton(action));
  const lead = tone === "caution" && say("figure.caution");
  return [
    h("p", { "data-lead": lead }, htmlText(text)),
    buttons.length > 0 && h("div", {}, buttons),
  ];
}

export function drawDownloads({ labels }: Downloads): Content {
  return labels.map((label) =>
    h("button", { type: "button", class: "button", "data-export": label }, label),
  );
}

export function actionButton([label, changes]: Actions[number], disabled = false): Content {
  const attributes = { type: "button", class: "button", "data-sets": JSON.stringify(changes) };
  return h("button", { ...attributes, disabled }, htmlText(label));
}
