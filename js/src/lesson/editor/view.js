// The editor. Python describes each page; only text that is not yet saved lives here.

import { createElement } from "preact";
import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { grid } from "../../board/grid.js";
import { drawBlocks } from "../../panels/blocks.js";
import { button, closest, find, h, onRequest } from "../../shell/dom.js";
import { useKeptFocus, useKeys } from "../../shell/hooks.js";
import { moveLabel, NO_MATHJAX } from "../parts.js";
import { Reader } from "../reader.js";
import { createTyping } from "./typing.js";

/**
 * @typedef {import("../../panels/blocks.js").Block} Block
 * @typedef {import("../../panels/blocks.js").Typed} Typed
 * @typedef {Parameters<typeof moveLabel>[0] & {page: string, noted: boolean, variations: Move[][]}} Move
 *
 * @typedef {object} EditorView See teaching/editor/screen.py.
 * @property {string} page
 * @property {string} start
 * @property {string} where
 * @property {Block[]} toolbar
 * @property {Block[]} alerts
 * @property {Block[]} panels
 * @property {Move[]} moves
 * @property {import("../../board/grid.js").Board} board
 * @property {import("../../board/grid.js").Marks} marks
 * @property {string} instruction
 * @property {import("../types.js").Reading | null} preview
 * @property {string} save_status
 * @property {string} status
 * @property {string} focus
 *
 * @typedef {import("../../shell/shell.js").Snapshot & import("./typing.js").Outcomes & EditorView} Snapshot
 */

/** @param {import("../../shell/shell.js").Props<Snapshot>} props */
export function Editor({ snapshot, send, root }) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const typing = useMemo(() => createTyping(send), [send]);
  const { page, preview, number } = snapshot;

  useMemo(() => typing.received(snapshot), [snapshot, typing]);
  useLayoutEffect(() => {
    // A form that was half filled in comes back open. A name for a file is not worth that.
    for (const field of typing.unsaved.keys()) {
      const name = /^new\/(?!file).*(?=\/)/.exec(field)?.[0];
      if (name) send({ type: "fold", name, on: true });
    }
    return typing.flush;
  }, [typing, send]);
  useKeys(root, (event) => fieldKey(event, root, typing.flush));
  useKeptFocus(root);
  useLayoutEffect(() => {
    find(root, ".ps-form")?.scrollTo?.(0, 0);
    showCurrentMove(root);
  }, [page, root, !preview]);
  useLayoutEffect(() => {
    // Another view of the same editor must not take the focus.
    if (!root.matches(":focus-within")) return;
    if (snapshot.message) find(root, ".ps-notice")?.scrollIntoView?.({ block: "nearest" });
    // A click on the board may well be followed by another, so the board stays where it is.
    const preventScroll = snapshot.focus.endsWith("/comment");
    find(root, `[data-field="${snapshot.focus}"], [data-field^="${snapshot.focus}/"]`)?.focus({
      preventScroll,
    });
  }, [number, root]);

  /** @param {import("../../shell/dom.js").Request} request */
  function handle({ from = {}, ...request }) {
    const sources = Object.entries(/** @type {Record<string, string>} */ (from));
    for (const [argument, field] of sources) {
      request[argument] = typing.unsaved.get(field)?.value ?? request[argument] ?? "";
    }
    if (sources.length) request.fields = sources.map(([, field]) => field);
    if (request.type === "edit" || request.type === "square") request.page = page;
    if (request.type === "discard") typing.drop(String(request.field));
    typing.flush();
    send(request);
    redraw(null);
  }

  const focused = find(root, "[data-field]:focus")?.dataset.field;
  /** The fields that are drawn, which show their own errors. */
  const inView = new Set();
  /** @type {Typed} */
  const typed = {
    error: typing.error,
    text({ name, value = "" }) {
      inView.add(name);
      return typing.shown(name, value, name === focused);
    },
    onInput({ name, label, value }, text) {
      typing.typed(name, text, snapshot.where + label, value ?? null);
      redraw(null);
    },
  };
  const body = preview
    ? createElement(Reader, { snapshot: preview, send: handle, root })
    : sheet(snapshot, typed);
  const isPending = typing.isPending() && snapshot.save_status.startsWith("Saved");
  const onFocusOut = (/** @type {Event} */ event) => closest(event, "[data-field]") && typing.flush();
  return h(
    `div.ps-editor.${NO_MATHJAX}`,
    { ...onRequest(handle), onFocusOut },
    h(
      "div.ps-toolbar",
      {},
      h(
        "p.ps-note",
        { role: "status" },
        isPending ? "Not saved yet" : snapshot.status || snapshot.save_status,
      ),
      drawBlocks(snapshot.toolbar, typed),
    ),
    h(
      "div.ps-stack.ps-alerts",
      {},
      drawBlocks(snapshot.alerts, typed),
      [...typing.unsaved].map(
        ([field, text]) => inView.has(field) || strayText(field, text, typing.error(field)),
      ),
    ),
    body,
  );
}

