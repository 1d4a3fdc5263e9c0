// Keeps Python's data folder in the browser's database, a key for each file.
// Each tab writes files of its own, and saves only what it has itself changed, so no tab undoes another's
// work. (Emscripten's IDBFS mirrors a whole folder, and would delete the other tabs' games.)

import { createStore, entries, get, promisifyRequest } from "idb-keyval";

const NAME = "pokersol-files-1";

/**
 * @param {*} FS Emscripten's file system.
 * @param {string} home
 * @param {(unsaved: boolean) => void} onUnsaved Told when the browser refuses to store a change, and when it has relented.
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
    const isHere = FS.analyzePath(path).exists;
    // What this tab has changed and could not save is newer than anything in the database.
    if (stamps.get(path) !== (isHere ? stampOf(path) : undefined)) return;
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

  let unsaved = false;
  /** @param {boolean} failed */
  function report(failed) {
    if (failed !== unsaved) onUnsaved(failed);
    unsaved = failed;
  }

  // All in one transaction, so that no file is deleted unless what replaces it is stored. After a failure
  // the stamps are as they were, and so the next save tries it all again.
  async function save() {
    const present = new Set(filesIn(home));
    const changed = [...present].filter((path) => stampOf(path) !== stamps.get(path));
    const gone = [...stamps.keys()].filter((path) => !present.has(path));
    if (changed.length + gone.length === 0) return;
    await store("readwrite", (files) => {
      for (const path of changed) {
        files.put({ bytes: FS.readFile(path), time: Number(FS.stat(path).mtime) }, path);
      }
      for (const path of gone) files.delete(path);
      return promisifyRequest(files.transaction);
    });
    for (const path of changed) stamps.set(path, stampOf(path));
    for (const path of gone) stamps.delete(path);
    for (const path of [...changed, ...gone]) otherTabs.postMessage(path);
    report(false);
  }

  FS.mkdirTree(home);
  otherTabs.onmessage = ({ data: path }) => inTurn(async () => load(path, await get(path, store)));
  await inTurn(async () => {
    for (const [path, file] of await entries(store)) load(String(path), file);
  }).catch(() => report(true));

  return {
    /** Run some Python, and then save what it wrote. @param {() => void} run */
    use: (run) =>
      inTurn(() => {
        run();
        return save().catch(() => report(true));
      }),
  };
}
