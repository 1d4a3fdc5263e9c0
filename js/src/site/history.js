// The browser's history. Each page has an entry, and so has each thing that opens over a board, so that Back closes it.

let shown = location.href;
const entryDepth = () => history.state?.depth ?? 0;

/** @param {string} address */
export function pushAddress(address) {
  if (new URL(address, shown).href !== location.href) history.pushState(null, "", address);
  shown = location.href;
}

/** Give the page on show another address, which a reload or a bookmark then opens. @param {string} address */
export function replaceAddress(address) {
  if (new URL(address, shown).href !== location.href) history.replaceState(history.state, "", address);
  shown = location.href;
}

/** @param {() => void} follow Called when Back or Forward leads to another page. */
export function onOtherPage(follow) {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    if (location.href === shown) return;
    shown = location.href;
    follow();
  });
}

/**
 * Keep the history in step with the `address` and the `depth` in a screen's snapshots.
 * @param {import("../shell/kernel.js").Model} model
 * @returns {() => void} Stops this.
 */
export function followSnapshots(model) {
  const depth = () => model.get("snapshot").depth ?? 0;
  let isGoingBack = false;

  function catchUp() {
    if (isGoingBack) return;
    replaceAddress(model.get("snapshot").address ?? shown);
    for (let at = entryDepth(); at < depth(); at++) history.pushState({ depth: at + 1 }, "");
    isGoingBack = entryDepth() > depth();
    if (isGoingBack) history.go(depth() - entryDepth());
  }
  function moved() {
    const closes = isGoingBack ? 0 : depth() - entryDepth();
    isGoingBack = false;
    for (let left = closes; left > 0; left--) model.send({ type: "close" });
    if (closes <= 0) catchUp();
  }

  catchUp();
  model.on("change:snapshot", catchUp);
  addEventListener("popstate", moved);
  return () => {
    model.off("change:snapshot", catchUp);
    removeEventListener("popstate", moved);
  };
}
