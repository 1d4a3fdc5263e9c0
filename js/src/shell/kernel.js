// The connection to the kernel: snapshots in, requests out, and whether the kernel is answering.

/** @typedef {import("@anywidget/types").AnyModel} Model */
/** @typedef {"ready" | "busy" | "silent" | "gone"} Kernel */

const BUSY_MS = 600;
// In Colab, and under ipywidgets 7, a request to a kernel that has gone is lost without any error.
const SILENT_MS = 8000;

/**
 * @param {Model} model
 * @param {(kernel: Kernel) => void} onChange Called for each new snapshot, and when the kernel falls silent.
 */
export function connect(model, onChange) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let gone = false;

  /** @param {Kernel} kernel */
  function report(kernel) {
    clearTimeout(timer);
    timer = undefined;
    gone = kernel === "gone";
    onChange(kernel);
  }
  function noAnswer() {
    onChange("busy");
    timer = setTimeout(() => onChange("silent"), SILENT_MS);
  }
  const received = () => report("ready");
  const lost = () => report("gone");
  model.on("change:snapshot", received);
  model.on("comm_live_update", lost);

  return {
    /** @type {import("./dom.js").Send} */
    send(request) {
      try {
        model.send({ ...request, snapshot: model.get("snapshot").number });
        if (!gone) timer ??= setTimeout(noAnswer, BUSY_MS);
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
