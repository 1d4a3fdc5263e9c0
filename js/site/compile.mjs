// Writes a .pyc beside each .py in the folders named, with Pyodide's own Python.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const { compile_dir } = pyodide.pyimport("compileall");
const { PycInvalidationMode } = pyodide.pyimport("py_compile");

for (const [at, folder] of process.argv.slice(2).entries()) {
  const mount = `/source${at}`;
  pyodide.mountNodeFS(mount, folder);
  // With a hash in place of a date, the same source gives the same bytes.
  const options = {
    legacy: true,
    quiet: 1,
    stripdir: mount,
    invalidation_mode: PycInvalidationMode.UNCHECKED_HASH,
  };
  if (!compile_dir.callKwargs(mount, options)) process.exitCode = 1;
}
