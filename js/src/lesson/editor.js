// The editor's wiring. The lesson lives in Python; the tool in hand, open folds and unsent text live here.

import { button, closest, h, patch } from "../dom.js";
import { createGrid } from "../grid.js";
import { filePanel, saveStatus, warnings } from "./file_panels.js";
import { page } from "./forms.js";
import { moveList } from "./parts.js";
import { createReader } from "./reader.js";
import { boardFor, instruction, quizOf, toolFor } from "./tools.js";
import { createTyping } from "./typing.js";

/** @typedef {import("../dom.js").Request} Request */
/** @typedef {import("../shell.js").Snapshot & import("./types.js").Editor} Snapshot */

const TOOLS = ["place", "highlight", "variation", "accept", "feedback"];

/**
 * @param {(request: Request) => void} send
 * @param {HTMLElement} root
 * @returns {import("../shell.js").View<Snapshot>}
 */
export function createEditor(send, root) {
  const typing = createTyping(send);
  const reader = createReader(intercept, root);
  const grid = createGrid();
  const [bar, alerts, help] = [h("div.ps-toolbar"), h("div.ps-stack.ps-alerts"), h("p.ps-note.ps-help")];
  const [side, foot] = [h("div.ps-side"), h("div.ps-foot")];
  const board = h("div.ps-board", {}, grid.element, help);
  const sheet = h("div.ps-sheet", {}, foot, h("div.ps-layout", {}, board, side));
  const element = h("div.ps-editor.tex2jax_ignore.mathjax_ignore", {}, bar, alerts);
  /** @type {Snapshot} */
  let state;
  const folds = new Set();
  let chosenTool = "";
  /** The question whose form is open, counted from 1, or 0 for the newest. */
  let opened = 0;
  /** The field that takes the focus once it is drawn. */
  let awaited = "";

  function draw() {
    const { form, preview } = state;
    const tool = toolFor(form, chosenTool);
    const context = {
      form,
      tool,
      question: opened && opened <= form.questions?.length ? opened : form.questions?.length,
      error: typing.error,
      isOpen: (/** @type {string} */ name) => folds.has(name),
    };
    patch(
      bar,
      h("p.ps-note", { role: "status" }, state.status || saveStatus(state, typing.isPending())),
      button(
        "Undo",
        { type: "edit", action: "undo" },
        { key: "undo", "aria-disabled": !state.can_undo, "data-repeat": true },
      ),
      button(
        "Redo",
        { type: "edit", action: "redo" },
        { key: "redo", "aria-disabled": !state.can_redo, "data-repeat": true },
      ),
      button("File", { type: "fold", name: "file" }, { key: "file", "aria-expanded": folds.has("file") }),
      button(
        "Preview",
        { type: "preview", on: !preview },
        { key: "preview", "aria-pressed": Boolean(preview) },
      ),
    );
    patch(alerts, folds.has("file") && filePanel(state, context), warnings(state, typing.unsaved));
    patch(element, bar, alerts, preview ? reader.element : sheet);
    if (preview) reader.draw(preview);
    else {
      const [position, marks] = boardFor(form, tool);
      grid.update(position.board, marks);
      help.textContent = instruction(form, tool);
      patch(side, page(context));
      patch(
        foot,
        moveList(form.moves, form.page, (page) => ({ type: "page", page })),
      );
    }
    fill();
  }

  function fill() {
    for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("[data-field]"))) {
      const name = input.dataset.field ?? "";
      const text = typing.shown(name, state.form.fields[name]?.value ?? "", input.matches(":focus"));
      if (input.value !== text) input.value = text;
      if (name === awaited) input.focus();
    }
    awaited = "";
  }

  /** @param {Request} request */
  function intercept(request) {
    const { type, name } = request;
    if (type === "tool") chosenTool = String(request.tool);
    else if (type === "fold") folds.delete(name) || folds.add(name);
    else if (type === "open") {
      [opened, chosenTool] = [Number(request.question), ""];
      awaited = `${state.form.page}/question/${opened}/prompt`;
    } else if (type === "discard") typing.drop(String(request.field));
    else submit(request);
    draw();
    return true;
  }

  /** @param {Request} request Its `from` names the fields whose text completes it. */
  function submit({ from = {}, ...request }) {
    const sources = /** @type {Record<string, string>} */ (from);
    const { type } = request;
    if (!state.preview && TOOLS.includes(type)) {
      Object.assign(request, { type: "edit", action: type, move: state.form.page });
      if (type === "accept" || type === "feedback") request.question = quizOf(state.form);
    }
    for (const [argument, field] of Object.entries(sources))
      request[argument] = typing.unsaved.get(field)?.value ?? request[argument] ?? "";
    if (request.type === "edit") request.fields = Object.values(sources);
    if (type === "page") [opened, chosenTool] = [0, ""];
    typing.flush();
    send(request);
  }

  /** @param {NonNullable<Snapshot["done"]>} done */
  function succeeded({ action, fields, move, question, square, wrong }) {
    for (const field of fields) typing.drop(field);
    if (action === "ask") folds.delete(`new/${move}/ask`);
    if (action === "start") folds.delete("source");
    if (action === "save_as") folds.delete("file");
    if (["ask", "quiz", "remove"].includes(action)) [opened, chosenTool] = [0, ""];
    if (action === "variation") awaited = `${move}/variation/${square}`;
    if (action === "feedback") awaited = `${move}/question/${question}/feedback/${square ?? wrong}`;
  }

  root.addEventListener("input", (event) => {
    const input = /** @type {HTMLInputElement | null} */ (closest(event, "[data-field]"));
    if (!input) return;
    const { field = "", label = "" } = input.dataset;
    const where = typeof state.form.page === "number" ? `Move ${state.form.page}: ${label}` : label;
    typing.typed(field, input.value, where, state.form.fields[field]?.value ?? null);
    draw();
  });
  root.addEventListener("focusout", (event) => closest(event, "[data-field]") && typing.flush());
  root.addEventListener("keydown", (event) => {
    const name = closest(event, "input")?.dataset.field;
    if (event.key === "Enter" && name && !event.isComposing) {
      const submits = `button[data-request*='"${name}"']`;
      /** @type {HTMLElement | null} */ (root.querySelector(submits))?.click();
      event.preventDefault();
    }
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    // Left alone, this would offer to save the web page.
    event.preventDefault();
    typing.flush();
  });

  return {
    element,
    intercept,
    close: () => typing.flush(),
    draw(snapshot) {
      const isFirst = !state;
      state = snapshot;
      typing.received(state);
      if (isFirst) {
        // A form that was half filled in comes back open.
        for (const field of typing.unsaved.keys())
          folds.add(/^new\/\d+\/ask|(?<=^new\/)source/.exec(field)?.[0]);
      } else if (state.message) root.querySelector(".ps-notice")?.scrollIntoView?.({ block: "nearest" });
      else if (state.done) succeeded(state.done);
      draw();
    },
  };
}
