// Starts a worker in the one way that also works from file:// and in a sandboxed frame: a module
// worker from a data: URL. It can fetch nothing, so the page loads every byte and hands it over.
import { eachPart, loadBytes, openFile } from "../load";
import { sitePath } from "../site";
import type { Package, Request, StartFile } from "./messages";

declare const PYODIDE_WASM_BYTES: number;

/** At 9 Mbit/s and 150 ms. A request made this far ahead leaves the line no idle time. */
const BYTES_IN_A_ROUND_TRIP = 170_000;

const RUN_FIRST_MESSAGE = "onmessage = ({ data }) => (0, eval)(new TextDecoder().decode(data))";

/** A worker takes its first message for its script, so nothing may overtake that. */
const scriptSent = new WeakMap<Worker, Promise<void>>();

export function createWorker(): Worker {
  const url = `data:text/javascript,${encodeURIComponent(RUN_FIRST_MESSAGE)}`;
  const worker = new Worker(url, { type: "module", name: "python" });
  const loading = loadBytes(sitePath("worker.js"));
  scriptSent.set(
    worker,
    loading.then((script) => worker.postMessage(script, [script.buffer])),
  );
  return worker;
}

/** Sends the worker each file as it arrives. Readers' code gets pycore `withSource`, to quote. */
export function supply(worker: Worker, withSource: boolean, onProgress: (share: number) => void) {
  const send = async (name: StartFile, file: string, onReceived?: (bytes: number) => void) => {
    const [stream] = await Promise.all([openFile(sitePath(file)), scriptSent.get(worker)]);
    await eachPart(stream, onReceived, (bytes) => {
      worker.postMessage({ type: "part", name, bytes } satisfies Request);
    });
    worker.postMessage({ type: "end", name } satisfies Request);
  };
  // Python takes as long to start as these take to come, and needs them only afterwards.
  let later: Promise<unknown> | undefined;
  const sendLater = () =>
    Promise.all([
      send("pycore.bin", withSource ? "pycore-full.bin" : "pycore.bin"),
      send("book.zip", "book.zip"),
    ]);
  return new Promise<void>((resolve, reject) => {
    const askForTheRest = () => (later ??= sendLater().then(() => resolve(), reject));
    // The WebAssembly is most of the download and the last to arrive, so it stands for the whole.
    const onWasm = (received: number) => {
      onProgress(Math.min(1, received / PYODIDE_WASM_BYTES));
      if (PYODIDE_WASM_BYTES - received < BYTES_IN_A_ROUND_TRIP) askForTheRest();
    };
    send("library-core.bin", "library-core.bin").catch(reject);
    send("pyodide.asm.bin", "pyodide.asm.bin", onWasm).then(askForTheRest, reject);
  });
}

export async function supplyFullLibrary(worker: Worker) {
  const loading = loadBytes(sitePath("library-rest.bin"));
  const [bytes] = await Promise.all([loading, scriptSent.get(worker)]);
  worker.postMessage({ type: "library", bytes } satisfies Request, [bytes.buffer]);
}

/** It is downloaded at once, but sent only `after` the packages that it needs. */
export async function supplyPackage(
  worker: Worker,
  wanted: Package,
  after: Promise<unknown>,
  onProgress: (received: number) => void,
) {
  const [bytes] = await Promise.all([loadBytes(wanted.path, onProgress), after]);
  worker.postMessage({ type: "package", wanted, bytes } satisfies Request, [bytes.buffer]);
}
