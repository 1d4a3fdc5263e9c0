// What every screen has: a themed root, a notice, a status for screen readers, and a link to the kernel.

import { createElement, render } from "preact";
import { setInks } from "../board/cards.js";
import { h, onRequest } from "./dom.js";
import { connect } from "./link.js";
import { followTheme } from "./theme.js";

/** @typedef {{number: number, message: string, announcement?: string, four_color?: boolean}} Snapshot */
/**
 * What a view is given. Requests from its buttons and fields are sent for it, unless it hears them itself.
 * @template S
 * @typedef {{snapshot: S, send: import("./dom.js").Send, root: HTMLElement}} Props
 */

const NOTICES = {
  ready: "",
  busy: "Waiting for the kernel, which is busy.",
  gone: "The kernel has stopped or restarted. Run the cell again to carry on.",
};

/**
 * Add a themed root to the page, for Preact to draw in.
 * @param {Element} parent
 * @param {string} label
 */
export function createRoot(parent, label) {
  // A track that can shrink to nothing lets two widgets share an HBox.
  const frame = document.createElement("div");
  frame.style.cssText = "display:grid;grid-template-columns:minmax(0,900px)";
  const root = frame.appendChild(document.createElement("div"));
  // Without the last two, a click on plain text would hand the keyboard to the notebook.
  const attributes = { class: "pokersol", role: "group", tabindex: -1, "data-lm-suppress-shortcuts": true };
  for (const [name, value] of Object.entries({ ...attributes, "aria-label": label })) {
    root.setAttribute(name, String(value));
  }
  setInks(root, false);
  const stopFollowing = followTheme(root);
  parent.append(frame);
  return {
    root,
    close() {
      render(null, root);
      stopFollowing();
      frame.remove();
    },
  };
}

/**
 * Make a view into an anywidget module.
 * @template S
 * @param {string} label
 * @param {import("preact").FunctionComponent<Props<S>>} View
 */
export function widget(label, View) {
  return {
    /** @param {{model: import("./link.js").Model, el: HTMLElement}} context */
    render({ model, el }) {
      const { root, close } = createRoot(el, label);
      const link = connect(model, draw);

      /** @param {import("./link.js").Kernel} kernel */
      function draw(kernel) {
        const snapshot = model.get("snapshot");
        setInks(root, Boolean(snapshot.four_color));
        const screen = h(
          "div",
          onRequest(link.send),
          h("p.ps-notice", { role: "alert" }, NOTICES[kernel] || snapshot.message || null),
          createElement(View, { snapshot, send: link.send, root }),
          h("p.ps-unseen", { role: "status" }, snapshot.announcement),
        );
        render(screen, root);
        root.dataset.kernel = kernel;
        if (kernel === "ready") root.dataset.snapshot = snapshot.number;
      }

      draw("ready");
      return () => {
        link.close();
        close();
      };
    },
  };
}
