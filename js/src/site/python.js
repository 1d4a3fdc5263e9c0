// The page's side of the worker that runs Python: what it is doing, and the screen that it has open.

import { recall, remember } from "../shell/storage.js";

/**
 * @typedef {object} Status
 * @property {string} [loading] What Python is doing before it can open a screen.
 * @property {number} [share] How much of the download has come, from 0 to 1.
 * @property {string} [working] The progress of a long job.
 * @property {boolean} [downloaded] Whether all of the game has come.
 * @property {boolean} [unsaved] Whether the browser has refused to store something.
 * @property {string} [failure] Why Python cannot run.
 * @property {string} [missing] Why the part of the game that this link needs has not come.
 * @property {string} [error] Why the link does not open.
 * @property {Opened} [opened]
 *
 * @typedef {{page: string, screen: string, warning: string, model: import("../shell/kernel.js").Model}} Opened
 */

/** A course site's frame may be a sandbox, where a page belongs to no host and so can start no worker. */
export const isSandboxed = globalThis.origin === "null" && location.protocol !== "file:";

/** Why this browser cannot run the game, if it cannot. */
function obstacle() {
  if (location.protocol === "file:") {
    return "This page was opened as a file, and it needs a web server. Run “make serve”, or put the folder on a web host.";
  }
  if (isSandboxed) {
    return `Another site is showing this page, and does not let it run. If the button does not help, copy this address into a new tab: ${location.href}`;
  }
  if (!globalThis.WebAssembly) {
    return "WebAssembly is turned off in this browser, perhaps by a lockdown mode or a school's policy.";
  }
  const isRecent = globalThis.DecompressionStream && CSS.supports("selector(&)");
  return isRecent ? "" : "This browser is too old. Use one from 2024 or later.";
}

/**
 * @param {(status: Status) => void} onStatus
 * @param {(query: string) => void} onGo Called when a screen asks for another page.
 */
export function startPython(onStatus, onGo) {
  /** @type {Status} */
  let status = { loading: "Downloading the game", share: 0, failure: obstacle() };
  let visit = 0;
  /** @type {unknown} */
  let snapshot;
  /** @type {Set<() => void>} */
  const listeners = new Set();
  const worker = status.failure ? null : new Worker(BUILD.worker, { type: "module" });

  /** @param {Status} change */
  function update(change) {
    status = { ...status, ...change };
    onStatus(status);
  }

  /** The four methods of an anywidget model that a screen's view uses. @param {number} own Its visit. */
  const modelFor = (own) => ({
    /** @param {string} name */
    get: (name) => (name === "snapshot" ? snapshot : undefined),
    /** @param {string} event @param {() => void} listener */
    on: (event, listener) => event === "change:snapshot" && listeners.add(listener),
    /** @param {string} _event @param {() => void} listener */
    off: (_event, listener) => listeners.delete(listener),
    /** @param {object} request */
    send: (request) => worker?.postMessage(JSON.stringify({ visit: own, request })),
  });

  worker?.addEventListener("error", ({ message }) => {
    update({ failure: `Part of the game did not load. ${message ?? "Check your connection."}` });
  });
  worker?.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (message.failure) {
      const cause = message.failure.trim().split("\n").at(-1);
      const what = status.loading ? "The game did not load. Check your connection." : "The game has stopped.";
      console.error(message.failure);
      update({ failure: status.failure || `${what} (${cause})` });
    } else if (!("visit" in message)) update(message);
    else if (message.visit !== visit) return;
    else if (message.go) onGo(message.go);
    else {
      snapshot = message.snapshot;
      if (message.kept) remember(`pokersol-game${location.search}`, message.kept, "sessionStorage");
      if (message.screen)
        update({ loading: "", working: "", opened: { ...message, model: modelFor(visit) } });
      else if (message.error) update({ loading: "", working: "", error: message.error });
      else if (message.missing) update({ loading: "", working: "", missing: message.missing });
      else {
        for (const listener of listeners) listener();
        if (status.working) update({ working: "" });
      }
    }
  });

  return {
    /** @param {string | null} query The link to open, or null for a page that needs no Python. */
    open(query) {
      visit += 1;
      listeners.clear();
      update({ opened: undefined, error: "", missing: "" });
      if (query === null) return;
      worker?.postMessage(
        JSON.stringify({ visit, query, kept: recall(`pokersol-game${query}`, "sessionStorage") }),
      );
    },
  };
}
