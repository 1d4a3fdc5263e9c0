// Blocks that only the playing board has: its options, the box for a seed, and the scores at the end.

import { useState } from "preact/hooks";
import { action, addBlocks } from "../panels/blocks.js";
import { button, h } from "../shell/dom.js";

/** @typedef {import("../shell/dom.js").Request} Request */

addBlocks({
  /** @param {{label: string, request: Request, value: string, options: Record<string, string>}} block */
  choice: ({ label, request, value, options }) =>
    h(
      "label.ps-field",
      {},
      h("span", {}, label),
      h(
        "select",
        { value, "aria-label": label, "data-request": JSON.stringify(request) },
        Object.entries(options).map(([each, words]) => h("option", { value: each }, words)),
      ),
    ),

  /** @param {{label: string, request: Request, value: boolean}} block */
  tick: ({ label, request, value }) =>
    h(
      "label.ps-field",
      {},
      h("input", { type: "checkbox", checked: value, "data-request": JSON.stringify(request) }),
      label,
    ),

  box: TextBox,

  /** @param {{scores: {label: string, figure: string, request: Request, pressed: boolean}[]}} block */
  scores: ({ scores }) =>
    h(
      "div.ps-scores",
      {},
      scores.map(({ label, figure, request, pressed }) =>
        button([h("span", {}, label), " ", h("b", { "data-long": figure.length > 4 }, figure)], request, {
          "aria-pressed": pressed,
          title: "Show this grid",
        }),
      ),
    ),
});

/** @param {{label: string, request: Request, submit: string, actions: import("../panels/blocks.js").Action[]}} block */
function TextBox({ label, request, submit, actions }) {
  const [value, setValue] = useState("");
  /** Enter does not submit a form inside a notebook, so it presses the button. @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (/** @type {Element} */ (event.target).nextElementSibling).click();
  }
  return h(
    "div.ps-buttons.ps-box",
    {},
    h("input", {
      value,
      placeholder: label,
      "aria-label": label,
      autocapitalize: "off",
      onKeyDown,
      onInput: (/** @type {Event} */ event) => setValue(/** @type {HTMLInputElement} */ (event.target).value),
    }),
    button(submit, { ...request, value }),
    actions.map(action),
  );
}
