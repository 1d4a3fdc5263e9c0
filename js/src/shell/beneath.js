// Showing a second screen beneath a widget's own, since a click cannot make the kernel display one in the cell.

/**
 * Follow the `_beneath` trait. Its `visit` counts the pages opened, so that no request reaches a later one.
 * @param {import("./kernel.js").Model} model
 * @param {HTMLElement} parent
 * @param {(screen: string) => ReturnType<typeof import("./shell.js").widget>} widgetFor
 * @returns {() => void} Stops following.
 */
export function followBeneath(model, parent, widgetFor) {
  const el = parent.appendChild(document.createElement("div"));
  /** @type {{visit: number, close: () => void} | undefined} */
  let shown;
  let redraw = () => {};

  /** @param {{visit: number, screen: string, page: string}} opened */
  function open({ visit, screen, page }) {
    /** @type {*} What a view uses of a model. The cards keep the colours that they have above. */
    const inner = {
      get: () => ({ ...model.get("_beneath").snapshot, four_color: model.get("snapshot").four_color }),
      /** @param {string} event @param {() => void} listener */
      on(event, listener) {
        if (event === "change:snapshot") redraw = listener;
        else model.on(event, listener);
      },
      /** @param {string} event @param {() => void} listener */
      off: (event, listener) => model.off(event, listener),
      /** @param {object} request */
      send: (request) => model.send({ visit, request }),
    };
    const close = widgetFor(screen).render({ model: inner, el });
    const button = el.appendChild(document.createElement("button"));
    button.className = "jupyter-widgets jupyter-button widget-button";
    button.textContent = `Close ${page}`;
    button.dataset.lmSuppressShortcuts = "true";
    button.onclick = () => model.send({ visit, close: true });
    return { visit, close };
  }

  function follow(scroll = true) {
    const beneath = model.get("_beneath");
    if (beneath.visit === shown?.visit) return shown && redraw();
    shown?.close();
    el.replaceChildren();
    shown = beneath.visit && open(beneath);
    if (scroll) (shown ? el : parent).scrollIntoView({ block: shown ? "start" : "nearest" });
  }
  const changed = () => follow();
  model.on("change:_beneath", changed);
  follow(false);
  return () => {
    model.off("change:_beneath", changed);
    shown?.close();
    el.remove();
  };
}
