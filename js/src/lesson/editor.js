// The editor's wiring. The lesson lives in Python; the tool in hand, open folds and unsent text live here.

import { button, closest, h, patch } from "../dom.js";
import { createGrid } from "../grid.js";
import { createDrafts } from "./drafts.js";
import { filePanel, saveStatus, warnings } from "./file_panels.js";
import { page } from "./forms.js";
import { createOutbox } from "./outbox.js";
import { moveList } from "./parts.js";
import { createReader } from "./reader.js";
import { boardFor, instruction, quizOf, toolFor } from "./tools.js";
import { createTyping } from "./typing.js";

/** @typedef {import("../dom.js").Request} Request */
/** @typedef {import("../shell.js").Snapshot & import("./types.js").Desk} Snapshot */

const READER_REQUESTS = ["show", "go", "answer", "reveal", "restart", "variation"];
const TOOLS = ["place", "highlight", "variation", "accept", "feedback"];

/**
 * @param {(request: Request) => void} send
 * @param {HTMLElement} root
 * @returns {import("../shell.js").View<Snapshot>}
 */
export function createEditor(send, root) {
  const outbox = createOutbox(send);
  const reader = createReader(intercept, root);
  const grid = createGrid();
  const [bar, alerts, help] = [h("div.ps-toolbar"), h("div.ps-stack.ps-alerts"), h("p.ps-note.ps-help")];
  const [side, foot] = [h("div.ps-side"), h("div.ps-foot")];
  const board = h("div.ps-board", {}, grid.element, help);
  const sheet = h("div.ps-sheet", {}, foot, h("div.ps-layout", {}, board, side));
  const element = h("div.ps-editor.tex2jax_ignore.mathjax_ignore", {}, bar, alerts);
  /** @type {Snapshot} */
  let desk;
  /** @type {ReturnType<typeof createDrafts>} */
  let drafts;
  /** @type {ReturnType<typeof createTyping>} */
  let typing;
  const folds = new Set();
  let chosenTool = "";
  let refusal = "";
  /** The question whose form is open, counted from 1, or 0 for the newest. */
  let opened = 0;
  /** The field that takes the focus once it is drawn. */
  let awaited = "";

  function draw() {
    const { form, preview, can } = desk;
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
      h("p.ps-note", { role: "status" }, desk.news || saveStatus(desk, typing.isPending())),
      button("Undo", { type: "undo" }, { key: "undo", "aria-disabled": !can.undo, "data-repeat": true }),
      button("Redo", { type: "redo" }, { key: "redo", "aria-disabled": !can.redo, "data-repeat": true }),
      button("File", { type: "fold", name: "file" }, { key: "file", "aria-expanded": folds.has("file") }),
      button(
        "Preview",
        { type: "preview", on: !preview },
        { key: "preview", "aria-pressed": Boolean(preview) },
      ),
    );
    patch(
      alerts,
      folds.has("file") && filePanel(desk, context),
      refusal && h("div.ps-panel.ps-warning", { key: "refusal", role: "alert" }, refusal),
      warnings(desk, drafts.all()),
    );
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
      const text = typing.shown(name, desk.form.fields[name]?.value ?? "", input.matches(":focus"));
      if (input.value !== text) input.value = text;
      if (name === awaited) input.focus();
    }
    awaited = "";
  }

  /** @param {Request} request */
  function intercept(request) {
    const { type, name } = request;
    refusal = "";
    if (type === "tool") chosenTool = String(request.tool);
    else if (type === "fold") folds.delete(name) || folds.add(name);
    else if (type === "open") {
      [opened, chosenTool] = [Number(request.question), ""];
      awaited = `${desk.form.page}/question/${opened}/prompt`;
    } else if (type === "discard") drafts.drop(String(request.field));
    else submit(request);
    draw();
    return true;
  }

  /** @param {Request} request Its `from` names the fields whose text completes it. */
  function submit({ type, from = {}, ...given }) {
    const sources = Object.entries(/** @type {Record<string, string>} */ (from));
    /** @type {Record<string, unknown>} */
    let edit = { action: type, ...given };
    if (desk.preview && READER_REQUESTS.includes(type))
      edit = { action: "read", request: { type, ...given } };
    else if (TOOLS.includes(type)) edit.move = desk.form.page;
    if (type === "accept" || type === "feedback") edit.question ??= quizOf(desk.form);
    for (const [argument, field] of sources)
      edit[argument] = drafts.get(field)?.value ?? edit[argument] ?? "";
    typing.flush();
    outbox.add({
      write: () => edit,
      done({ error }) {
        refusal = error ?? "";
        if (error) alerts.scrollIntoView?.({ block: "nearest" });
        else succeeded(edit, sources);
      },
    });
  }

  /** @param {Record<string, unknown>} edit @param {[string, string][]} sources */
  function succeeded({ action, move, question, square, wrong }, sources) {
    if (action !== "export") for (const [, field] of sources) drafts.drop(field);
    if (action === "ask") folds.delete(`new/${move}/ask`);
    if (action === "start") folds.delete("source");
    if (action === "save_as") folds.delete("file");
    if (["page", "ask", "quiz", "remove"].includes(String(action))) [opened, chosenTool] = [0, ""];
    if (["remove", "accept", "place"].includes(String(action))) typing.abandon(`${move}/`);
    if (action === "variation") awaited = `${move}/variation/${square}`;
    if (action === "feedback") awaited = `${move}/question/${question}/feedback/${square ?? wrong}`;
  }

  root.addEventListener("input", (event) => {
    const input = /** @type {HTMLInputElement | null} */ (closest(event, "[data-field]"));
    if (!input) return;
    const { field = "", label = "" } = input.dataset;
    const where = typeof desk.form.page === "number" ? `Move ${desk.form.page}: ${label}` : label;
    typing.typed(field, input.value, where, desk.form.fields[field]?.value ?? null);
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
      const isFirst = !desk;
      desk = snapshot;
      if (isFirst) {
        drafts = createDrafts(desk.shelf);
        typing = createTyping(drafts, outbox);
        // A form that was half filled in comes back open.
        for (const [field] of drafts.all()) folds.add(/^new\/\d+\/ask|(?<=^new\/)source/.exec(field)?.[0]);
        typing.flush();
      } else {
        drafts.moveTo(desk.shelf);
        outbox.received(desk.receipt);
      }
      draw();
    },
  };
}
