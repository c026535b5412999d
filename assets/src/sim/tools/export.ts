// What a reader can take away: the picture, its numbers, and whatever the sim offers.

import { copyText } from "../../share";
import { say } from "../../strings";
import { h } from "../../view/markup";
import { patch } from "../../view/patch";
import { save } from "../downloads";
import type { Sim } from "../sim";
import { pngOf, svgOf } from "./image";
import { addressOf } from "./link";
import { csvOf, numbersOf } from "./tables";

interface Offer {
  label: string;
  filename: string;
  make(): Promise<string | Blob> | string;
}

function offersOf(sim: Sim): Offer[] {
  const { view, element } = sim.stage;
  const { name } = sim.spec;
  if (!view) return [];
  return [
    { label: "SVG", filename: `${name}.svg`, make: () => svgOf(element).text },
    { label: "PNG", filename: `${name}.png`, make: () => pngOf(svgOf(element)) },
    { label: say("export.numbers"), filename: `${name}.csv`, make: () => csvOf(numbersOf(view)) },
    ...view.exports.map(({ label, filename }) => ({
      label,
      filename,
      make: () => sim.shown.solver.export(sim.shown.state, sim.shown.uploads, label),
    })),
  ];
}

/** A sandbox drops a download without a word, and does not say whether it will. */
function sandboxNote(sim: Sim) {
  if (window === window.parent || window.origin !== "null") return [];
  return [h("p", {}, say("export.sandboxed")), h("pre", { class: "snippet" }, addressOf(sim))];
}

export function openExport(sim: Sim, body: HTMLElement, closed: AbortSignal): void {
  let code: { filename: string; text: string } | undefined;
  let message = "";
  const button = (label: string, data: Record<string, string>) =>
    h("button", { type: "button", class: "button", ...data }, label);
  const draw = () => {
    const offers = offersOf(sim).map(({ label }) => button(label, { "data-offer": label }));
    const copy = button(say("export.copy"), { "data-code": "copy" });
    patch(body, [
      h("div", { class: "row" }, offers, h("span", { role: "status" }, message)),
      sandboxNote(sim),
      code && [
        h("pre", { class: "scroll", tabindex: 0 }, h("code", {}, code.text)),
        h(
          "div",
          { class: "row" },
          copy,
          button(say("export.save", { name: code.filename }), { "data-code": "save" }),
        ),
      ],
    ]);
  };
  const take = async ({ filename, make }: Offer) => {
    const asked = sim.shown;
    message = say("export.preparing");
    draw();
    try {
      const made = await make();
      // Code is for reading and copying, so it is shown; anything else is a file.
      if (typeof made !== "string" || !/\.(py|R)$/.test(filename)) save(filename, made);
      else if (asked === sim.shown) code = { filename, text: made };
      message = "";
    } catch (error) {
      message = say("export.failed", { reason: (error as Error).message });
    }
    draw();
  };
  body.addEventListener("click", ({ target }) => {
    const pressed = (target as Element).closest("button");
    const offer = offersOf(sim).find(({ label }) => label === pressed?.dataset.offer);
    if (offer) void take(offer);
    else if (code && pressed?.dataset.code === "copy") void copyText(code.text, pressed);
    else if (code && pressed?.dataset.code === "save") save(code.filename, code.text);
  });
  const forget = () => {
    code = undefined;
    draw();
  };
  sim.addEventListener("view", forget, { signal: closed });
  draw();
}
