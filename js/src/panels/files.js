// Buttons that take a file out of the page, and bring one in.

import { useEffect, useRef } from "preact/hooks";
import { button, h } from "../shell/dom.js";

/** The `file` comes in answer to the request. Only the view that asked saves it. @param {import("./blocks.js").Block} block */
export function Download({ label, request, name, file }) {
  const hasAsked = useRef(false);
  useEffect(() => {
    if (!hasAsked.current || !file) return;
    hasAsked.current = false;
    const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }, [file]);
  function onClick() {
    hasAsked.current = true;
  }
  return button(label, request, { "data-primary": true, onClick });
}

/** Its request gets the file's `name`, and as its `value` the bytes in base 64. @param {import("./blocks.js").Block} block */
export function Upload({ label, request, limit }) {
  const [chooser, sender] = [useRef(/** @type {*} */ (null)), useRef(/** @type {*} */ (null))];
  function onChange() {
    const [file] = chooser.current.files;
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => {
      const value = String(reader.result).split(",")[1] ?? "";
      sender.current.dataset.request = JSON.stringify({ ...request, name: file.name, value });
      sender.current.click();
      // The same file can then be chosen again.
      chooser.current.value = "";
    };
    reader.readAsDataURL(file.slice(0, limit + 1));
  }
  return [
    h("button.ps-button", { type: "button", onClick: () => chooser.current.click() }, label),
    h("input", { ref: chooser, type: "file", accept: ".json", hidden: true, onChange }),
    h("span", { ref: sender, hidden: true }),
  ];
}
