// Runs Python in real Pyodide: node run_in_pyodide.mjs CODE MOUNT=FOLDER ...
import { loadPyodide } from "../../assets/node_modules/pyodide/pyodide.mjs";

const [code, ...mounts] = process.argv.slice(2);
const pyodide = await loadPyodide();
for (const mount of mounts) {
  const [, path, folder] = mount.match(/^(.*?)=(.*)$/);
  pyodide.mountNodeFS(path, folder);
}
try {
  pyodide.runPython(`import sys; sys.dont_write_bytecode = True\n${code}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
