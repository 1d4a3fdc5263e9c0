// What a click on the editor's board does, and how the board looks meanwhile.

import { addMark, highlights } from "../parts.js";

/** @typedef {import("../types.js").Form} Form */

/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  place: "Click a square to play the card there.",
  highlight: "Click a square, or the end of a line, to turn its highlight on or off.",
  variation: "Click an empty square to add it as a variation.",
  accept: "Click each square that the quiz should accept.",
  feedback: "Click a square to write the feedback that it gets.",
};

/** @param {Form} form The quiz's place among a move's questions, counted from 1, or 0. */
export const quizOf = (form) => (form.questions ?? []).findIndex(({ asks }) => asks === "square") + 1;

/**
 * The tool that was chosen, if this page has it, or else the page's usual one.
 * @param {Form} form
 * @param {string} chosen
 */
export function toolFor(form, chosen) {
  if (typeof form.page !== "number") return "";
  const { card } = form.position;
  const tools = [card && !form.square && "place", "highlight", card && "variation"];
  if (quizOf(form)) tools.push("accept", "feedback");
  return tools.includes(chosen) ? chosen : tools[0] || "highlight";
}

/** @param {Form} form @param {string} tool */
export function instruction(form, tool) {
  if (!tool) return "Choose a move in the list to write about it.";
  const figures = tool !== "highlight" ? ` Figures are points behind the best (${form.basis}).` : "";
  return INSTRUCTIONS[tool] + figures;
}

/**
 * @param {Form} form
 * @param {string} tool
 * @returns {[import("../types.js").Position, import("../../board/grid.js").Marks]}
 */
export function boardFor(form, tool) {
  if (!tool) return [form.position, {}];
  const { squares, lines } = highlights(tool === "highlight" || tool === "place" ? form.highlight : []);
  for (const square of form.variations) addMark(squares, square, { tag: "variation" });
  if (form.square) addMark(squares, form.square, { tag: `played ${form.mark}`.trim() });
  if (tool === "highlight") {
    const { rows, columns, results } = form.after.board;
    for (const line of [...rows.map((row) => `row ${row}`), ...columns.map((name) => `column ${name}`)]) {
      if (!results[line]) lines[line] = { ...lines[line], text: lines[line] ? "clear" : "highlight" };
    }
    return [form.after, { squares, lines, onSquare: tool, onLine: tool, anySquare: true }];
  }
  for (const [square, note] of Object.entries(form.losses)) addMark(squares, square, { note });
  if (tool === "accept" || tool === "feedback") {
    const { right = [], listed } = form.questions[quizOf(form) - 1];
    if (listed || tool === "feedback") for (const square of right) addMark(squares, square, { ring: true });
  }
  return [form.position, { squares, lines, onSquare: tool }];
}
