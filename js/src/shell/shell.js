// What every screen has: a themed root, a notice, a status for screen readers, and a connection to the kernel.

import { createElement, render } from "preact";
import { setInks } from "../board/cards.js";
import { h, onRequest } from "./dom.js";
import { connect } from "./kernel.js";
import { shareKeys } from "./notebook_keys.js";
import { followTheme } from "./theme.js";

/** @typedef {{number: number, message: string, announcement?: string, four_color?: boolean, after_restart?: string}} Snapshot */
/**
 * What a view is given. Requests from its buttons and fields are sent for it, unless it hears them itself.
 * @template S
 * @typedef {{snapshot: S, send: import("./dom.js").Send, root: HTMLElement}} Props
 */

/**
 * What to say while no snapshot comes.
 * @param {import("./kernel.js").Kernel} kernel
 * @param {Snapshot} snapshot Its `after_restart` says how to carry on, if there is more to it than the usual.
 */
function kernelNotice(kernel, { after_restart }) {
  const advice = after_restart || "Run the cell again.";
  return {
    ready: "",
    busy: "Waiting for the kernel, which is busy.",
    silent: `The kernel has not answered. If a cell is running, wait for it. If not, the kernel has stopped. ${advice}`,
    gone: `The kernel has stopped or restarted. ${advice}`,
  }[kernel];
}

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
  // A frame may grow to fit its content, so there the window's height is no guide to the room on screen.
  if (globalThis.self !== globalThis.top)
    root.style.setProperty("--ps-window", `${screen.availHeight - 130}px`);
  const closing = new AbortController();
  followTheme(root, closing.signal);
  shareKeys(root, closing.signal);
  parent.append(frame);
  return {
    root,
    close() {
      render(null, root);
      closing.abort();
      frame.remove();
    },
  };
}

/**
 * Make a view into an anywidget module.
 * @template S
 * @param {import("preact").FunctionComponent<Props<S>>} View
 * @param {string} [label] Without one, the snapshot has it.
 */
export function widget(View, label) {
  return {
    /** @param {{model: import("./kernel.js").Model, el: HTMLElement, notice?: typeof kernelNotice}} context */
    render({ model, el, notice = kernelNotice }) {
      const { root, close } = createRoot(el, label ?? model.get("snapshot").label);
      const link = connect(model, draw);

      /** @param {import("./kernel.js").Kernel} kernel */
      function draw(kernel) {
        const snapshot = model.get("snapshot");
        setInks(root, Boolean(snapshot.four_color));
        const shown = h(
          "div",
          onRequest(link.send),
          createElement(View, { snapshot, send: link.send, root }),
          h("p.ps-notice", { role: "alert" }, notice(kernel, snapshot) || snapshot.message || null),
          h("p.ps-spoken", { role: "status" }, snapshot.announcement),
        );
        render(shown, root);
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
