// The line to the kernel: snapshots in, requests out, and what to say when no answer comes.

/** @typedef {import("@anywidget/types").AnyModel} Model */
/** @typedef {{number: number, message: string}} Snapshot */

const PATIENCE_MS = 600;
export const WAITING = "Waiting for the kernel, which is busy.";
export const GONE = "The kernel has stopped or restarted. Run the cell again to carry on.";

/**
 * @param {Model} model
 * @param {() => void} onSnapshot
 * @param {(trouble: string) => void} onTrouble Told WAITING or GONE, and "" when it has passed.
 */
export function connect(model, onSnapshot, onTrouble) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let gone = false;

  /** @param {boolean} lost */
  function settle(lost) {
    clearTimeout(timer);
    timer = undefined;
    gone = lost;
    onTrouble(lost ? GONE : "");
  }
  const received = () => {
    settle(false);
    onSnapshot();
  };
  const lost = () => settle(true);
  model.on("change:snapshot", received);
  model.on("comm_live_update", lost);

  return {
    /** @param {import("./dom.js").Request} request */
    send(request) {
      try {
        model.send({ ...request, snapshot: model.get("snapshot").number });
        if (!gone) timer ??= setTimeout(() => onTrouble(WAITING), PATIENCE_MS);
      } catch {
        lost();
      }
    },
    close() {
      clearTimeout(timer);
      model.off("change:snapshot", received);
      model.off("comm_live_update", lost);
    },
  };
}
