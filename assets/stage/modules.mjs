// Writes, as JSON, the modules that are built into Pyodide's Python and so are in no archive.
import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const names = pyodide.runPython(`
import _imp, json, sys
json.dumps([*sys.builtin_module_names, *_imp._frozen_module_names(), "collections.abc", "os.path"])
`);
writeFileSync(process.argv[2], names);