/**
 * A warning about typed text that is not in the lesson, and whose field is out of sight or gone.
 * @param {string} field
 * @param {import("./typing.js").Unsaved} text
 * @param {string} [error]
 */
function strayText(field, { label, value, orphan }, error) {
  if (!orphan && !error) return null;
  const why = orphan
    ? "which has since been changed or removed. Copy what you need."
    : `and it is not saved. ${error}`;
  return h(
    "div.ps-panel.ps-warning",
    { key: field, role: "alert" },
    h(
      "label.ps-stack",
      {},
      `You typed this for “${label}”, ${why}`,
      h("textarea", { readonly: true, rows: 2, value }),
    ),
    h(
      "div.ps-buttons",
      {},
      !orphan && button("Go to it", { type: "page", page: field }),
      button("Discard", { type: "discard", field }),
    ),
  );
}

/**
 * Enter in a one-line field presses the button that takes its text, and Ctrl+S saves at once.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} root
 * @param {() => void} save
 */
function fieldKey(event, root, save) {
  const field = closest(event, "input, textarea");
  // JupyterLab cancels Enter, undo and redo for any key press that reaches it from inside a cell.
  if (field) event.stopPropagation();
  if (event.key === "Enter" && field?.matches("input[data-field]") && !event.isComposing) {
    find(root, `button[data-request*='"${field.dataset.field}"']`)?.click();
    event.preventDefault();
  }
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  // Left alone, this would offer to save the web page.
  event.preventDefault();
  save();
}

/** Scroll the move list, and not the notebook. @param {HTMLElement} root */
function showCurrentMove(root) {
  const [list, move] = [find(root, ".ps-move-tree"), find(root, ".ps-move-tree [aria-current=step]")];
  if (!list || !move) return;
  const top = move.getBoundingClientRect().top - list.getBoundingClientRect().top;
  if (top < 0 || top + move.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 3;
}

/** @param {Snapshot} snapshot @param {Typed} typed */
function sheet({ page: current, start, moves, board, marks, instruction, panels }, typed) {
  /** @param {string} page @param {import("../../shell/dom.js").Child} label @param {object} [more] */
  const link = (page, label, more) =>
    button(label, { type: "page", page }, { key: page, "aria-current": page === current && "step", ...more });
  /** @param {Move[]} line @returns {import("../../shell/dom.js").Child[]} */
  const tree = (line) =>
    line.flatMap((move) => [
      link(move.page, moveLabel(move), {
        "data-move": move.page,
        "data-asks": move.asks,
        "data-noted": move.noted,
      }),
      ...move.variations.map((one) =>
        h("div.ps-moves", { key: `${one[0].page}/`, role: "group", "aria-label": "Variation" }, tree(one)),
      ),
    ]);
  return h(
    "div.ps-sheet",
    {},
    h(
      "div.ps-moves.ps-move-tree",
      { role: "group", "aria-label": "Moves" },
      link(start, "Start"),
      tree(moves),
      link("end", "End"),
    ),
    h("div.ps-board", {}, h("p.ps-note.ps-help", {}, instruction), grid(board, marks)),
    h("div.ps-stack.ps-form", {}, drawBlocks(panels, typed)),
  );
}
