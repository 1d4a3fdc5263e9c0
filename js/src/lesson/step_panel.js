// The words beside the board: a comment and its variations, a question, or the tally.

import { chip } from "../board/cards.js";
import { button, h } from "../shell/dom.js";
import { MAX_LENGTH, workedOut } from "./numbers.js";
import { moveLabel, prose, shownAnswer } from "./parts.js";

/** @typedef {import("./types.js").Reading} Reading */

const OUTCOMES = {
  first_try: "Right first time",
  later_try: "Right in the end",
  revealed: "Revealed",
  skipped: "Skipped",
};

/** @param {Reading} reading */
export const isOpen = ({ step, solution }) => step.kind === "question" && !solution;

/**
 * @param {Reading} reading
 * @param {import("./reader.js").Frame} frame
 */
export function stepPanel(reading, frame) {
  const { at, step } = reading;
  const draw = { introduction, chapter, question, move, end }[step.kind];
  const words = step.kind === "end" && frame.ending ? frame.ending : draw(reading, frame);
  return h("div.ps-stack", { key: `${at} ${step.asks && step.html}`, "data-step": step.kind }, words);
}

/**
 * The chapters, each with how many of its questions are done.
 * @param {Reading} reading
 */
export function contents({ chapters, step }) {
  if (chapters.length < 2) return null;
  const isInside = step.kind !== "introduction" && step.kind !== "end";
  const items = chapters.map(({ title, asked, done }, index) => {
    const label = [
      h("small", {}, index + 1),
      h("span", {}, title),
      asked > 0 && h("small", {}, `${done}/${asked}`, h("span.ps-spoken", {}, " answered")),
    ];
    const state = { "data-chapter": index + 1, "aria-current": isInside && index === step.chapter && "true" };
    return button(label, { type: "go", chapter: index + 1 }, state);
  });
  return h("div.ps-contents", { role: "group", "aria-label": "Contents" }, items);
}

/** @param {import("./types.js").Position} position */
export function ownGamePanel({ card, score }) {
  const words = card
    ? "The cards from here are freshly shuffled. Choose a square for the card in hand."
    : `You finished with ${score} ${score === 1 ? "point" : "points"}.`;
  return h("div.ps-stack", { key: "own" }, heading("Your own game"), h("p", {}, words));
}

/** @param {...import("../shell/dom.js").Child} children */
const heading = (...children) => h("p.ps-title", {}, ...children);

/** @param {Reading} reading */
function introduction(reading) {
  const note = "Press Next, or use the left and right arrow keys.";
  return [prose(reading.step.html), contents(reading), h("p.ps-note", {}, note)];
}

/** @param {Reading} reading */
function chapter({ step, chapters }) {
  return [heading(chapters[step.chapter].title), prose(step.html)];
}

/** @param {Reading} reading */
function move({ step, at }) {
  const { placed, square, path, variations = [] } = step;
  return [
    heading(
      `${path ? "Variation, move" : "Move"} ${step.move}`,
      placed && [": ", chip(placed), square ? ` on ${square} ` : " in hand "],
      step.mark &&
        h(
          "span.ps-mark",
          { "data-tone": step.mark[0] === "!" ? "good" : "bad" },
          `${step.mark} ${step.meaning}`,
        ),
    ),
    prose(step.html),
    path && [
      h("p.ps-note", {}, step.value),
      variationMoves(path, at),
      h(
        "div.ps-buttons",
        {},
        button("Leave the variation", { type: "leave" }, { key: "leave", "aria-keyshortcuts": "ArrowUp" }),
      ),
    ],
    variations.map(({ name, moves, value, html }) =>
      h(
        "div.ps-stack.ps-variation",
        { key: name },
        h(
          "div.ps-beside",
          {},
          button(`Show ${name}`, { type: "show", step: moves[0].steps[0] }),
          h("p.ps-note", {}, value),
        ),
        prose(html),
        moves.length > 1 && variationMoves(moves, at),
      ),
    ),
    variations.length > 0 &&
      h("p.ps-note.ps-keys", {}, "The down arrow steps into a variation, and up steps out."),
  ];
}

/** @param {import("./types.js").Move[]} moves @param {number} at */
function variationMoves(moves, at) {
  const items = moves.map((move) => {
    const [step] = move.steps;
    return button(moveLabel(move), { type: "show", step }, { "aria-current": step === at && "step" });
  });
  return h("div.ps-moves", { role: "group", "aria-label": "The variation's moves" }, items);
}

