// Small things that the browser keeps for the site. Where storage is blocked, nothing is kept.

/** @typedef {"localStorage" | "sessionStorage"} Place For good, or for as long as this tab is open. */

/** @param {Place} place @param {string} name */
export function recall(place, name) {
  try {
    return window[place].getItem(`pokersol-${name}`);
  } catch {
    return null;
  }
}

/** @param {Place} place @param {string} name @param {string} value */
export function remember(place, name, value) {
  try {
    window[place].setItem(`pokersol-${name}`, value);
  } catch {
    // The page works without it.
  }
}
