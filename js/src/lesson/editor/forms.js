// The editor's pages: the introduction and the game, a move, and the conclusion.

import { chip } from "../../board/cards.js";
import { button, h } from "../../shell/dom.js";
import { prose } from "../parts.js";

/** @typedef {import("../types.js").Form} Form */
/** @typedef {import("../../shell/dom.js").Child} Child */
/**
 * @typedef {object} Context
 * @property {Form} form
 * @property {string} tool What a click on the board does.
 * @property {number} question The one that is open, counted from 1.
 * @property {(name: string) => boolean} isOpen Whether a fold is.
 * @property {(field: string) => string} text What a field holds.
 * @property {(field: string) => string | undefined} error
 */

const TABLES = ["american", "english", "british"];

/**
 * A labelled field.
 * @param {Context} context
 * @param {string} name A field of the lesson, or one starting "new/" that a button submits.
 * @param {string} label
 * @param {{rows?: number, placeholder?: string}} [options] With no rows, it is one line.
 */
export function field({ form, text, error }, name, label, { rows, placeholder } = {}) {
  const { value = "", html = "" } = form.fields[name] ?? {};
  const refusal = error(name);
  const attributes = {
    value: text(name),
    "data-field": name,
    "data-label": label,
    placeholder,
    "aria-invalid": Boolean(refusal),
  };
  return h(
    "div.ps-entry",
    { key: name },
    h(
      "label",
      {},
      h("span", {}, label),
      rows ? h("textarea", { ...attributes, rows }) : h("input", { ...attributes, type: "text" }),
    ),
    refusal && h("p.ps-error", { role: "alert" }, refusal),
    // Text with no markup in it would only be said twice.
    html && /[$*_`#[|>\\~]|^\s*(-|\d+\.) /m.test(value) && h("div.ps-as-read", {}, prose(html)),
  );
}

/** @param {Context} context */
export function page(context) {
  const { page } = context.form;
  if (page === "introduction") return opening(context);
  if (page !== "end") return move(context, page);
  return panel(
    "end",
    field(context, "conclusion", "Conclusion", { rows: 6 }),
    h("p.ps-note", {}, "The reader sees this last, above the tally."),
  );
}

/** @param {string} key @param {...Child} children */
export const panel = (key, ...children) => h("div.ps-panel", { key }, ...children);

/** @param {...Child} children */
export const buttons = (...children) => h("div.ps-buttons", {}, ...children);

/** @param {Context} context @param {string} label @param {string} name */
const fold = ({ isOpen }, label, name) =>
  button(label, { type: "fold", name }, { key: name, "aria-expanded": isOpen(name) });

/** @param {Context} context @param {string} label @param {string} tool */
const toolButton = (context, label, tool) =>
  button(label, { type: "tool", tool }, { key: tool, "aria-pressed": context.tool === tool });

/** @param {string} title @param {string} what @param {import("../../shell/dom.js").Request} request */
const removable = (title, what, request) =>
  h(
    "div.ps-beside",
    {},
    h("p.ps-title", {}, title),
    button("Remove", request, { "aria-label": `Remove ${what}` }),
  );

/** @param {Context} context */
function opening(context) {
  const { scoring, has_moves } = context.form;
  const tables = TABLES.includes(scoring) ? TABLES : [...TABLES, scoring];
  const options = tables.map((name) =>
    h("option", { value: name }, TABLES.includes(name) ? name[0].toUpperCase() + name.slice(1) : "Custom"),
  );
  return [
    panel(
      "opening",
      field(context, "title", "Title"),
      field(context, "introduction", "Introduction", { rows: 5, placeholder: "Markdown, with $\\LaTeX$" }),
    ),
    panel(
      "game",
      h("p.ps-title", {}, "The game"),
      h(
        "label.ps-beside",
        {},
        "Point table",
        h(
          "select",
          { value: scoring, "data-request": JSON.stringify({ type: "edit", action: "scoring" }) },
          options,
        ),
      ),
      buttons(
        has_moves && button("Draft notes from a review", { type: "edit", action: "draft" }, { key: "draft" }),
        fold(context, "Use another game", "source"),
      ),
      context.isOpen("source") && [
        field(context, "new/source", "A board, a saved game or a result code", {
          rows: 5,
          placeholder: "Ah Kh -- -- --\n-- 7d -- -- --\n…",
        }),
        buttons(
          button(
            "Use this",
            { type: "edit", action: "start", from: { text: "new/source" } },
            { "data-primary": true },
          ),
          button("Empty fixed grid", { type: "edit", action: "start", text: "fixed" }),
          button("Empty floating grid", { type: "edit", action: "start", text: "floating" }),
        ),
      ],
    ),
  ];
}

/** @param {Context} context @param {number} move */
function move(context, move) {
  const { form } = context;
  const { card } = form.position;
  const marks = Object.entries(form.marks).map(([mark, meaning]) =>
    button(
      mark,
      { type: "edit", action: "mark", move, mark: mark === form.mark ? "" : mark },
      { key: mark, title: meaning, "aria-label": `${mark} ${meaning}`, "aria-pressed": mark === form.mark },
    ),
  );
  const hasQuiz = form.questions.some(({ asks }) => asks === "square");
  const asking = `new/${move}/ask`;
  return [
    panel(
      `move ${move}`,
      h(
        "div.ps-beside",
        {},
        h("p.ps-title", {}, `Move ${move}`, card && [": ", chip(card), form.square && ` on ${form.square}`]),
        form.is_last_played && button("Take back", { type: "edit", action: "take_back" }),
      ),
      !form.square && field(context, `${move}/card`, "Card in hand", { placeholder: "7d" }),
      h("div.ps-buttons.ps-marks", { role: "group", "aria-label": "Mark" }, marks),
      field(context, `${move}/comment`, "Comment", { rows: 4, placeholder: "Markdown, with $\\LaTeX$" }),
      buttons(
        card && !form.square && toolButton(context, "Play the card", "place"),
        toolButton(context, "Highlight", "highlight"),
        card && toolButton(context, "Add variation", "variation"),
        card && !hasQuiz && button("Add quiz", { type: "edit", action: "quiz", move }, { key: "quiz" }),
        fold(context, "Add number question", asking),
      ),
      context.isOpen(asking) && [
        field(context, `${asking}/prompt`, "New question", { rows: 2 }),
        field(context, `${asking}/answer`, "Its answer", { placeholder: "7/46" }),
        buttons(
          button(
            "Add question",
            {
              type: "edit",
              action: "ask",
              move,
              from: { prompt: `${asking}/prompt`, answer: `${asking}/answer` },
            },
            { "data-primary": true },
          ),
        ),
      ],
    ),
    form.questions.map((asked, at) => question(context, move, at + 1, asked)),
    form.variations.map((square) =>
      panel(
        `variation ${move} ${square}`,
        removable(`Variation ${square}`, `variation ${square}`, {
          type: "edit",
          action: "remove",
          move,
          variation: square,
        }),
        field(context, `${move}/variation/${square}`, `Comment on ${square}`, { rows: 2 }),
      ),
    ),
  ];
}

/**
 * @param {Context} context
 * @param {number} move
 * @param {number} question Counted from 1.
 * @param {import("../types.js").FormQuestion} asked
 */
function question(context, move, question, { asks, feedback, right = [], listed }) {
  const name = `${move}/question/${question}`;
  const isQuiz = asks === "square";
  const title = isQuiz ? "Quiz" : `Number question ${question}`;
  const newWrong = `new/${name}/wrong`;
  if (question !== context.question) {
    return panel(
      `closed ${name}`,
      h(
        "div.ps-beside",
        {},
        h("p.ps-summary", {}, h("b", {}, title), " ", context.form.fields[`${name}/prompt`].value),
        button("Edit", { type: "open", question }, { "aria-label": `Edit ${title.toLowerCase()}` }),
      ),
    );
  }
  return h(
    "div.ps-panel",
    { key: name + asks, role: "group", "aria-label": title },
    removable(title, title.toLowerCase(), { type: "edit", action: "remove", move, question }),
    field(context, `${name}/prompt`, "Question", {
      rows: 2,
      placeholder: isQuiz ? "Where does the card go?" : "",
    }),
    isQuiz
      ? [
          !listed &&
            field(context, `${name}/within`, "Points behind the best that still count", { placeholder: "0" }),
          h("p.ps-note", {}, `Right, by ${listed ? "your" : "the engine's"} choice: ${right.join(", ")}.`),
          buttons(
            toolButton(context, "Choose right squares", "accept"),
            listed &&
              button("Let the engine choose", {
                type: "edit",
                action: "accept",
                move,
                question,
                square: null,
              }),
            toolButton(context, "Add feedback", "feedback"),
          ),
        ]
      : [
          h(
            "div.ps-beside",
            {},
            field(context, `${name}/answer`, "Answer"),
            field(context, `${name}/tolerance`, "Tolerance", { placeholder: "two figures" }),
          ),
          h(
            "div.ps-beside",
            { key: "wrong" },
            field(context, newWrong, "A likely wrong answer"),
            button("Add feedback", {
              type: "edit",
              action: "feedback",
              move,
              question,
              from: { wrong: newWrong },
            }),
          ),
        ],
    feedback.map((wrong) =>
      h(
        "div.ps-beside",
        { key: `feedback ${wrong}` },
        field(context, `${name}/feedback/${wrong}`, `Feedback for ${wrong}`, { rows: 2 }),
        button(
          "×",
          { type: "edit", action: "remove_feedback", move, question, wrong },
          { "aria-label": `Remove feedback for ${wrong}` },
        ),
      ),
    ),
    field(context, `${name}/explanation`, "Explanation, shown with the answer", {
      rows: 2,
      placeholder: isQuiz ? "Left empty, the engine explains." : undefined,
    }),
  );
}
