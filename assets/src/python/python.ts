// Python in a worker, as the page sees it.

import { distrustStoredFiles } from "../load";
import { say } from "../strings";
import { PythonError, PythonUnavailable, Stopped, Superseded } from "./errors";
import { createWorker, supply, supplyFullLibrary, supplyPackage } from "./launch";
import type { Package, Reply, RunReply, RunRequest } from "./messages";

export { PythonError, PythonUnavailable, Stopped, Superseded };

export interface Status {
  phase: "idle" | "loading" | "ready" | "failed";
  progress: number;
  /** Packages that are on their way. Meanwhile Python answers what does not need them. */
  fetching?: Wait;
}

interface Wait {
  title: string;
  progress: number;
}

export function waitingFor({ phase, progress, fetching }: Status): Wait | undefined {
  return phase === "loading" ? { title: "Python", progress } : fetching;
}

export interface RunOptions {
  /** A newer run on the same channel supersedes this one, unless it has finished. */
  channel?: string;
  /** Load the whole standard library first. */
  fullLibrary?: boolean;
  onProgress?(fraction: number): void;
  onOutput?(text: string): void;
  /** The run starts over, because it imported something that had first to be downloaded. */
  onRepeat?(): void;
}

interface Run {
  request: RunRequest;
  options: RunOptions;
  sent: boolean;
  lacks: Package[];
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** The rest of the progress bar is Python starting, which reports nothing. */
const DOWNLOAD_SHARE = 0.9;

export class Python {
  status: Status = { phase: "idle", progress: 0 };
  private worker: Worker | undefined;
  private library: "absent" | "loading" | "present" = "absent";
  private readonly installed = new Set<string>();
  /** The packages of the download that is under way, until all of them are installed. */
  private readonly loading = new Map<string, Package & { received: number }>();
  /** Settles when the library, and each package asked for so far, has gone to the worker. */
  private supplied: Promise<unknown> = Promise.resolve();
  private lastId = 0;
  private readonly runs = new Map<number, Run>();
  private readonly listeners = new Set<(status: Status) => void>();

  constructor(private readonly defaults: Pick<RunOptions, "fullLibrary"> = {}) {}

  /** Calls `listener` at each change of status, until the returned function is called. */
  watch(listener: (status: Status) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Starts loading unless that is done or under way. The outcome shows in `status`. */
  start(): void {
    if (this.worker) return;
    let worker: Worker;
    try {
      worker = createWorker();
    } catch (error) {
      this.end("failed", new PythonUnavailable(String(error)));
      return;
    }
    this.worker = worker;
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(worker, data);
    worker.onerror = (event) => this.fail(worker, event.message ?? say("loading.worker_refused"));
    this.setStatus("loading", 0);
    supply(worker, this.defaults.fullLibrary ?? false, (fraction) => {
      if (worker === this.worker) this.setStatus("loading", fraction * DOWNLOAD_SHARE);
    }).catch((error: Error) => {
      // That is how `fetch` fails, in words of each browser's own.
      const isCutOff = error instanceof TypeError;
      this.fail(
        worker,
        isCutOff ? say("loading.download_failed", { name: "Python" }) : error.message,
      );
    });
    if (this.defaults.fullLibrary) this.loadLibrary(worker);
  }

  /** Ends the worker, whatever it is doing. The next run starts a fresh one. */
  stop(): void {
    this.end("idle", new Stopped(say("loading.python_stopped")));
  }

  /** Calls `task`, named as "package.module:function", with `args` as keywords. */
  run<T>(task: string, args: object, options: RunOptions = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      const { channel } = options;
      const id = ++this.lastId;
      const request: RunRequest = { type: "run", id, task, args: JSON.stringify(args), channel };
      const run = { request, options: { ...this.defaults, ...options }, sent: false, lacks: [] };
      this.runs.set(id, { ...run, resolve: (value) => resolve(value as T), reject });
      this.start();
      this.dispatch();
    });
  }

  /** Sends each waiting run that can go, and drops those that a newer one has replaced. */
  private dispatch(): void {
    const runs = [...this.runs.values()];
    for (const run of runs.filter(({ sent }) => !sent)) {
      const { id, channel } = run.request;
      const newer = runs.some(({ request }) => request.channel === channel && request.id > id);
      if (channel !== undefined && newer) this.settle(run, { type: "superseded" });
      else if (this.worker) this.send(this.worker, run);
    }
  }

