// At the build, the book's files start as names alone, and each is fetched when it is first opened.
// Pyodide's own file system is watched, so what compiled code opens is seen too.
import type { PyodideAPI } from "pyodide";
import { ask } from "./host";

/** A kind, as site_builder/book/running/observing.py has them, and a path or a module's name. */
export type Look = [kind: "file" | "folder" | "path" | "module", name: string];

/** The parts of Emscripten's file system that every system call goes through. */
interface FileSystem {
  lookupPath(path: string, options?: object): { path: string; node?: { mode: number } };
  open(path: unknown, flags: number, mode?: number): unknown;
  readdir(path: string): string[];
  chmod(path: string, mode: number): void;
  writeFile(path: string, data: Uint8Array): void;
}

/** As in pycore/browser/files.py. */
const BOOK_FOLDER = "/book";
const O_TRUNC = 0o1000;
const PERMISSIONS = 0o777;
const OF_PYTHON = /^\/(lib|usr|tmp|dev|proc)(\/|$)/;

/** An import lists folders only to find one module, which is all that it depends on. */
const TELL_OF_IMPORTS = `
from importlib.machinery import FileFinder

def find_spec(finder, name, target=None, find=FileFinder.find_spec):
    if not finder.path.startswith("${BOOK_FOLDER}"):
        return find(finder, name, target)
    seeking(name)
    try:
        return find(finder, name, target)
    finally:
        seeking("")

FileFinder.find_spec = find_spec
`;

/** Returns what gives all that has been looked at since it was last called. */
export function watchBookFiles(pyodide: PyodideAPI): () => Look[] {
  const fs = pyodide.FS as unknown as FileSystem;
  const { lookupPath, open, readdir } = fs;
  const looks = new Map<string, Look>();
  const written = new Set<string>();
  let isMuted = false;

  const note = (...look: Look) => {
    if (!isMuted && !OF_PYTHON.test(look[1])) looks.set(look.join(), look);
  };
  const fetchIfUnread = (path: string, flags: number) => {
    const found = lookupPath(path, { follow: true, noent_okay: true });
    if (flags & O_TRUNC) written.add(found.path);
    if (!found.path?.startsWith(`${BOOK_FOLDER}/`)) return;
    if (!written.has(found.path)) note("file", found.path);
    if (!found.node || found.node.mode & PERMISSIONS) return;
    isMuted = true;
    fs.chmod(found.path, 0o644);
    fs.writeFile(found.path, written.has(found.path) ? new Uint8Array() : ask("file", found.path));
    isMuted = false;
  };

  fs.lookupPath = (path, options) => {
    if (!written.has(path)) note("path", path);
    return lookupPath(path, options);
  };
  fs.readdir = (path) => {
    note("folder", path);
    return readdir(path);
  };
  fs.open = (path, flags, mode) => {
    if (typeof path === "string" && !isMuted && !OF_PYTHON.test(path)) {
      note("path", path);
      fetchIfUnread(path, flags);
    }
    return open(path, flags, mode);
  };
  const seeking = (module: string) => {
    if (module) note("module", module);
    isMuted = module !== "";
  };
  pyodide.runPython(TELL_OF_IMPORTS, { globals: pyodide.toPy({ seeking }) });

  return () => {
    const taken = [...looks.values()];
    looks.clear();
    return taken;
  };
}
