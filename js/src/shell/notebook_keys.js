// Sharing the keyboard with a notebook. A widget holds off all the notebook's shortcuts while it has the
// focus, so that no key can delete a cell. These are the ways in, out and through.

import { closest, find } from "./dom.js";

const CELL = ".jp-Cell";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal Stops all this.
 */
export function shareKeys(root, signal) {
  /** @param {KeyboardEvent} event */
  function inside(event) {
    const command = event.ctrlKey || event.metaKey;
    // People press Shift+Enter to run a cell. It must not press the square or button that has the focus.
    if (event.key === "Enter" && (event.shiftKey || command) && !closest(event, "textarea")) {
      event.preventDefault();
      event.stopPropagation();
    } else if (command && event.key === "s" && root.closest(CELL)) {
      // The notebook saves when it hears the same keys from outside the widget. It goes by `keyCode`.
      const { key, code, keyCode, ctrlKey, metaKey } = event;
      const keys = { key, code, keyCode, ctrlKey, metaKey, bubbles: true, cancelable: true };
      root.parentElement?.dispatchEvent(new KeyboardEvent("keydown", keys));
      event.preventDefault();
    }
  }

  /** Escape, if the view had nothing to close, goes back to the cell. @param {KeyboardEvent} event */
  function leave(event) {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    /** @type {HTMLElement | null} */ (root.closest(CELL))?.focus({ preventScroll: true });
  }

  /** G goes to the grid from its cell, or from the next, where Shift+Enter leaves the focus. @param {KeyboardEvent} event */
  function enter(event) {
    const cell = /** @type {Element} */ (event.target);
    if (event.key !== "g" || event.ctrlKey || event.metaKey || event.altKey || !cell.matches?.(CELL)) return;
    const shown = [cell, cell.previousElementSibling].map((near) => near?.querySelector(".pokersol"));
    if (shown.find(Boolean) !== root) return;
    event.preventDefault();
    (find(root, '[role=gridcell][tabindex="0"]') ?? root).focus();
  }

  /** A notebook leaves the focus where it is, if that is inside the cell that is pressed. @param {MouseEvent} event */
  function pressOutside(event) {
    if (root.matches(":focus-within") && !event.composedPath().includes(root))
      closest(event, CELL)?.focus({ preventScroll: true });
  }

  document.addEventListener("mousedown", pressOutside, { capture: true, signal });
  root.addEventListener("keydown", inside, { capture: true, signal });
  root.parentElement?.addEventListener("keydown", leave, { signal });
  document.addEventListener("keydown", enter, { signal });
}
