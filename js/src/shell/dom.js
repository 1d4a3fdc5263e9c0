// Describing elements for Preact, and turning presses on them into requests.

import { createElement } from "preact";

/** @typedef {import("preact").ComponentChildren} Child */
/** @typedef {Record<string, unknown>} Attributes */
/** @typedef {{type: string} & Record<string, unknown>} Request */
/** @typedef {(request: Request) => void} Send */

const FOCUSABLE = new Set(["a", "button", "input", "select", "summary", "textarea"]);

/**
 * Describe an element. Strings among the children are always text, never markup.
 * @param {string} selector A tag with any classes, as in "p.ps-note".
 * @param {Attributes} [attributes] A `data-` attribute that is false is left out.
 * @param {...Child} children
 * @returns {import("preact").VNode<*>}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  /** @type {Attributes} */
  const props = { class: classes.join(" ") || null };
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false || !name.startsWith("data-")) props[name] = value;
  }
  // Jupyter's shortcuts (d d deletes the cell) are held off only by a mark on the focused element itself.
  if (FOCUSABLE.has(tag) || props.tabindex != null) props["data-lm-suppress-shortcuts"] = true;
  return createElement(tag, props, ...children);
}

/**
 * A button that makes a request when pressed: see `onRequest`.
 * @param {Child} label
 * @param {Request} request
 * @param {Attributes} [attributes] Use `aria-disabled`, since `disabled` would drop the focus.
 *   The `key` is also written as `data-key`, by which shortcuts and styles find the button.
 */
export function button(label, request, attributes = {}) {
  const made = { type: "button", "data-request": JSON.stringify(request), "data-key": attributes.key };
  return h("button.ps-button", { ...made, ...attributes }, label);
}

/**
 * The attributes with which an element hears the requests of the buttons and fields inside it.
 * A field adds its `value`. Only the innermost such element hears a request.
 * @param {Send} handle
 */
export function onRequest(handle) {
  return {
    /** @param {MouseEvent} event */
    onClick(event) {
      const source = closest(event, "[data-request]:not(input, select, textarea)");
      if (!source || source.getAttribute("aria-disabled") === "true") return;
      event.stopPropagation();
      // A double click acts once, except on a button such as Next, which people press quickly on purpose.
      if (event.detail > 1 && !source.hasAttribute("data-repeat")) return;
      handle(JSON.parse(source.dataset.request ?? ""));
    },
    /** @param {Event} event */
    onChange(event) {
      const field = /** @type {HTMLInputElement | null} */ (closest(event, "[data-request]"));
      if (!field) return;
      event.stopPropagation();
      const value = field.type === "checkbox" ? field.checked : field.value;
      handle({ ...JSON.parse(field.dataset.request ?? ""), value });
    },
  };
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const closest = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/**
 * @param {Element} parent
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const find = (parent, selector) => parent.querySelector(selector);
