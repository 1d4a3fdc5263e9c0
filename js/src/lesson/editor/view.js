// The editor's wiring. The lesson lives in Python; the tool in hand, open folds and unsent text live here.

import { createElement } from "preact";
import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { grid } from "../../board/grid.js";
import { button, closest, find, h, onRequest } from "../../shell/dom.js";
import { useKeptFocus, useKeys } from "../../shell/hooks.js";
import { moveList } from "../parts.js";
import { Reader } from "../reader.js";
import { filePanel, saveStatus, warnings } from "./file_panels.js";
import { page } from "./forms.js";
import { boardFor, instruction, quizOf, toolFor } from "./tools.js";
import { createTyping } from "./typing.js";

/** @typedef {import("../../shell/dom.js").Request} Request */
/** @typedef {import("../../shell/shell.js").Snapshot & import("../types.js").Editor} Snapshot */

const TOOLS = ["place", "highlight", "variation", "accept", "feedback"];

/** @param {import("../../shell/shell.js").Props<Snapshot>} props */
export function Editor({ snapshot, send, root }) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const own = useMemo(
    () => ({
      typing: createTyping(send),
      folds: new Set(),
      tool: "",
      /** The question whose form is open, counted from 1, or 0 for the newest. */
      opened: 0,
      /** The field that takes the focus once it is drawn. */
      awaited: "",
      /** The number of the snapshot last taken in. */
      seen: 0,
    }),
    [send],
  );
  const { typing, folds } = own;
  const { form, preview } = snapshot;

  function takeIn() {
    typing.received(snapshot);
    if (!own.seen) {
      // A form that was half filled in comes back open.
      for (const field of typing.unsaved.keys())
        folds.add(/^new\/\d+\/ask|(?<=^new\/)source/.exec(field)?.[0]);
    } else if (snapshot.message) root.querySelector(".ps-notice")?.scrollIntoView?.({ block: "nearest" });
    else if (snapshot.done) succeeded(snapshot.done);
    own.seen = snapshot.number;
  }

  /** @param {Request} request */
  function handle(request) {
    const { type, name } = request;
    if (type === "tool") own.tool = String(request.tool);
    else if (type === "fold") folds.delete(name) || folds.add(name);
    else if (type === "open") {
      const awaited = `${form.page}/question/${request.question}/prompt`;
      Object.assign(own, { opened: request.question, tool: "", awaited });
    } else if (type === "discard") typing.drop(String(request.field));
    else submit(request);
    redraw(null);
  }

  /** @param {Request} request Its `from` names the fields whose text completes it. */
  function submit({ from = {}, ...request }) {
    const sources = /** @type {Record<string, string>} */ (from);
    const { type } = request;
    if (!snapshot.preview && TOOLS.includes(type)) {
      Object.assign(request, { type: "edit", action: type, move: snapshot.form.page });
      if (type === "accept" || type === "feedback") request.question = quizOf(snapshot.form);
    }
    for (const [argument, field] of Object.entries(sources))
      request[argument] = typing.unsaved.get(field)?.value ?? request[argument] ?? "";
    if (request.type === "edit") request.fields = Object.values(sources);
    if (type === "page") Object.assign(own, { opened: 0, tool: "" });
    typing.flush();
    send(request);
  }

  /** @param {NonNullable<Snapshot["done"]>} done */
  function succeeded({ action, fields, move, question, square, wrong }) {
    for (const field of fields) typing.drop(field);
    if (action === "ask") folds.delete(`new/${move}/ask`);
    if (action === "start") folds.delete("source");
    if (action === "save_as") folds.delete("file");
    if (["ask", "quiz", "remove"].includes(action)) Object.assign(own, { opened: 0, tool: "" });
    if (action === "variation") own.awaited = `${move}/variation/${square}`;
    if (action === "feedback") own.awaited = `${move}/question/${question}/feedback/${square ?? wrong}`;
  }

  /** @param {Event} event */
  function onInput(event) {
    const input = /** @type {HTMLInputElement | null} */ (closest(event, "[data-field]"));
    if (!input) return;
    const { field = "", label = "" } = input.dataset;
    const where = typeof form.page === "number" ? `Move ${form.page}: ${label}` : label;
    typing.typed(field, input.value, where, form.fields[field]?.value ?? null);
    redraw(null);
  }

  /** @param {Event} event */
  function onFocusOut(event) {
    if (closest(event, "[data-field]")) typing.flush();
  }

  if (own.seen !== snapshot.number) takeIn();
  useKeys(root, (event) => fieldKey(event, root, typing.flush));
  useKeptFocus(root);
  useLayoutEffect(() => typing.flush, [typing]);
  useLayoutEffect(() => {
    if (own.awaited) find(root, `[data-field="${CSS.escape(own.awaited)}"]`)?.focus();
    own.awaited = "";
  });

  const focused = find(root, "[data-field]:focus")?.dataset.field;
  /** @type {import("./forms.js").Context} */
  const context = {
    form,
    tool: toolFor(form, own.tool),
    question: own.opened && own.opened <= form.questions?.length ? own.opened : form.questions?.length,
    text: (name) => typing.shown(name, form.fields[name]?.value ?? "", name === focused),
    error: typing.error,
    isOpen: (name) => folds.has(name),
  };
  return h(
    "div.ps-editor.tex2jax_ignore.mathjax_ignore",
    { ...onRequest(handle), onInput, onFocusOut },
    toolbar(snapshot, typing.isPending(), folds.has("file")),
    h(
      "div.ps-stack.ps-alerts",
      {},
      folds.has("file") && filePanel(snapshot, context),
      warnings(snapshot, typing.unsaved),
    ),
    preview ? createElement(Reader, { snapshot: preview, send: handle, root }) : sheet(context),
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

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isPending Whether some typed text is not yet in the file.
 * @param {boolean} showsFile
 */
function toolbar(snapshot, isPending, showsFile) {
  /** @param {string} label @param {string} action @param {boolean} can */
  const step = (label, action, can) =>
    button(label, { type: "edit", action }, { key: action, "aria-disabled": !can, "data-repeat": true });
  const on = Boolean(snapshot.preview);
  return h(
    "div.ps-toolbar",
    {},
    h("p.ps-note", { role: "status" }, snapshot.status || saveStatus(snapshot, isPending)),
    step("Undo", "undo", snapshot.can_undo),
    step("Redo", "redo", snapshot.can_redo),
    button("File", { type: "fold", name: "file" }, { key: "file", "aria-expanded": showsFile }),
    button("Preview", { type: "preview", on: !on }, { key: "preview", "aria-pressed": on }),
  );
}

/** @param {import("./forms.js").Context} context */
function sheet(context) {
  const { form, tool } = context;
  const [{ board }, marks] = boardFor(form, tool);
  return h(
    "div.ps-sheet",
    {},
    h(
      "div.ps-foot",
      {},
      moveList(form.moves, form.page, (page) => ({ type: "page", page })),
    ),
    h(
      "div.ps-layout",
      {},
      h("div.ps-board", {}, grid(board, marks), h("p.ps-note.ps-help", {}, instruction(form, tool))),
      h("div.ps-side", {}, page(context)),
    ),
  );
}
