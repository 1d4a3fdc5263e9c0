// The words beside the board: a comment and its variations, a question, or the tally.

import { chip } from "../board/cards.js";
import { button, h } from "../shell/dom.js";
import { markBadge, prose } from "./parts.js";

/** @typedef {import("./types.js").Reading} Reading */

const OUTCOMES = {
  first_try: "Right first time",
  later_try: "Right in the end",
  revealed: "Revealed",
  skipped: "Skipped",
};

/** @param {Reading} reading */
export const isOpen = ({ step, solution, checks }) => step.kind === "question" && checks && !solution;

/** @param {Reading} reading */
export function stepPanel(reading) {
  const draw = { introduction, question, move, end }[reading.step.kind];
  return h("div.ps-stack", { key: reading.at, "data-step": reading.step.kind }, draw(reading));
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
function introduction({ step }) {
  return [prose(step.html), h("p.ps-note", {}, "Press Next, or use the left and right arrow keys.")];
}

/** @param {Reading} reading */
function move({ step, variation }) {
  const { placed, square, variations = [] } = step;
  return [
    heading(
      `Move ${step.move}`,
      placed && [": ", chip(placed), square ? ` on ${square} ` : " in hand "],
      markBadge(step.mark, step.meaning),
    ),
    prose(step.html),
    variations.map((other) => {
      const shown = other.square === variation;
      const against = `, against ${step.value} for ${step.versus}`;
      return h(
        "div.ps-stack.ps-variation",
        { key: other.square },
        h(
          "div.ps-beside",
          {},
          button(
            `Show ${other.square}`,
            { type: "variation", square: shown ? null : other.square },
            { "aria-pressed": shown },
          ),
          h("p.ps-note", {}, `${other.square} expects ${other.value} points${against} (${step.basis}).`),
        ),
        prose(other.html),
      );
    }),
  ];
}

/** @param {Reading} reading */
function question(reading) {
  const { step, attempt, solution } = reading;
  const reveal = button("Reveal", { type: "reveal" }, { key: "reveal" });
  const entry = { type: "text", "aria-label": "Your answer", autocomplete: "off", spellcheck: false };
  return [
    heading(`Move ${step.move}: your turn`),
    prose(step.html),
    !reading.checks && h("p.ps-note", {}, "This copy has no answers. Note yours down, then go on."),
    isOpen(reading) &&
      (step.asks === "square"
        ? h("div.ps-beside", {}, h("p.ps-note", {}, "Choose a square on the board."), reveal)
        : h(
            "div.ps-beside",
            {},
            h("input", { ...entry, placeholder: "3/8, 0.375 or 37.5%", maxlength: 60 }),
            button("Check", { type: "check" }, { "data-primary": true }),
            reveal,
          )),
    attempt.verdict &&
      h(
        "div.ps-stack.ps-verdict",
        { "data-verdict": attempt.verdict },
        h("p", {}, h("b", {}, verdict(reading))),
        prose(attempt.html),
        solution && prose(solution.html),
        solution?.losses &&
          h("p.ps-note", {}, `Each square shows its points behind the best (${solution.basis}).`),
      ),
  ];
}

/** @param {Reading} reading */
function verdict({ attempt: { verdict, given }, solution }) {
  return {
    "": "",
    right: `Right: ${solution?.answer}.`,
    revealed: `The answer is ${solution?.answer}.`,
    wrong: `Not ${given}. Try again.`,
    rough: `${given} is near. Give more figures.`,
    percent: `Do you mean ${given}%? A chance is at most 1.`,
    unreadable: `${given ? `Cannot read “${given}”. ` : ""}Type a fraction, a decimal or a percentage.`,
  }[verdict];
}

/** @param {Reading} reading */
function end({ step, tally, checks }) {
  const total = Object.values(tally).reduce((sum, count) => sum + count, 0);
  const right = tally.first_try + tally.later_try;
  return [
    heading(step.board.legal.length ? "The end" : `Final score: ${step.score}`),
    prose(step.html),
    checks &&
      total > 0 && [
        h("p", {}, h("b", {}, `You got ${right} of ${total} right.`)),
        h(
          "dl.ps-tally",
          {},
          Object.entries(OUTCOMES).map(([name, label]) =>
            h("div", { "data-outcome": name }, h("dt", {}, label), h("dd", {}, tally[name])),
          ),
        ),
      ],
    h("div.ps-buttons", {}, button("Start again", { type: "restart" })),
  ];
}
