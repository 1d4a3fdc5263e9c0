// What a view needs of the root that it is drawn in: its keys, and keeping the focus inside it.

import { useLayoutEffect } from "preact/hooks";
import { find } from "./dom.js";

/**
 * Hear the keys pressed in an element, for as long as the component is on show.
 * @param {HTMLElement} element
 * @param {(event: KeyboardEvent) => void} listener
 * @param {{capture?: boolean}} [options]
 */
export function useKeys(element, listener, options) {
  useLayoutEffect(() => {
    element.addEventListener("keydown", listener, options);
    return () => element.removeEventListener("keydown", listener, options);
  });
}

/**
 * If drawing removes the focused element, focus the first of these that exists, or else the root.
 * Otherwise the next key would go to the notebook.
 * @param {HTMLElement} root
 * @param {...string} selectors
 */
export function useKeptFocus(root, ...selectors) {
  const hadFocus = root.matches(":focus-within");
  useLayoutEffect(() => {
    if (!hadFocus || root.matches(":focus-within")) return;
    const next = selectors.map((selector) => find(root, selector)).find(Boolean) ?? root;
    next.focus({ preventScroll: true });
  });
}
