// The marking page that `shrinkage mark` writes: one question at a time, down the class.
import { action, part } from "../dom";
import { Card } from "./card";
import { fileName, save, unsavedCount } from "./given";

const chooser = part<HTMLSelectElement>(document, "select");
const showsAll = part<HTMLInputElement>(document, "[name=all]");
const search = part<HTMLInputElement>(document, "[type=search]");
const status = part(document, ".bar [role=status]");

const questions = [...document.querySelectorAll<HTMLElement>("[data-question]")].map((root) => {
  const articles = [...root.querySelectorAll<HTMLElement>("article")];
  const cards = articles.map((each) => new Card(each, Number(root.dataset.worth), tally));
  action(root, "accept").onclick = () => {
    for (const card of cards.filter((each) => each.hasSuggestion)) card.acceptSuggestion();
  };
  root.onkeydown = ({ key, target }) => {
    if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
    const shown = cards.filter((card) => !card.root.hidden);
    shown[shown.findIndex((card) => card.root.contains(target)) + 1]?.focus();
  };
  return { root, cards };
});

let isStorageFull = false;
let tallying = 0;

/** Once for many changes, as when all suggestions are accepted. */
function tally(isKept = true): void {
  isStorageFull ||= !isKept;
  clearTimeout(tallying);
  tallying = window.setTimeout(showTallies);
}

function showTallies(): void {
  for (const [at, { root, cards }] of questions.entries()) {
    const option = chooser.options[at] as HTMLOptionElement;
    const left = cards.filter((card) => card.isLeft).length;
    option.text = `${option.dataset.title}${left ? `: ${left} to mark` : ""}`;
    const suggested = cards.filter((card) => card.hasSuggestion).length;
    const words = `Give the suggested points to ${suggested}`;
    Object.assign(action(root, "accept"), { hidden: !suggested, textContent: words });
  }
  const unsaved = unsavedCount();
  const where = isStorageFull ? "only on this page" : "only in this browser";
  status.textContent = unsaved ? `${unsaved} kept ${where}. Save them when you stop.` : "";
}

function showQuestion(): void {
  const sought = search.value.trim().toLowerCase();
  for (const { root, cards } of questions) {
    root.hidden = root.dataset.question !== chooser.value;
    for (const card of root.hidden ? [] : cards) {
      const isSought = card.student.toLowerCase().includes(sought);
      card.root.hidden = !isSought || !(sought || showsAll.checked || card.needsEye);
    }
    part(root, "[data-empty]").hidden = sought !== "" || cards.some((card) => !card.root.hidden);
  }
}

chooser.onchange = () => {
  history.replaceState(null, "", `#${chooser.value}`);
  showQuestion();
  scrollTo(0, 0);
};
showsAll.onchange = search.oninput = showQuestion;
action(document, "save").onclick = () => {
  save();
  clearTimeout(tallying);
  showTallies();
  status.textContent = `Put ${fileName} beside this page, and run shrinkage mark again.`;
};
addEventListener("storage", () => {
  for (const card of questions.flatMap(({ cards }) => cards)) card.show();
  tally();
});
addEventListener("beforeunload", (event) => {
  if (isStorageFull && unsavedCount()) event.preventDefault();
});

const opening =
  questions.find(({ root }) => `#${root.dataset.question}` === location.hash) ??
  questions.find(({ cards }) => cards.some((card) => card.isLeft)) ??
  questions[0];
chooser.value = opening?.root.dataset.question ?? "";
showTallies();
showQuestion();
