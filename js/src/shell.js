// What every widget has: a themed root, a notice for trouble, a voice for screen readers, a line to the kernel.

import { setInks } from "./cards.js";
import { h, onRequest } from "./dom.js";
import { connect, GONE } from "./link.js";
import { followTheme } from "./theme.js";

/** @typedef {import("./dom.js").Request} Request */
/** @typedef {import("./link.js").Snapshot & {announcement?: string, four_color?: boolean}} Snapshot */

/**
 * A themed root, with no kernel behind it.
 * @param {string} label
 */
export function createRoot(label) {
  // A click on plain text would otherwise hand the keyboard to the notebook.
  const root = h("div.pokersol", { tabindex: -1, role: "group", "aria-label": label });
  setInks(root, false);
  return { root, close: followTheme(root) };
}

/**
 * @template {Snapshot} S
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(snapshot: S) => void} draw
 * @property {(request: Request) => boolean} [intercept] True if the request needs no kernel and is dealt with.
 * @property {() => void} [focus] Takes the focus when the element that had it has gone.
 * @property {() => void} [close]
 */

/**
 * Make a view into an anywidget module.
 * @template {Snapshot} S
 * @param {string} label
 * @param {(send: (request: Request) => void, root: HTMLElement) => View<S>} createView
 */
export function widget(label, createView) {
  /** @param {{model: import("./link.js").Model, el: HTMLElement}} context */
  function render({ model, el }) {
    const { root, close } = createRoot(label);
    const notice = h("p.ps-notice", { role: "alert" });
    const voice = h("p.ps-unseen", { role: "status" });
    const link = connect(model, draw, (trouble) => {
      notice.textContent = trouble;
      root.dataset.kernel = trouble === GONE ? "gone" : trouble ? "busy" : "ready";
    });
    const view = createView(link.send, root);

    /** @param {() => void} change */
    function keepingFocus(change) {
      const had = root.matches(":focus-within");
      change();
      if (!had || root.matches(":focus-within")) return;
      view.focus?.();
      if (!root.matches(":focus-within")) root.focus({ preventScroll: true });
    }

    function draw() {
      const snapshot = model.get("snapshot");
      setInks(root, Boolean(snapshot.four_color));
      keepingFocus(() => view.draw(snapshot));
      notice.textContent = snapshot.message;
      const words = snapshot.announcement ?? "";
      if (voice.textContent !== words) voice.textContent = words;
      root.dataset.snapshot = snapshot.number;
    }

    onRequest(root, (request) => keepingFocus(() => view.intercept?.(request) || link.send(request)));
    root.append(notice, view.element, voice);
    draw();
    // A track that can shrink to nothing lets two widgets share an HBox.
    const frame = h("div", { style: "display:grid;grid-template-columns:minmax(0,900px)" }, root);
    el.append(frame);
    return () => {
      link.close();
      view.close?.();
      close();
      frame.remove();
    };
  }
  return { render };
}
