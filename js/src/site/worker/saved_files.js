// Keeps Python's data folder in the browser's database, a key for each file.
// Each tab writes files of its own, and saves only what it has itself changed, so no tab undoes another's
// work. (Emscripten's IDBFS mirrors a whole folder, and would delete the other tabs' games.)

import { createStore, del, entries, get, set } from "idb-keyval";

const NAME = "pokersol-files-1";

/**
 * @param {*} FS Emscripten's file system.
 * @param {string} home
 * @param {() => void} onUnsaved Called if the browser gives no storage, or has none left.
 */
export async function keepFolder(FS, home, onUnsaved) {
  const store = createStore(NAME, "files");
  const otherTabs = new BroadcastChannel(NAME);
  /** @type {Map<string, string>} Each file's size and time when it was last loaded or saved. */
  const stamps = new Map();

  // One job at a time, so that Python never runs between reading a file and writing it.
  let queue = Promise.resolve();
  /** @param {() => Promise<void>} job */
  function inTurn(job) {
    const done = queue.then(job);
    queue = done.catch(() => {});
    return done;
  }

  /** @param {string} path */
  function stampOf(path) {
    const { size, mtime } = FS.stat(path);
    return `${size} ${Number(mtime)}`;
  }

  /** @param {string} path @param {{bytes: Uint8Array, time: number} | undefined} file */
  function load(path, file) {
    if (file) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, file.bytes);
      FS.utime(path, file.time, file.time);
      stamps.set(path, stampOf(path));
    } else if (stamps.delete(path)) FS.unlink(path);
  }

  /** @param {string} folder @returns {string[]} */
  const filesIn = (folder) =>
    FS.readdir(folder)
      .filter((/** @type {string} */ name) => name !== "." && name !== "..")
      .map((/** @type {string} */ name) => `${folder}/${name}`)
      .flatMap((/** @type {string} */ path) => (FS.isDir(FS.stat(path).mode) ? filesIn(path) : path));

  async function save() {
    const present = new Set(filesIn(home));
    for (const path of new Set([...present, ...stamps.keys()])) {
      if (!present.has(path)) {
        await del(path, store);
        stamps.delete(path);
      } else if (stampOf(path) !== stamps.get(path)) {
        await set(path, { bytes: FS.readFile(path), time: Number(FS.stat(path).mtime) }, store);
        stamps.set(path, stampOf(path));
      } else continue;
      otherTabs.postMessage(path);
    }
  }

  FS.mkdirTree(home);
  otherTabs.onmessage = ({ data: path }) => inTurn(async () => load(path, await get(path, store)));
  await inTurn(async () => {
    for (const [path, file] of await entries(store)) load(String(path), file);
  }).catch(onUnsaved);

  return {
    /** Run some Python, and then save what it wrote. @param {() => void} run */
    use: (run) =>
      inTurn(() => {
        run();
        return save().catch(onUnsaved);
      }),
  };
}