  private send(worker: Worker, run: Run): void {
    const lacksLibrary = run.options.fullLibrary && this.library !== "present";
    const lacks = run.lacks.filter(({ name }) => !this.installed.has(name));
    if (lacksLibrary) this.loadLibrary(worker);
    for (const wanted of lacks) this.loadPackage(worker, wanted);
    if (!lacksLibrary && !lacks.length && this.status.phase === "ready") {
      run.sent = true;
      worker.postMessage(run.request);
    }
  }

  private loadLibrary(worker: Worker): void {
    if (this.library !== "absent") return;
    this.library = "loading";
    this.supplied = supplyFullLibrary(worker).then(
      () => {
        if (worker !== this.worker) return;
        this.library = "present";
        this.dispatch();
      },
      (error: Error) => this.fail(worker, error.message),
    );
  }

  private loadPackage(worker: Worker, wanted: Package): void {
    if (this.loading.has(wanted.name)) return;
    const loading = { ...wanted, received: 0 };
    const report = (received: number) => {
      loading.received = received;
      if (worker === this.worker) this.setStatus("ready", 1);
    };
    this.loading.set(wanted.name, loading);
    report(0);
    this.supplied = supplyPackage(worker, wanted, this.supplied, report).catch(() =>
      this.fail(worker, say("loading.download_failed", { name: wanted.title })),
    );
  }

  private receive(worker: Worker, reply: Reply): void {
    if (worker !== this.worker) return;
    if (reply.type === "failed") {
      if (reply.isTooDeep) this.end("idle", new PythonError(reply.message, reply.message));
      else this.fail(worker, reply.message);
    } else if (reply.type === "installed") {
      this.installed.add(reply.name);
      if ([...this.loading.keys()].every((name) => this.installed.has(name))) this.loading.clear();
      this.setStatus("ready", 1);
      this.dispatch();
    } else if (reply.type === "ready") {
      this.setStatus("ready", 1);
      this.dispatch();
    } else {
      const run = this.runs.get(reply.id);
      if (run) this.settle(run, reply);
    }
  }

  private settle(run: Run, reply: RunReply): void {
    if (reply.type === "progress") run.options.onProgress?.(reply.fraction);
    else if (reply.type === "output") run.options.onOutput?.(reply.text);
    else if (reply.type === "lacks") {
      run.options.fullLibrary ||= reply.library;
      run.options.onRepeat?.();
      run.lacks = reply.packages;
      run.sent = false;
      this.dispatch();
    } else {
      this.runs.delete(run.request.id);
      if (reply.type === "done") run.resolve(reply.value);
      else if (reply.type === "error") run.reject(new PythonError(reply.message, reply.traceback));
      else run.reject(new Superseded());
    }
  }

  private fail(worker: Worker, message: string): void {
    if (worker !== this.worker) return;
    distrustStoredFiles();
    this.end("failed", new PythonUnavailable(message));
  }

  private end(phase: "idle" | "failed", reason: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.library = "absent";
    this.installed.clear();
    this.loading.clear();
    this.supplied = Promise.resolve();
    for (const run of this.runs.values()) run.reject(reason);
    this.runs.clear();
    this.setStatus(phase, 0);
  }

  private setStatus(phase: Status["phase"], fraction: number): void {
    const rounded = (share: number) => Math.round(share * 100) / 100;
    const status: Status = { phase, progress: rounded(fraction) };
    const loading = [...this.loading.values()];
    // What was imported comes after all that it needs, and gives its name to the whole download.
    const last = loading.at(-1);
    if (last) {
      const sum = (of: "received" | "bytes") => loading.reduce((all, one) => all + one[of], 0);
      status.fetching = { title: last.title, progress: rounded(sum("received") / sum("bytes")) };
    }
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    for (const listener of [...this.listeners]) listener(this.status);
  }
}

declare global {
  interface Window {
    /** On the window, so that scripts loaded on demand share the page's worker. */
    shrinkagePython?: Python;
  }
}

/** The page's one worker, for sims. */
export function sharedPython(): Python {
  window.shrinkagePython ??= new Python();
  return window.shrinkagePython;
}
