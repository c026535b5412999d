// What the page and its Python worker say to each other.
import type { Bytes } from "../load";

/** The logical names of the files that Python starts from. */
export type StartFile = "pyodide.asm.bin" | "library-core.bin" | "pycore.bin" | "book.zip";

export interface RunRequest {
  type: "run";
  id: number;
  task: string;
  /** JSON, which crosses into Python faster than objects do. */
  args: string;
  channel: string | undefined;
}

/** NumPy or one of the book's wheels, as pycore/browser/packages.py describes it. */
export interface Package {
  name: string;
  title: string;
  path: string;
  bytes: number;
  /** How Pyodide's installer takes it. Our own NumPy is only unpacked. */
  wheel?: { file: string; target: string };
}

export type Request =
  | { type: "part"; name: StartFile; bytes: Bytes }
  | { type: "end"; name: StartFile }
  | { type: "library"; bytes: Bytes }
  | { type: "package"; wanted: Package; bytes: Bytes }
  | RunRequest;

/** How a slice of a run ended, as pycore/browser/tasks.py reports it. */
export type Outcome =
  | { type: "progress"; fraction: number }
  | { type: "done"; value: unknown }
  | { type: "lacks"; packages: Package[]; library: boolean }
  | { type: "error"; message: string; traceback: string };

export type RunReply = Outcome | { type: "output"; text: string } | { type: "superseded" };

/** Python did not start, or can go on no longer. */
export interface Failure {
  type: "failed";
  message: string;
  /** The code recursed until the browser's own stack ran out. */
  isTooDeep: boolean;
}

export type Reply =
  { type: "ready" } | { type: "installed"; name: string } | Failure | (RunReply & { id: number });
