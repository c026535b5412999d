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

  describe(): Promise<Definition> {
    return this.run("describe", {});
  }

  answer(state: State, onProgress: (fraction: number) => void): Promise<View> {
    return this.run("answer", { state }, { channel: this.channel, onProgress });
  }

  export(state: State, label: string): Promise<string> {
    return this.run("export", { state, label });
  }

  private run<T>(task: string, args: object, options: RunOptions = {}): Promise<T> {
    const { name } = this.spec;
    for (const [control, file] of Object.entries(this.uploads())) {
      if (this.sent.get(control) === file) continue;
      this.sent.set(control, file);
      // Runs start in order, and a failure here fails the run that follows too.
      const kept = { name, control, text: file.text };
      this.python.run("pycore.sim.live:keep_upload", kept).catch(() => {});
    }
    const fullLibrary = this.spec.fullLibrary || this.source !== undefined;
    const all = { name, source: this.source, ...args };
    return this.python.run(`pycore.sim.live:${task}`, all, { ...options, fullLibrary });
  }
}
