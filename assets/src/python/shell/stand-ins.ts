// What Pyodide expects of a JavaScript shell, and a bare engine lacks. This must be loaded first.
import { TextDecoder, TextEncoder } from "@exodus/bytes/encoding-lite.js";
import { ask, askForText } from "./host";

const started = Date.now();
const later = globalThis.setTimeout;

Object.assign(globalThis, {
  TextDecoder,
  TextEncoder,
  // Pyodide knows a shell by these two, and calls neither.
  read: () => "",
  load: () => {},
  readbuffer: (path: string) => ask("runtime", path.split("/").at(-1)).buffer,
  // Its one command is `head -cN /dev/urandom | base64`.
  os: {
    system: (_shell: string, [, command]: string[]) =>
      askForText("random", Number(/\d+/.exec(command ?? ""))),
  },
  // mini-racer's own fails if there is no delay.
  setTimeout: (task: () => void, delay = 0) => later(task, Math.max(delay, 1)),
  performance: { now: () => Date.now() - started },
  queueMicrotask: (task: () => void) => void Promise.resolve().then(task),
  // These serve only `fetch`, which there is none of.
  AbortController: class {},
  AbortSignal: class {},
});
