// Progress on the contents page.

import { action, button, element, part } from "../dom";
import { forgetPlace } from "../reading/place";
import { say } from "../strings";
import { exportProgress } from "./export";
import { importProgress } from "./import";
import { keys, read, remove, storeStudent, watchOtherTabs } from "./store";

export function startContents(record: HTMLElement): void {
  const chooser = part<HTMLInputElement>(record, "input");
  action(record, "export").onclick = exportProgress;
  action(record, "import").onclick = () => chooser.click();
  action(record, "clear").onclick = () => askToClear(record);
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (file) part(record, "[role=status]").textContent = await importProgress(file);
    chooser.value = "";
    showTallies(record);
  };
  showTallies(record);
  watchOtherTabs(() => showTallies(record));
}

function askToClear(record: HTMLElement): void {
  const status = part(record, "[role=status]");
  const end = (words: string) => {
    status.textContent = words;
    action(record, "clear").focus();
  };
  const clear = () => {
    keys().forEach(remove);
    storeStudent("");
    forgetPlace();
    showTallies(record);
    end(say("progress.cleared"));
  };
  const question = say("progress.clear_question");
  const keep = button(say("progress.clear_no"), () => end(say("progress.unchanged")));
  status.replaceChildren(
    element("div", question),
    button(say("progress.clear_yes"), clear),
    " ",
    keep,
  );
  keep.focus();
}

function showTallies(record: HTMLElement): void {
  let [allDone, all] = [0, 0];
  for (const tally of document.querySelectorAll<HTMLElement>("[data-exercises]")) {
    const names = tally.dataset.exercises?.split(" ") ?? [];
    const done = names.filter((name) => read(`exercise:${name}`).done).length;
    tally.textContent = done ? say("progress.tally", { done, count: names.length }) : "";
    tally.classList.toggle("complete", done === names.length);
    allDone += done;
    all += names.length;
  }
  // A book with no exercises has nothing to say of progress until the reader edits some code.
  record.hidden = !all && !keys().length && !part(record, "[role=status]").textContent;
  const total = all ? `${say("progress.total", { done: allDone, count: all })} ` : "";
  part(record, ".progress-total").textContent = total + say("progress.kept_here");
}
