// Readers' code has a worker of its own, so ending it leaves the sims alone.
import { Python } from "../python/python";
import type { View } from "../view/types";

export interface Outcome {
  error: string;
  failures: string[];
  views: View[];
}

export interface Listeners {
  onOutput(text: string): void;
  onStatus(words: string): void;
}

const python = new Python({ fullLibrary: true });
let running = 0;

/** Only one cell runs at a time, so this stops any other. */
export async function runCode(code: string, tests: string, tell: Listeners): Promise<Outcome> {
  if (running) stopCode();
  const showStatus = ({ phase, progress } = python.status) =>
    tell.onStatus(
      phase === "ready" ? "Running…" : `Loading Python… ${Math.round(progress * 100)}%`,
    );
  const unwatch = python.watch(showStatus);
  showStatus();
  running++;
  try {
    const options = { onOutput: tell.onOutput };
    return await python.run<Outcome>("pycore.browser.cells:run_cell", { code, tests }, options);
  } finally {
    running--;
    unwatch();
  }
}

export function stopCode(): void {
  python.stop();
}
