// The worker that runs Python. It passes the page's messages to site/host.py, and back.
// Its own messages are {loading, share}, {working}, {downloaded}, {unsaved} and {failure}.

import { loadPyodide } from "pyodide";
import { keepFolder } from "./saved_files.js";

const HOME = "/pokersol";
const REST = /** @type {const} */ (["libraries", "package"]);

/** @param {object} message */
const post = (message) => postMessage(JSON.stringify(message));
/** @param {unknown} error */
const fail = (error) => post({ failure: String(error) });

/** @typedef {keyof typeof BUILD.archives} Archive */

/**
 * A way to download some of the build's files, which reports how far they have got together.
 * @param {number} bytes
 * @param {(share: number) => void} onProgress
 */
function downloader(bytes, onProgress) {
  let received = 0;
  return async (/** @type {Archive} */ name) => {
    const file = BUILD.archives[name];
    const response = await fetch(new URL(file, location.href));
    if (!response.ok || !response.body) throw new Error(`The host answered ${response.status} for ${file}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        received += chunk.length;
        onProgress(received / bytes);
        output.enqueue(chunk);
      },
    });
    return response.body.pipeThrough(counter);
  };
}

/** @param {ReadableStream} stream */
const gunzip = (stream, type = "application/zip") =>
  new Response(stream.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": type } });

/** @type {Promise<Blob[]> | undefined} */
let rest;
let isAwaited = false;

/** Download what the first board does without. After a failure, the next call tries again. */
function downloadRest() {
  if (!rest) {
    const download = downloader(BUILD.bytes.rest, (share) => {
      if (isAwaited) post({ working: `Downloading the rest of the game: ${Math.floor(100 * share)}%` });
    });
    rest = Promise.all(REST.map(async (name) => new Response(await download(name)).blob()));
    rest.then(
      () => post({ downloaded: true }),
      () => (rest = undefined),
    );
  }
  return rest;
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
  const download = downloader(BUILD.bytes.first, (share) => {
    post({ loading: share < 1 ? "Downloading the game" : "Starting Python", share });
    if (share === 1) downloadRest();
  });
  supply(download("interpreter").then((stream) => gunzip(stream, "application/wasm")));
  const board = download("board").then((stream) => gunzip(stream).arrayBuffer());
  board.catch(fail);
  const address = async (/** @type {Archive} */ name, /** @type {string} */ type) =>
    URL.createObjectURL(await gunzip(await download(name), type).blob());
  const [loader, stdlib] = await Promise.all([
    address("loader", "text/javascript"),
    address("stdlib", "application/zip"),
  ]);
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
  const unpack = (/** @type {ArrayBuffer} */ archive) =>
    pyodide.unpackArchive(archive, "zip", { extractDir });
  unpack(await board);
  post({ loading: "Shuffling the cards", share: 1 });
  const folder = await keepFolder(pyodide.FS, HOME, (unsaved) => post({ unsaved }));
  const host = pyodide
    .pyimport("pokersol_widget.site.host")
    .Host((/** @type {string} */ text) => postMessage(text));
  let isWhole = false;

  /** Unpack the rest, once it has come. It gives false if the download has failed. */
  async function complete() {
    const archives = isWhole ? [] : await downloadRest().catch(() => null);
    if (!archives) return false;
    for (const archive of archives) unpack(await gunzip(archive.stream()).arrayBuffer());
    if (!isWhole) pyodide.runPython("import importlib; importlib.invalidate_caches()");
    isWhole = true;
    return true;
  }

  return async (/** @type {string} */ message) => {
    isAwaited = !isWhole && host.needs_libraries(message);
    const canAnswer = !isAwaited || (await complete());
    isAwaited = false;
    await folder.use(() => (canAnswer ? host.receive(message) : host.refuse(message)));
    // The expert takes its turn only when its download is in, so that the board goes on answering till then.
    if (host.owes_expert) {
      const addExpert = async () => (await complete()) && host.add_expert();
      downloadRest().then(() => inTurn(addExpert), console.warn);
    }
  };
}

const started = start();
/** @type {Promise<unknown>} */
let queue = started.catch(fail);

/** @param {() => Promise<unknown>} job */
function inTurn(job) {
  queue = queue.then(job).catch(fail);
}

addEventListener("message", ({ data }) => inTurn(async () => (await started)(data)));
