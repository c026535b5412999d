// Takes a file that the reader chooses, drops or pastes. It goes to the sim's worker, nowhere else.

import { loadScript } from "../load";
import { say } from "../strings";
import { markedEncoding } from "./byte-order-mark";
import { lapsingWith } from "./own-file";
import type { Sim } from "./sim";
import { controlNamed, stepsOf, type Upload } from "./spec";
import type { Uploaded } from "./upload-control";

const MEGABYTE = 2 ** 20;
const ZIP = [0x50, 0x4b, 3, 4];
let uploads = 0;

export function listenToUploads(sim: Sim): void {
  // A file comes with choices to make, and may have been dropped with them folded away.
  let files = sim.uploads;
  sim.addEventListener("state", () => {
    const isNew = Object.entries(sim.uploads).some(([name, file]) => files[name] !== file);
    if (isNew && !stepsOf(sim.spec))
      sim.root.querySelector(".more-controls")?.setAttribute("open", "");
    files = { ...sim.uploads };
  });
  // The file is stored nowhere, so it and the choices made from it would go with the page.
  const askBeforeLeaving = (event: Event) => event.preventDefault();
  sim.addEventListener("state", () => {
    if (Object.keys(sim.uploads).length) addEventListener("beforeunload", askBeforeLeaving);
  });
  const onShow = () => sim.root.querySelector<HTMLElement>("[data-drop]")?.dataset.drop;
  const on = (type: string, handle: (control: Upload, event: Event) => Promise<void> | void) =>
    sim.root.addEventListener(type, async (event) => {
      const zone = (event.target as Element).closest<HTMLElement>("[data-drop]");
      // A file may be dropped anywhere on the figure, or the browser would leave the page for it.
      const isFile = event instanceof DragEvent && event.dataTransfer?.types.includes("Files");
      const name = zone?.dataset.drop ?? (isFile ? onShow() : undefined);
      try {
        if (name) await handle(controlNamed(sim.definition, name) as Upload, event);
      } catch (error) {
        sim.stopWaiting();
        sim.tell(say("upload.failed", { reason: (error as Error).message }));
      }
    });
  on("dragover", (_, event) => event.preventDefault());
  on("drop", (control, event) => {
    event.preventDefault();
    return takeFile(sim, control, (event as DragEvent).dataTransfer?.files[0]);
  });
  on("paste", (control, event) => {
    event.preventDefault();
    takeText(sim, control, (event as ClipboardEvent).clipboardData?.getData("text/plain") ?? "");
  });
  on("change", async (control, { target }) => {
    const present = sim.uploads[control.name];
    if (target instanceof HTMLSelectElement && present?.sheets) {
      keep(sim, control, onSheet(present.filename, present.sheets, target.value));
    } else if (target instanceof HTMLSelectElement && present?.bytes) {
      keep(sim, control, decoded(present.filename, present.bytes, target.value));
    } else if (target instanceof HTMLTextAreaElement) {
      takeText(sim, control, target.value);
    } else if (target instanceof HTMLInputElement) {
      const file = target.files?.[0];
      // Lets the same file be chosen again after it is edited.
      target.value = "";
      await takeFile(sim, control, file);
    }
  });
}

function checkSize({ megabytes }: Upload, bytes: number): void {
  if (bytes === 0) throw new Error(say("upload.empty"));
  if (bytes <= megabytes * MEGABYTE) return;
  const size = Math.ceil((bytes / MEGABYTE) * 10) / 10;
  throw new Error(say("upload.too_large", { size, limit: megabytes }));
}

async function takeFile(sim: Sim, control: Upload, file: File | undefined): Promise<void> {
  if (!file) return;
  checkSize(control, file.size);
  sim.startWaiting();
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (ZIP.every((byte, index) => bytes[index] === byte)) {
    await loadScript("workbook.js");
    const sheets = await window.shrinkageSheetsOf(bytes, control.megabytes);
    // A workbook often opens with a sheet of notes.
    const [fullest] = [...sheets].reduce((a, b) => (b[1].length > a[1].length ? b : a));
    return keep(sim, control, onSheet(file.name, sheets, fullest));
  }
  await loadScript("encoding.js");
  keep(sim, control, decoded(file.name, bytes, window.shrinkageEncodingOf(bytes)));
}

function onSheet(filename: string, sheets: Map<string, string>, sheet: string): Uploaded {
  return { filename, sheets, sheet, text: sheets.get(sheet) ?? "" };
}

function takeText(sim: Sim, control: Upload, text: string): void {
  checkSize(control, new Blob([text]).size);
  keep(sim, control, { filename: say("upload.pasted"), text });
}

function decoded(filename: string, bytes: Uint8Array, label: string): Uploaded {
  const decoder = new TextDecoder(markedEncoding(bytes) ?? label);
  return { filename, bytes, encoding: decoder.encoding, text: decoder.decode(bytes) };
}

function keep(sim: Sim, { name, sets }: Upload, file: Uploaded): void {
  sim.uploads = { ...sim.uploads, [name]: file };
  void sim.set({
    ...lapsingWith(sim, name),
    ...Object.fromEntries(sets),
    [name]: `file ${++uploads}`,
  });
}
