// A student's own sheet on paper, in the layout of lesson/paper.css. The page shows it only when printed.

import { render } from "preact";
import { setInks } from "../board/cards.js";
import { grid } from "../board/grid.js";
import { prose, shownAnswer } from "../lesson/parts.js";
import { h } from "../shell/dom.js";

/**
 * @param {string} title
 * @param {string} about
 * @param {import("../lesson/types.js").Step[]} steps
 * @param {import("./hand_in.js").Answer[]} answers
 */
export function printSheet(title, about, steps, answers) {
  const paper = document.getElementById("paper");
  if (!paper) return;
  setInks(paper, false);
  const problems = answers.map(({ step, given }) =>
    h(
      "section",
      {},
      h("figure.pokersol", {}, grid(steps[step].board, lit(steps[step].highlight))),
      h(
        "div",
        {},
        h("h3", {}, `Problem ${step + 1}`),
        prose(steps[step].html + choiceList(steps[step])),
        h("p.blank", {}, "Answer: ", shownAnswer(steps[step], given)),
      ),
    ),
  );
  render([h("h1", {}, title), h("p.about", {}, about), h("div.problems", {}, problems)], paper);
}

/** @param {import("../lesson/types.js").Step} step */
const choiceList = ({ choices }) =>
  choices ? `<ul class="choices">${choices.map(([, html]) => `<li>${html}</li>`).join("")}</ul>` : "";

/** @param {string[]} lines */
const lit = (lines = []) => ({ lines: Object.fromEntries(lines.map((line) => [line, { lit: true }])) });
