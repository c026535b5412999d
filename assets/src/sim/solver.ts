// A sim's way to Python: the page's shared worker, or, for the reader's own code or file, a
// worker of its own that can be ended.
import { Python, type RunOptions, sharedPython } from "../python/python";
import type { View } from "../view/types";
import type { Definition, Spec, State } from "./spec";
import type { Uploaded } from "./upload-control";

let solvers = 0;

export class Solver {
  readonly python: Python;
  readonly ownsWorker: boolean;
  private readonly channel = `sim-${++solvers}`;
  private readonly sent = new Map<string, Uploaded>();
  private isWarm = false;

  constructor(
    private readonly spec: Spec,
    private readonly uploads: () => Record<string, Uploaded>,
    /** The sim's code, once the reader has edited it. */
    readonly source?: string,
  ) {
    const edited = source !== undefined;
    this.ownsWorker = edited || spec.controls.some(({ kind }) => kind === "Upload");
    this.python = this.ownsWorker ? new Python({ fullLibrary: edited }) : sharedPython();
    this.python.watch(({ phase }) => {
      if (phase === "idle" || phase === "failed") this.sent.clear();
    });
  }

  /**
   * Loads Python before it is needed, unless the reader is saving data. Running `state` unseen gets
   * the sim's imports and stages ready, so that the first real answer is as quick as the rest.
   */
  warmUp(state: State): void {
    const { connection } = navigator as { connection?: { saveData?: boolean } };
    if (this.isWarm || this.python.status.phase === "failed" || connection?.saveData) return;
    this.python.start();
    if (!this.ownsWorker) this.answer(state, () => {}).catch(() => {});
  }

  /** Fetches packages ahead of their use. If that fails, their use will say so. */
  preload(modules: string[]): void {
    if (modules.length) this.python.run("pycore.sim.live:load", { modules }).catch(() => {});
  }

  describe(): Promise<Definition> {
    return this.run("describe", {});
  }

  answer(state: State, onProgress: (fraction: number) => void): Promise<View> {
    this.isWarm = true;
    const whole = { ...this.spec.excerpt?.fixed, ...state };
    return this.run("answer", { state: whole }, { channel: this.channel, onProgress });
  }

  /** `uploads` are those of the view on show, which a newer file may not have replaced yet. */
  export(state: State, uploads: Record<string, Uploaded>, label: string): Promise<string> {
    return this.run("export", { state, label }, {}, uploads);
  }

  private run<T>(
    task: string,
    args: object,
    options: RunOptions = {},
    uploads = this.uploads(),
  ): Promise<T> {
    const { name } = this.spec;
    for (const [control, file] of Object.entries(uploads)) {
      if (this.sent.get(control) === file) continue;
      this.sent.set(control, file);
      // Runs start in order, and a failure here fails the run that follows too.
      const { text, bytes, sheets, encoding = "" } = file;
      const filename = bytes || sheets ? file.filename : "";
      const kept = { name, control, text, filename, encoding };
      this.python.run("pycore.sim.live:keep_upload", kept).catch(() => {});
    }
    const fullLibrary = this.spec.fullLibrary || this.source !== undefined;
    const all = { name, source: this.source, ...args };
    return this.python.run(`pycore.sim.live:${task}`, all, { ...options, fullLibrary });
  }
}
