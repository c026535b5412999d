// Compiles a zip of Python source in place, with pyodide-build. Bytecode is only good for the
// Python that made it, so pyodide-build runs inside Pyodide, from the folders given.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Left to itself, Node would quote the megabyte-long line of Pyodide that threw.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [archive, ...importFolders] = process.argv.slice(2);
// Any epoch makes each file record a hash of its source, not a time.
const pyodide = await loadPyodide({
  env: { SOURCE_DATE_EPOCH: "1000000000", PYTHONHASHSEED: "0" },
});
const mounts = importFolders.map((folder, index) => {
  pyodide.mountNodeFS(`/host${index}`, folder);
  return `/host${index}`;
});
pyodide.FS.writeFile("/tmp/code.zip", readFileSync(archive));
pyodide.runPython(`
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path += ${JSON.stringify(mounts)}
from pyodide_build._py_compile import _py_compile_archive

_py_compile_archive(Path("/tmp/code.zip"), keep=False, verbose=False, compression_level=0)
`);
writeFileSync(archive, pyodide.FS.readFile("/tmp/code.zip"));
