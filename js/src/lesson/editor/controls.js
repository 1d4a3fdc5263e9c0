// Drawing the fields, buttons and panels that screens/lesson/editor/controls.py describes.

import { chip } from "../../board/cards.js";
import { button, h } from "../../shell/dom.js";
import { prose } from "../parts.js";

/**
 * @typedef {object} Control
 * @property {string} kind
 * @property {string} label
 * @property {string} name
 * @property {string} [value]
 * @property {string} [html]
 * @property {string} [card]
 * @property {string} [rest]
 * @property {import("../../shell/dom.js").Request} request
 * @property {[string, string][]} options
 * @property {import("../../shell/dom.js").Attributes} [attributes]
 * @property {Control[]} [items]
 *
 * @typedef {object} Typed
 * @property {(field: Control) => string} text What a field holds.
 * @property {(field: string) => string | undefined} error
 * @property {(field: Control, text: string) => void} onInput
 */

/** @type {Record<string, string>} */
const CLASSES = { warning: "panel.ps-warning", marks: "buttons.ps-marks" };

/**
 * @param {Control[]} controls
 * @param {Typed} typed
 * @returns {import("../../shell/dom.js").Child[]}
 */
export function draw(controls, typed) {
  return controls.map((control) => {
    const { kind, label, card, items, request, value } = control;
    if (kind === "field") return field(control, typed);
    if (kind === "button") return button(label, request, control.attributes);
    if (kind === "select") {
      const options = control.options.map(([value, text]) => h("option", { value }, text));
      const select = h("select", { value, "data-request": JSON.stringify(request) }, options);
      return h("label.ps-beside", { key: label }, label, select);
    }
    if (!items) return h(`p.ps-${kind}`, {}, label, card && [": ", chip(card), control.rest]);
    // A row is known by its field, which must keep the focus when other rows come and go.
    const key = label || items.find((item) => item.name)?.name;
    const role = kind === "warning" ? "alert" : label ? "group" : null;
    return h(
      `div.ps-${CLASSES[kind] ?? kind}`,
      { key, role, "aria-label": label || null },
      draw(items, typed),
    );
  });
}

/** @param {Control} control @param {Typed} typed */
function field(control, typed) {
  const { name, label, html, attributes } = control;
  const [value, error] = [typed.text(control), typed.error(name)];
  const shared = {
    ...attributes,
    value,
    "data-field": name,
    "aria-invalid": Boolean(error),
    onInput: (/** @type {{target: HTMLInputElement}} */ event) => typed.onInput(control, event.target.value),
  };
  // An unseen copy of the text, which the style sheet puts behind the box, makes the box grow.
  const box = attributes?.rows
    ? h("span.ps-grow", { "data-text": value }, h("textarea", shared))
    : h("input", { ...shared, type: "text" });
  return h(
    "div.ps-entry",
    { key: name },
    h("label", {}, h("b", {}, label), box),
    error && h("p.ps-error", { role: "alert" }, error),
    html && h("div.ps-as-read", {}, prose(html)),
  );
}
