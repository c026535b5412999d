// Saves what a sim offers as a file.

import { wasCalledOff } from "../python/errors";
import { download } from "../share";
import { say } from "../strings";
import type { Sim } from "./sim";

// Excel reads a CSV file as UTF-8 only when it starts with this.
const BYTE_ORDER_MARK = "\uFEFF";

export function save(filename: string, data: string | Blob): void {
  const type = filename.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream";
  download(filename, filename.endsWith(".csv") ? BYTE_ORDER_MARK + data : data, type);
}

export async function saveExport(sim: Sim, label: string): Promise<void> {
  const { solver, state, uploads } = sim.shown;
  const offer = sim.stage.view?.exports.find((one) => one.label === label);
  if (!offer || sim.phase === "busy") return;
  sim.startWaiting();
  try {
    save(offer.filename, await solver.export(state, uploads, label));
  } catch (error) {
    if (!wasCalledOff(error)) sim.tell(say("export.failed", { reason: (error as Error).message }));
  }
  sim.stopWaiting();
}
