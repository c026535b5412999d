// Takes Python back to an earlier moment, so that each student's program starts from the same one.
// Copying its memory back is a hundred times quicker than starting again. That undoes all that a
// program has done, unless it has called out of WebAssembly to change something.
import type { PyodideAPI } from "pyodide";
import { ask } from "./host";

type Imported = (...values: unknown[]) => unknown;
type Imports = { env: Record<string, unknown> };
interface Settings {
  instantiateWasm(imports: Imports, done: unknown): unknown;
}
interface Insides {
  HEAPU8: Uint8Array;
  FS: { streams: unknown[]; close(stream: unknown): void };
}

const LEAVES_NOTHING = new RegExp(
  [
    "^invoke_|^_*(emscripten_(get_now|date_now|resize_heap|get_heap_max)|clock_(time|res)_get)$",
    "^(random_get|getentropy|_(localtime|gmtime|mktime|tzset)_js|environ_.*)$",
    "^fd_(read|pread|seek|fdstat_get)$",
    "^__syscall_(.?stat64|newfstatat|getdents64|getcwd|readlinkat|faccessat|fcntl64|ioctl)$",
    "^_Py_CheckEmscriptenSignals_Helper$",
    // For giving back the result, and for pycore/browser/stack.py to call its one function.
    "^(JsvArray_(New|Push|Get)|JsvFunction_CallBound|destroy_proxies|(Jsv.*|pyproxy)_Check)$",
    "^(js2python(_immutable)?_js|_python2js_(ascii|ucs[124]))$",
  ].join("|"),
);
const WRITING_FLAGS = 0o3 | 0o100 | 0o1000;
const LAST_STANDARD_STREAM = 2;
const LEAVES_NOTHING_IF: Record<string, (...values: number[]) => boolean> = {
  __syscall_openat: (_folder, _path, flags) => !(flags & WRITING_FLAGS),
  fd_write: (stream) => stream <= LAST_STANDARD_STREAM,
  fd_close: (stream) => stream > LAST_STANDARD_STREAM,
};
/** Memory cannot shrink, so a Python that has grown by more is not worth keeping. */
const MOST_GROWTH_BYTES = 2 ** 28;

export class Rewinder {
  private isSpoiled = false;
  private isWatching = false;
  private kept = { memory: new Uint8Array(), streams: [] as unknown[] };

  /** Before Python starts. */
  listenIn(settings: object): void {
    const { instantiateWasm } = settings as Settings;
    (settings as Settings).instantiateWasm = (imports, done) => {
      for (const [name, value] of Object.entries(imports.env)) {
        if (typeof value === "function" && !LEAVES_NOTHING.test(name)) {
          imports.env[name] = Object.assign(this.noting(name, value as Imported), value);
        }
      }
      return instantiateWasm(imports, done);
    };
  }

  keep(pyodide: PyodideAPI): void {
    const { HEAPU8, FS } = insidesOf(pyodide);
    this.kept = { memory: HEAPU8.slice(), streams: [...FS.streams] };
    this.isSpoiled = false;
  }

  /** Calls are noted only while `run` does, since the engine makes some of its own. */
  watching<T>(run: () => T): T {
    this.isWatching = true;
    try {
      return run();
    } finally {
      this.isWatching = false;
    }
  }

  /** The builder is told before the change is made, since after it nothing here can be trusted. */
  spoil(): void {
    if (!this.isSpoiled) ask("spoiled", null);
    this.isSpoiled = true;
  }

  rewind(pyodide: PyodideAPI): void {
    const [{ HEAPU8, FS }, { memory, streams }] = [insidesOf(pyodide), this.kept];
    if (HEAPU8.length - memory.length > MOST_GROWTH_BYTES) {
      this.spoil();
      return;
    }
    for (const stream of FS.streams) if (stream && !streams.includes(stream)) FS.close(stream);
    HEAPU8.set(memory);
    HEAPU8.fill(0, memory.length);
  }

  private noting(name: string, original: Imported): Imported {
    const isHarmless = LEAVES_NOTHING_IF[name];
    return (...values) => {
      if (this.isWatching && !isHarmless?.(...(values as number[]))) this.spoil();
      return original(...values);
    };
  }
}

function insidesOf(pyodide: PyodideAPI): Insides {
  return (pyodide as unknown as { _module: Insides })._module;
}
