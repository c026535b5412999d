// Shows a written answer as it will be read, if it has formulas in it.

import { element } from "../dom";
import { loadScript } from "../load";
import { site } from "../site";
import { say } from "../strings";
import { hasMath, writtenHtml } from "./written-math";

/** Returns what redraws it, for when a script changes the text. */
export function previewUnder(box: HTMLTextAreaElement): () => void {
  const preview = Object.assign(element("div"), { className: "exercise-written", hidden: true });
  box.placeholder = say("exercise.formula_hint");
  box.parentElement?.after(preview);
  const draw = async () => {
    const isTypeset =
      hasMath(box.value) &&
      (await loadScript("math.js").then(
        () => true,
        () => false,
      ));
    preview.hidden = !isTypeset;
    if (!isTypeset) return;
    preview.innerHTML = writtenHtml(box.value, (tex, isDisplayed) =>
      window.shrinkageTypeset(tex, isDisplayed, site.macros),
    );
  };
  box.addEventListener("input", draw);
  return () => void draw();
}
