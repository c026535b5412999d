// Starts a worker in the one way that also works from file:// and in a sandboxed frame: a module
// worker from a data: URL. It can fetch nothing, so the page loads every byte and hands it over.
import { loadBytes } from "../load";
import { sitePath } from "../site";
import { type Request, START_FILES } from "./messages";

declare const PYODIDE_WASM_BYTES: number;

const RUN_FIRST_MESSAGE = "onmessage = ({ data }) => (0, eval)(new TextDecoder().decode(data))";

export function createWorker(): Worker {
  const url = `data:text/javascript,${encodeURIComponent(RUN_FIRST_MESSAGE)}`;
  return new Worker(url, { type: "module", name: "python" });
}

/** Sends the worker its script, then each file as it arrives. */
export async function supply(worker: Worker, onProgress: (fraction: number) => void) {
  const scriptSent = loadBytes(sitePath("worker.js")).then((script) =>
    worker.postMessage(script, [script.buffer]),
  );
  // The WebAssembly is most of the download and the last to arrive, so it stands for the whole.
  const onWasm = (received: number) => onProgress(received / PYODIDE_WASM_BYTES);
  await Promise.all(
    START_FILES.map(async (name) => {
      const loading = loadBytes(sitePath(name), name.endsWith(".wasm") ? onWasm : undefined);
      const [bytes] = await Promise.all([loading, scriptSent]);
      worker.postMessage({ type: "file", name, bytes } satisfies Request, [bytes.buffer]);
    }),
  );
}

export async function supplyFullLibrary(worker: Worker) {
  const bytes = await loadBytes(sitePath("library-rest.zip"));
  worker.postMessage({ type: "library", bytes } satisfies Request, [bytes.buffer]);
}
