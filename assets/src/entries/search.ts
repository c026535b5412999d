// Fills the search dialog. The focus stays in the field, and the arrow keys choose a result.

import { loadJson } from "../load";
import { markMatches } from "../search/arrival";
import { alsoCalled, createIndex, type Entry, type Hit } from "../search/index";
import { highlighted, snippet } from "../search/snippet";
import { siteUrl } from "../site";
import { say } from "../strings";

window.shrinkageMarkMatches = (terms) => markMatches(new Set(terms));

window.shrinkageSearch = async (dialog) => {
  const input = dialog.querySelector("input") as HTMLInputElement;
  const list = dialog.querySelector("[role=listbox]") as HTMLElement;
  const status = dialog.querySelector("[role=status]") as HTMLElement;
  status.textContent = say("search.loading");
  const search = createIndex(await loadJson<Entry[]>("search.json"));
  let options: HTMLAnchorElement[] = [];
  let chosen = 0;

  const choose = (index: number) => {
    chosen = (index + options.length) % options.length;
    for (const option of options) option.ariaSelected = String(option === options[chosen]);
    options[chosen]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
  };
  const update = () => {
    const query = input.value.trim();
    options = search(query).map(optionFor);
    list.replaceChildren(...options);
    list.hidden = options.length === 0;
    input.ariaExpanded = String(!list.hidden);
    const count = options.length;
    const found = count ? say("search.found", { count, query }) : say("search.none", { query });
    status.textContent = query && found;
    choose(0);
  };

  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter") options[chosen]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
  update();
  if ("entered" in dialog.dataset) options[0]?.click();
};

function optionFor(
  { url, title, place, text, terms, defines = [] }: Hit,
  index: number,
): HTMLAnchorElement {
  const option = document.createElement("a");
  Object.assign(option, {
    href: siteUrl(url),
    id: `search-${index}`,
    role: "option",
    tabIndex: -1,
  });
  // The section may know the thing only by another of its names.
  const isInText = highlighted(text, terms).length > 1;
  option.dataset.terms = [...terms, ...(isInText ? [] : alsoCalled(defines, terms))].join(" ");
  const parts = { title, place, snippet: snippet(text, terms) };
  for (const [name, words] of Object.entries(parts)) {
    const part = Object.assign(document.createElement("span"), { className: `search-${name}` });
    part.append(...(name === "place" ? [words] : highlighted(words, terms)));
    option.append(part);
  }
  return option;
}
