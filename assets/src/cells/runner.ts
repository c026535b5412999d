// Readers' code has a worker of its own, so ending it leaves the sims alone.

import { Python, waitingFor } from "../python/python";
import { say } from "../strings";
import type { Shown } from "./shown";

export interface Outcome {
  error: string;
  failures: string[];
  shown: Shown[];
  /** Of a cell in a series: a digest of the values that it leaves for those below. */
  leaves?: string;
}

export interface Listeners {
  onOutput?(text: string): void;
  /** The code begins again, now that a package that it imports has arrived. */
  onRepeat?(): void;
  /** `isRunning` is false while Python or a package is still on its way. */
  onStatus(words: string, isRunning?: boolean): void;
}

export const python = new Python({ fullLibrary: true });
let running = 0;

/** Only one cell runs at a time, so this stops any other. */
export async function runTask<T>(task: string, args: object, tell: Listeners): Promise<T> {
  if (running) python.stop();
  const showStatus = () => {
    const wait = waitingFor(python.status);
    if (!wait) return tell.onStatus(say("cell.running"), true);
    const percent = Math.round(wait.progress * 100);
    tell.onStatus(say("cell.loading", { name: wait.title, percent }), false);
  };
  const unwatch = python.watch(showStatus);
  showStatus();
  running++;
  try {
    return await python.run<T>(`pycore.browser.${task}`, args, tell);
  } finally {
    running--;
    unwatch();
  }
}
