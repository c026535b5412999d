// The snippet that puts a sim's present state in another page.

import { copyText } from "../../share";
import { siteUrl } from "../../site";
import { say, sayWith } from "../../strings";
import { escapeHtml, h } from "../../view/markup";
import { patch } from "../../view/patch";
import type { Sim } from "../sim";
import { addressOf, leftOutOfAddress } from "./link";

/** The sim's own page adds a title and margins, and a sentence may grow by a line or two. */
const PAGE_TRIM = 180;

function snippetOf(sim: Sim, theme: string, resizing: boolean): string {
  sim.root.classList.add("as-embedded");
  const holder = sim.part("view-holder");
  const spare = holder.offsetHeight - sim.stage.element.offsetHeight;
  const height = sim.root.offsetHeight - spare + PAGE_TRIM;
  sim.root.classList.remove("as-embedded");
  const frame = h("iframe", {
    src: addressOf(sim, theme),
    title: sim.spec.title,
    width: "100%",
    height: Math.ceil(height / 10) * 10,
    style: "border:0",
    loading: "lazy",
    allow: "fullscreen; clipboard-write",
  });
  const attributes = Object.entries(frame.attributes)
    .map(([name, value]) => `${name}="${escapeHtml(String(value)).replaceAll("&#38;", "&amp;")}"`)
    .join(" ");
  const script = `\n<script src="${escapeHtml(siteUrl("embed.js"))}" async></script>`;
  return `<iframe ${attributes} allowfullscreen data-shrinkage></iframe>${resizing ? script : ""}`;
}

export function openEmbed(sim: Sim, body: HTMLElement, closed: AbortSignal): void {
  let theme = "";
  let resizing = false;
  const themes = { "": say("embed.own_theme"), light: say("embed.light"), dark: say("embed.dark") };
  const draw = () => {
    const options = Object.entries(themes).map(([value, label]) =>
      h("option", { value, selected: value === theme }, label),
    );
    const box = h("input", { type: "checkbox", checked: resizing });
    const copy = (what: string, label: string) =>
      h("button", { type: "button", class: "button", "data-copy": what }, label);
    patch(body, [
      h(
        "div",
        { class: "row" },
        h("label", {}, `${say("embed.theme")} `, h("select", {}, options)),
        h("label", {}, box, ` ${say("embed.fit_height")}`),
      ),
      h("pre", { class: "snippet" }, snippetOf(sim, theme, resizing)),
      h("p", { class: "problem", hidden: !leftOutOfAddress(sim) }, leftOutOfAddress(sim)),
      !resizing && h("p", {}, say("embed.height_note")),
      h(
        "div",
        { class: "row" },
        copy("snippet", say("embed.copy_snippet")),
        copy("link", say("embed.copy_link")),
      ),
      location.protocol === "file:" && h("p", {}, say("embed.local_address")),
    ]);
  };
  body.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) theme = target.value;
    if (target instanceof HTMLInputElement) resizing = target.checked;
    draw();
  });
  body.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-copy]");
    const isLink = button?.dataset.copy === "link";
    const text = isLink ? addressOf(sim, theme) : snippetOf(sim, theme, resizing);
    if (button) void copyText(text, button);
  });
  sim.addEventListener("state", draw, { signal: closed });
  draw();
}

export function offerNewTab(sim: Sim, body: HTMLElement): void {
  const href = addressOf(sim);
  const link = h("a", { href, target: "_blank", rel: "noopener" }, say("embed.new_tab"));
  patch(body, [
    h("p", {}, sayWith("embed.no_full_screen", { link })),
    h("pre", { class: "snippet own-page" }, href),
    h("p", { hidden: !leftOutOfAddress(sim) }, leftOutOfAddress(sim)),
  ]);
}
