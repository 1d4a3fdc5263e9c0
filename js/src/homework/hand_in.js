// The homework's last screen: a look over the answers, and the code that holds them.

import { useLayoutEffect, useState } from "preact/hooks";
import { button, find, h } from "../shell/dom.js";

/** @typedef {{step: number, given: string, verdict: string}} Answer */

/** @param {Answer} answer */
export const standing = ({ given, verdict }) =>
  !given ? "not answered" : verdict === "unreadable" ? "not a number" : "answered";

/** @param {{answers: Answer[], code: string, root: HTMLElement}} props */
export function HandIn({ answers, code, root }) {
  const unfinished = answers.filter((answer) => standing(answer) !== "answered").length;
  const [isShown, setShown] = useState(!unfinished);
  const [copying, setCopying] = useState("");
  useLayoutEffect(() => find(root, isShown ? '[data-key="copy"]' : "h2")?.focus(), [isShown]);

  async function copy() {
    root.querySelector("textarea")?.select();
    try {
      await navigator.clipboard.writeText(code);
      setCopying("Copied. Now paste it where your teacher asked.");
    } catch {
      setCopying("The code is selected. Copy it with your browser's Copy.");
    }
  }
  const field = { readonly: true, rows: 4, value: code, "aria-label": "Your hand-in code" };
  const warning = `${unfinished} of your ${answers.length} answers ${unfinished === 1 ? "is" : "are"} missing or cannot be read, and would score nothing.`;
  return h(
    "div.ps-panel.ps-alone",
    {},
    h("h2.ps-title", { tabindex: -1 }, "Your answers"),
    h("ol.ps-answers", {}, answers.map(answerRow)),
    unfinished > 0 && h("p.ps-fault", { role: "alert" }, warning),
    isShown
      ? [
          h("h2.ps-title", {}, "Your code"),
          h(
            "p",
            {},
            "Paste this into the form or chat that your teacher named. It holds your name and your answers. ",
            "Only the first code that you hand in counts.",
          ),
          h("textarea.ps-code", field),
          h(
            "div.ps-beside",
            {},
            h(
              "button.ps-button",
              { type: "button", "data-key": "copy", "data-primary": true, onClick: copy },
              "Copy the code",
            ),
            h("p.ps-note", { role: "status" }, copying),
          ),
        ]
      : h(
          "div.ps-buttons",
          {},
          h("button.ps-button", { type: "button", onClick: () => setShown(true) }, "Show my code anyway"),
        ),
  );
}

/** @param {Answer} answer */
function answerRow(answer) {
  const { step, given } = answer;
  const state = standing(answer);
  const words = {
    answered: given,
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
