// Progress on the contents page.
import { action, part } from "./dom";
import { read, watchOtherTabs } from "./progress";
import { exportProgress, importProgress } from "./progress-file";

export function startContents(record: HTMLElement): void {
  const chooser = part<HTMLInputElement>(record, "input");
  action(record, "export").onclick = exportProgress;
  action(record, "import").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (file) part(record, "[role=status]").textContent = await importProgress(file);
    chooser.value = "";
    showTallies(record);
  };
  showTallies(record);
  watchOtherTabs(() => showTallies(record));
}

function showTallies(record: HTMLElement): void {
  let [allDone, all] = [0, 0];
  for (const tally of document.querySelectorAll<HTMLElement>("[data-exercises]")) {
    const names = tally.dataset.exercises?.split(" ") ?? [];
    const done = names.filter((name) => read(name).done).length;
    tally.textContent = done ? `${done} of ${names.length} done` : "";
    tally.classList.toggle("complete", done === names.length);
    allDone += done;
    all += names.length;
  }
  part(record, ".progress-total").textContent =
    `You have done ${allDone} of ${all} exercises. Your progress is kept in this browser.`;
}
