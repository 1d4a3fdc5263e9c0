// Showing another widget beneath the board, since a click cannot make the kernel display one in the cell.

/**
 * Follow the `_beneath` trait, which holds the id of the widget to show.
 * @param {import("../shell/kernel.js").Model} model
 * @param {HTMLElement} parent
 * @returns {() => void} Stops following.
 */
export function followBeneath(model, parent) {
  const holder = parent.appendChild(document.createElement("div"));
  async function show(scroll = true) {
    const id = model.get("_beneath");
    holder.replaceChildren();
    if (!id) return scroll && parent.scrollIntoView({ block: "nearest" });
    try {
      const manager = /** @type {*} */ (model.widget_manager);
      const view = await manager.create_view(await manager.get_model(id));
      holder.replaceChildren(view.el);
      view.trigger("displayed");
    } catch {
      holder.textContent =
        "This cannot open here. In a new cell, run ps.practice(), ps.progress() or ps.rearrange(w.game).";
    }
    // The widget draws itself a moment after its view is made.
    if (scroll) setTimeout(() => holder.scrollIntoView({ block: "start" }), 300);
  }
  const changed = () => show();
  model.on("change:_beneath", changed);
  show(false);
  return () => {
    model.off("change:_beneath", changed);
    holder.remove();
  };
}
