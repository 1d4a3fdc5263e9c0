// A text to hand on, such as a result code, with a button that copies it.

import { createElement } from "preact";
import { useState } from "preact/hooks";
import { closest, h } from "./dom.js";

/** @typedef {{label: string, text: string, primary?: boolean}} Props */

/** @param {Props} props */
export const copyBox = ({ label, text, primary }) => createElement(Copy, { key: text, label, text, primary });

/** @param {Props} props */
function Copy({ label, text, primary }) {
  const [words, setWords] = useState("Copy");
  /** @param {Event} event */
  async function onClick(event) {
    // A page served without HTTPS has no clipboard, so the text is left selected for Ctrl+C.
    const code = closest(event, "button")?.previousElementSibling;
    if (code) getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      setWords("Copied");
    } catch {
      setWords("Selected: copy it");
    }
  }
  const attributes = { type: "button", "data-key": "copy", "data-primary": primary, onClick };
  return h(
    "div.ps-copy",
    {},
    h("span.ps-note", {}, label),
    h("code", {}, text),
    h("button.ps-button", { ...attributes, "aria-label": `Copy ${label.toLowerCase()}` }, words),
  );
}
