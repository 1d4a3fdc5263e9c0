// The worker that runs Python. It passes the page's messages to site/host.py, and back.
// Its own messages are {loading, share}, {working}, {unsaved} and {failure}.

import { loadPyodide } from "pyodide";
import { keepFolder } from "./saved_files.js";

const HOME = "/pokersol";

/** @param {object} message */
const post = (message) => postMessage(JSON.stringify(message));
/** @param {unknown} error */
const fail = (error) => post({ failure: String(error) });

const total = Object.values(BUILD.archives).reduce((sum, { bytes }) => sum + bytes, 0);
let received = 0;

/**
 * Download one of the build's gzipped files, and report how far all the downloads have got.
 * @param {keyof typeof BUILD.archives} name
 * @param {string} [type]
 */
async function download(name, type = "application/zip") {
  const { file } = BUILD.archives[name];
  const response = await fetch(new URL(file, location.href));
  if (!response.ok || !response.body) throw new Error(`The host answered ${response.status} for ${file}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      post({
        loading: received < total ? "Downloading the game" : "Starting Python",
        share: received / total,
      });
      output.enqueue(chunk);
    },
  });
  const content = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: { "content-type": type } });
}

/**
 * Pyodide has no option for where its interpreter comes from, and waits for ever if that fails to start.
 * @param {Promise<Response>} interpreter
 */
function supply(interpreter) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = (url, options) => (String(url).endsWith(".wasm") ? interpreter : fetch(url, options));
  WebAssembly.instantiateStreaming = (...given) => {
    const started = instantiateStreaming(...given);
    started.catch(fail);
    return started;
  };
}

async function start() {
  supply(download("interpreter", "application/wasm"));
  const packages = Promise.all(
    /** @type {const} */ (["libraries", "package"]).map(async (name) => (await download(name)).arrayBuffer()),
  );
  packages.catch(fail);
  const [loader, stdlib] = await Promise.all(
    [download("loader", "text/javascript"), download("stdlib")].map(async (file) =>
      URL.createObjectURL(await (await file).blob()),
    ),
  );
  const pyodide = await loadPyodide({
    createPyodideModule: (await import(loader)).default,
    indexURL: new URL(".", location.href).href,
    stdLibURL: stdlib,
    lockFileContents: { info: BUILD.pyodide, packages: {} },
    env: { POKERSOL_HOME: HOME, TQDM_BAR_FORMAT: "{desc}: {n_fmt} of {total_fmt}{unit}" },
  });
  // A progress bar starts each of its lines with a carriage return. Anything else is a warning.
  pyodide.setStderr({
    write(/** @type {Uint8Array} */ bytes) {
      const text = new TextDecoder().decode(bytes);
      if (text.startsWith("\r")) post({ working: text.trim() });
      else console.warn(text);
      return bytes.length;
    },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of await packages) pyodide.unpackArchive(archive, "zip", { extractDir });
  post({ loading: "Shuffling the cards", share: 1 });
  const folder = await keepFolder(pyodide.FS, HOME, (unsaved) => post({ unsaved }));
  const host = pyodide
    .pyimport("pokersol_widget.site.host")
    .Host((/** @type {string} */ text) => postMessage(text));
  return { folder, host };
}

const started = start();
started.catch(fail);
addEventListener("message", async ({ data }) => {
  const { folder, host } = await started;
  folder.use(() => host.receive(data)).catch(fail);
});
