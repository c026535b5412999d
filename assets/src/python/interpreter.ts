// Pyodide with pycore and the book in it. The page's worker and the build both make theirs here.
import type { LockfileInfo, PyodideAPI, PyodideConfig } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Bytes } from "../load";
import { limitStack } from "./crashes";
import type { Outcome, Package } from "./messages";
import { offerLoopChecks } from "./overflow/loops";

declare const PYODIDE_BUILD: LockfileInfo;

export const SETTINGS: PyodideConfig = {
  createPyodideModule,
  lockFileContents: { info: PYODIDE_BUILD, packages: {} },
  env: {
    PYTHONDONTWRITEBYTECODE: "1",
    // Or a set of strings would come out in another order at every start.
    PYTHONHASHSEED: "0",
    NO_COLOR: "1",
    MPLBACKEND: "module://pycore.browser.plots",
  },
};

/** How Pyodide begins to list every frame, as it dies. */
const CRASH_REPORT = "Stack (most recent call first):\n";

/** What `loadPackage` calls once it has a package's bytes. It has no public form that takes them. */
interface Installer {
  install(archive: Bytes, fileName: string, folder: string): Promise<void>;
  package_loader: { get_install_dir(target: string): string };
}

/** The functions of pycore/browser/, and where Python's printing goes. */
export interface Interpreter {
  begin(id: number, task: string, args: string): void;
  advance(id: number): Outcome;
  drop(id: number): void;
  addLibrary(archive: Bytes): void;
  addPackage(wanted: Package, archive: Bytes): Promise<void>;
  onOutput(listener: (text: string) => void): void;
}

export function interpreterIn(pyodide: PyodideAPI, pycore: Bytes, book: Bytes): Interpreter {
  pyodide.FS.writeFile("/lib/pycore.zip", pycore);
  pyodide.pyimport("sys").path.append("/lib/pycore.zip");
  pyodide.FS.writeFile("/tmp/book.zip", book);
  const files = pyodide.pyimport("pycore.browser.files");
  const packages = pyodide.pyimport("pycore.browser.packages");
  files.open_book("/tmp/book.zip");
  limitStack(pyodide);
  offerLoopChecks(pyodide);
  const { begin, advance, drop } = pyodide.pyimport("pycore.browser.tasks");
  return {
    begin,
    drop,
    advance: (id) => JSON.parse(advance(id)),
    addLibrary(archive) {
      pyodide.FS.writeFile(files.LIBRARY, archive, { canOwn: true });
      files.add_library();
    },
    async addPackage({ name, wheel }, archive) {
      if (wheel) {
        const installer = (pyodide as unknown as { _api: Installer })._api;
        const folder = installer.package_loader.get_install_dir(wheel.target);
        await installer.install(archive, wheel.file, folder);
      } else {
        pyodide.FS.writeFile("/tmp/package.zip", archive, { canOwn: true });
        packages.unpack("/tmp/package.zip");
      }
      packages.note_installed(name);
    },
    onOutput(listener) {
      const decoder = new TextDecoder();
      let hasCrashed = false;
      const write = (bytes: Uint8Array) => {
        const text = decoder.decode(bytes, { stream: true });
        hasCrashed ||= text === CRASH_REPORT;
        if (!hasCrashed) listener(text);
        return bytes.length;
      };
      pyodide.setStdout({ write });
      pyodide.setStderr({ write });
    },
  };
}
