// The homework's last screen: a look over the answers, and the code that holds them.

import { useLayoutEffect, useState } from "preact/hooks";
import { workedOut } from "../lesson/numbers.js";
import { shownAnswer } from "../lesson/parts.js";
import { copyBox } from "../shell/copy.js";
import { button, find, h } from "../shell/dom.js";

/** @typedef {{step: number, given: string, verdict: string}} Answer */

/** @param {Answer} answer */
export const standing = ({ given, verdict }) =>
  !given ? "not answered" : verdict === "unreadable" ? "not a number" : "answered";

/** @param {{answers: Answer[], steps: import("../lesson/types.js").Step[], code: string, root: HTMLElement}} props */
export function HandIn({ answers, steps, code, root }) {
  const unfinished = answers.filter((answer) => standing(answer) !== "answered").length;
  const [isShown, setShown] = useState(!unfinished);
  useLayoutEffect(() => find(root, isShown ? '[data-key="copy"]' : "h2")?.focus(), [isShown]);

  const warning = `${unfinished} of your ${answers.length} answers ${unfinished === 1 ? "is" : "are"} missing or cannot be read, and would score nothing.`;
  return h(
    "div.ps-panel.ps-alone",
    {},
    h("h2.ps-title", { tabindex: -1 }, "Your answers"),
    h(
      "ol.ps-answers",
      {},
      answers.map((answer) => answerRow(answer, steps[answer.step])),
    ),
    unfinished > 0 && h("p.ps-fault", { role: "alert" }, warning),
    isShown
      ? [
          h("h2.ps-title", {}, "Now hand in your code"),
          h(
            "p",
            {},
            "Your teacher gets nothing until you paste this code into the class's form or chat. ",
            "It says who you are, and holds your answers. Only the first code that you hand in counts.",
          ),
          copyBox({ label: "Homework code", text: code, primary: true }),
        ]
      : h(
          "div.ps-buttons",
          {},
          h("button.ps-button", { type: "button", onClick: () => setShown(true) }, "Show my code anyway"),
        ),
  );
}

/** @param {Answer} answer @param {import("../lesson/types.js").Step} asked */
function answerRow(answer, asked) {
  const { step, given } = answer;
  const state = standing(answer);
  const value = asked.asks === "number" && workedOut(given);
  const words = {
    answered: [shownAnswer(asked, given), value && h("small.ps-note", {}, value)],
    "not a number": `“${given}” is not a number`,
    "not answered": "Not answered",
  };
  return h(
    "li",
    {},
    button(`Problem ${step + 1}`, { type: "show", step }),
    h(state === "answered" ? "span" : "span.ps-fault", {}, words[state]),
  );
}
