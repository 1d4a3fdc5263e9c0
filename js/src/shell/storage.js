// Small things that the browser keeps. Where storage is blocked or full, as in a sandboxed frame, nothing is kept.

/** @typedef {"localStorage" | "sessionStorage"} Place For good, or for as long as this tab is open. */

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @param {Place} [place]
 * @returns {T | null} Null if the browser refuses.
 */
export function withStorage(use, place = "localStorage") {
  try {
    return use(globalThis[place]);
  } catch {
    return null;
  }
}

/** @param {string} key @param {Place} [place] */
export const recall = (key, place) => withStorage((storage) => storage.getItem(key), place);

/**
 * @param {string} key
 * @param {string} value
 * @param {Place} [place]
 * @returns {boolean} Whether it was kept.
 */
export const remember = (key, value, place) =>
  withStorage((storage) => storage.setItem(key, value), place) !== null;