/** @param {Reading} reading @param {import("./reader.js").Frame} frame */
function question(reading, frame) {
  const { step, attempt, solution, checks } = reading;
  const entry = {
    type: "text",
    "aria-label": "Your answer",
    placeholder: frame.commits ? "A number" : "A number, or working",
    maxlength: MAX_LENGTH,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    defaultValue: attempt.given,
  };
  const value = step.asks === "number" && attempt.verdict !== "right" && workedOut(attempt.given);
  return [
    heading(frame.heading ?? `Move ${step.move}: your turn`),
    prose(step.html),
    attempt.hint && !solution && h("div.ps-author-hint", {}, prose(attempt.hint)),
    isOpen(reading) && choices(reading),
    isOpen(reading) &&
      h(
        "div.ps-beside.ps-answer",
        {},
        step.asks === "square" && h("p.ps-note", {}, "Choose a square on the board."),
        step.asks === "number" && [
          h("input", entry),
          button(
            frame.commits ? "Commit" : checks ? "Check" : "Keep",
            { type: "check" },
            { "data-primary": true },
          ),
        ],
        step.has_hint && !attempt.hint && button("Hint", { type: "hint" }, { key: "hint" }),
        checks && !frame.commits && button("Reveal", { type: "reveal" }, { key: "reveal" }),
      ),
    !checks &&
      !attempt.verdict &&
      h(
        "p.ps-note",
        {},
        `${frame.heading ? "" : "This copy has no answers. "}What you enter is kept in this browser.`,
      ),
    attempt.verdict &&
      h(
        "div.ps-stack.ps-verdict",
        { "data-verdict": attempt.verdict },
        h("p", {}, h("b", {}, verdict(reading))),
        value && h("p.ps-note", {}, `What you typed comes to ${value}.`),
        prose(attempt.html),
        solution && prose(solution.html),
        solution?.losses &&
          h("p.ps-note", {}, `Each square shows its points behind the best (${solution.basis}).`),
      ),
  ];
}

/** @param {Reading} reading */
function choices({ step, attempt, checks }) {
  const items = step.choices?.map(([text]) => {
    const state = checks
      ? { "aria-disabled": attempt.wrong.includes(text) }
      : { "aria-pressed": text === attempt.given };
    return button(shownAnswer(step, text), { type: "answer", text }, { key: text, ...state });
  });
  return items && h("div.ps-choices", { role: "group", "aria-label": "Choices" }, items);
}

/** @param {Reading} reading */
function verdict({ step, attempt: { verdict, given }, solution }) {
  const [yours, right] = [shownAnswer(step, given), shownAnswer(step, solution?.answer)];
  // Only a prediction is closed by a miss.
  const missed = solution && ["You said ", yours, ". The answer is ", right, "."];
  return {
    "": "",
    right: ["Right: ", right, "."],
    revealed: ["The answer is ", right, "."],
    noted: ["Your answer: ", yours],
    wrong: missed ?? (step.choices ? ["Not “", yours, "”. Try again."] : `Not ${given}. Try again.`),
    rough: missed ?? `${given} is near. Give more figures.`,
    percent: `Do you mean ${given}%? A chance is at most 1.`,
    unreadable: `${given ? `Cannot read “${given}”. ` : ""}Type a number, such as 7, 3/8, 0.375 or 37.5%, or working, such as C(8,2)/703.`,
  }[verdict];
}

/** @param {Reading} reading */
function end({ step, tally, checks, chapters }) {
  const total = Object.values(tally).reduce((sum, count) => sum + count, 0);
  const right = tally.first_try + tally.later_try;
  return [
    heading(step.board.legal.length || chapters.length > 1 ? "The end" : `Final score: ${step.score}`),
    prose(step.html),
    checks &&
      total > 0 && [
        h("p", {}, h("b", {}, `You got ${right} of ${total} right.`)),
        h(
          "div.ps-tally",
          {},
          Object.entries(OUTCOMES).map(([name, label]) =>
            h("div", { "data-outcome": name }, h("b", {}, tally[name]), label),
          ),
        ),
      ],
    h("div.ps-buttons", {}, button("Start again", { type: "restart" })),
  ];
}
