// Starts Pyodide from the bytes of its files.
import { loadPyodide } from "pyodide";
import type { Bytes } from "../../load";
import { type Interpreter, interpreterIn, SETTINGS } from "../interpreter";
import type { StartFile } from "../messages";
import { archiveIn, compile, whole } from "./unpacking";

/** Pyodide wants an address for its files. Nothing is ever asked of it. */
const IN_MEMORY = "memory://runtime/";

/** Every file is opened at once, so that none arrives unexpected. */
export async function boot(open: (name: StartFile) => ReadableStream<Bytes>): Promise<Interpreter> {
  const archive = (name: StartFile) => whole(open(name)).then(archiveIn);
  const library = archive("library-core.bin");
  const packedWasm = open("pyodide.asm.bin");
  const wasm = library.then(() => compile(packedWasm));
  const [pycore, book, pyodide] = await Promise.all([
    archive("pycore.bin"),
    archive("book.zip"),
    load(wasm, library),
    // Pyodide would only log a failure of this.
    wasm,
  ]);
  return interpreterIn(pyodide, pycore, book);
}

function load(
  compiled: Promise<WebAssembly.Module>,
  library: Promise<Bytes>,
): ReturnType<typeof loadPyodide> {
  const stdLibURL = `${IN_MEMORY}library.zip`;
  return new Promise((resolve, reject) => {
    // Pyodide fetches two files: the library, and the WebAssembly, whose response goes unread.
    globalThis.fetch = async (url) => new Response(`${url}` === stdLibURL ? await library : null);
    WebAssembly.instantiateStreaming = (_response, imports) => {
      const instantiated = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      instantiated.catch(reject); // Pyodide would only log it, and wait for ever
      return instantiated;
    };
    const places = { indexURL: IN_MEMORY, packageBaseUrl: IN_MEMORY, stdLibURL };
    loadPyodide({ ...SETTINGS, ...places }).then(resolve, reject);
  });
}
