// Getting typed text into the lesson. It is sent at each pause, and the browser keeps it until it is in the
// file, so it outlives the page and the kernel.

import { remember, withStorage } from "../../shell/storage.js";

/**
 * @typedef {object} Unsaved
 * @property {string} value
 * @property {string} label
 * @property {string | null} base The saved text that it replaces, or null if a button has yet to submit it.
 * @property {boolean} [orphan] The saved text has changed since, so this one is only shown, for the author to copy.
 */

/**
 * @typedef {object} Outcomes What a snapshot says of the text that was sent.
 * @property {string} storage_key
 * @property {Record<string, {text: string, base: string, held: string | null, error: string}>} typed
 * @property {string} save_error
 * @property {string[]} [used]
 */

const PAUSE_MS = 400;

/** @param {import("../../shell/dom.js").Send} send */
export function createTyping(send) {
  /** @type {Map<string, Unsaved>} */
  const unsaved = new Map();
  /** @type {Set<string>} */
  const unsent = new Set();
  /** @type {Outcomes["typed"]} */
  let outcomes = {};
  let prefix = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} field @param {Unsaved} text */
  function keep(field, text) {
    unsaved.set(field, text);
    remember(prefix + field, JSON.stringify(text));
  }

  /** @param {string} field */
  function drop(field) {
    unsaved.delete(field);
    withStorage((store) => store.removeItem(prefix + field));
  }

  function flush() {
    clearTimeout(timer);
    for (const field of unsent) {
      const text = unsaved.get(field);
      if (text && isForLesson(text)) send({ type: "set", field, value: text.value, base: text.base });
    }
    unsent.clear();
  }

  /** Take up what an earlier page left behind. @param {Storage} store */
  function recover(store) {
    for (let at = 0; at < store.length; at++) {
      const key = store.key(at) ?? "";
      if (!key.startsWith(prefix)) continue;
      withStorage(() => {
        const text = JSON.parse(store.getItem(key) ?? "");
        if (typeof text.value === "string") unsaved.set(key.slice(prefix.length), text);
        unsent.add(key.slice(prefix.length));
      });
    }
  }

  return {
    flush,
    drop,
    unsaved,
    isPending: () => [...unsaved.values()].some(isForLesson),
    /** @param {string} field */
    error: (field) => (unsaved.has(field) && outcomes[field]?.error) || undefined,
    /** @param {Outcomes} snapshot */
    received({ storage_key, typed, save_error, used = [] }) {
      const old = prefix;
      [prefix, outcomes] = [`pokersol-draft/1/${storage_key}/`, typed];
      if (!old) {
        withStorage(recover);
        return flush();
      }
      used.forEach(drop);
      for (const [field, text] of [...unsaved]) {
        // The key changes when the lesson is saved under another name.
        if (prefix !== old) {
          keep(field, text);
          withStorage((store) => store.removeItem(old + field));
        }
        const outcome = typed[field];
        if (!outcome || !isForLesson(text)) continue;
        const isLatest = outcome.text === text.value && !unsent.has(field);
        if (outcome.held === null) {
          if (!isLatest || (outcome.base !== text.base && !outcome.error)) continue;
          keep(`orphan/${field}/${Date.now()}`, { ...text, orphan: true });
          drop(field);
        } else if (isLatest && !outcome.error && !save_error) drop(field);
        else keep(field, { ...text, base: outcome.held });
      }
    },
    /**
     * @param {string} field
     * @param {string} value
     * @param {string} label
     * @param {string | null} saved
     */
    typed(field, value, label, saved) {
      if (saved === null && !value) drop(field);
      else keep(field, { value, label, base: unsaved.get(field)?.base ?? saved });
      unsent.add(field);
      clearTimeout(timer);
      timer = setTimeout(flush, PAUSE_MS);
    },
    /**
     * What a field should hold. Saving trims text, which must not happen while the author is typing.
     * @param {string} field
     * @param {string} saved
     * @param {boolean} focused
     */
    shown(field, saved, focused) {
      const last = outcomes[field];
      return (
        unsaved.get(field)?.value ?? (focused && last?.held === saved && !last.error ? last.text : saved)
      );
    },
  };
}

/** @param {Unsaved} text */
const isForLesson = (text) => text.base !== null && !text.orphan;
