// Building elements, and bringing the page in line with them without losing focus.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {{type: string} & Record<string, unknown>} Request */

const FOCUSABLE = new Set(["a", "button", "input", "select", "summary", "textarea"]);
const SHAPES = new Set(["svg", "g", "path", "rect", "line", "circle", "text"]);

/**
 * Make an element. Strings among the children are always text, never markup.
 * @param {string} selector A tag with any classes, as in "p.ps-note".
 * @param {Attributes} [attributes] `key` tells siblings apart for `patch`.
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {HTMLElement} */ (
    SHAPES.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag)
  );
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    element.setAttribute(name === "key" ? "data-key" : name, String(value));
  }
  // Jupyter's shortcuts (d d deletes the cell) are held off only by a mark on the focused element itself.
  if (FOCUSABLE.has(tag) || attributes.tabindex != null) {
    element.setAttribute("data-lm-suppress-shortcuts", "true");
  }
  element.append(...nodes(children));
  return element;
}

/** @type {Map<string, HTMLElement>} Never put on the page, so every widget may share them. */
const originals = new Map();

/**
 * A copy of an element that is built only once. Cards are many, and copying is far quicker than building.
 * @param {string} name One of a small, fixed set, that settles all that `build` makes.
 * @param {() => HTMLElement} build
 */
export function copyOf(name, build) {
  const original = originals.get(name) ?? build();
  originals.set(name, original);
  return /** @type {HTMLElement} */ (original.cloneNode(true));
}

/**
 * A button that makes a request when pressed: see `onRequest`.
 * @param {Child} label
 * @param {Request} request
 * @param {Attributes} [attributes] Use `aria-disabled`, since `disabled` would drop the focus.
 */
export function button(label, request, attributes = {}) {
  return h(
    "button.ps-button",
    { type: "button", "data-request": JSON.stringify(request), ...attributes },
    label,
  );
}

/**
 * Hear the requests of all buttons and fields under an element. A field adds its `value`.
 * @param {HTMLElement} root
 * @param {(request: Request) => void} handle
 */
export function onRequest(root, handle) {
  root.addEventListener("click", (event) => {
    const source = closest(event, "[data-request]:not(input, select, textarea)");
    if (!source || source.getAttribute("aria-disabled") === "true") return;
    // A double click acts once. Buttons that people drum on count again from the third click.
    if (event.detail === 2 || (event.detail > 2 && !source.hasAttribute("data-repeat"))) return;
    handle(JSON.parse(source.dataset.request ?? ""));
  });
  root.addEventListener("change", (event) => {
    const field = /** @type {HTMLInputElement | null} */ (closest(event, "[data-request]"));
    if (!field) return;
    const value = field.type === "checkbox" ? field.checked : field.value;
    handle({ ...JSON.parse(field.dataset.request ?? ""), value });
  });
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return /** @type {Element} */ (event.target).closest(selector);
}

/**
 * Make an element's children like these. Those that match by tag and key are changed in place,
 * so they keep their focus; a child marked `data-still` leaves its match as it is.
 * Listeners are not carried over: listen on an ancestor.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const wanted = nodes(children).map((fresh) => {
    // A lasting component, such as the grid, is its own match.
    let at = spare.indexOf(/** @type {ChildNode} */ (fresh));
    if (at < 0) at = spare.findIndex((old) => old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh));
    return at < 0 ? fresh : merge(spare.splice(at, 1)[0], fresh);
  });
  for (const old of spare) old.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function merge(old, fresh) {
  if (old === fresh) return old;
  if (old.nodeType !== old.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  const [kept, model] = /** @type {HTMLInputElement[]} */ ([old, fresh]);
  if (model.hasAttribute("data-still")) return old;
  // Fields are always looked at, since the user may have changed what the markup does not show.
  if (kept.isEqualNode(model) && !FOCUSABLE.has(kept.localName) && !kept.querySelector("input, select"))
    return old;
  for (const name of kept.getAttributeNames()) {
    if (!model.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  const choice =
    kept.localName === "select" ? model.querySelector("[selected]")?.getAttribute("value") : null;
  patch(kept, [...model.childNodes]);
  // What the user chose lives in properties, which attributes no longer reach.
  if (choice != null) kept.value = choice;
  if (kept.type === "checkbox") kept.checked = model.hasAttribute("checked");
  return old;
}

/** @param {Node} node */
function keyOf(node) {
  const element = /** @type {Partial<Element>} */ (node);
  return element.getAttribute?.("data-key") ?? element.getAttribute?.("class");
}

/**
 * @param {Child[]} children
 * @param {Node[]} [found]
 */
function nodes(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) nodes(child, found);
    else if (child == null || child === false || child === "") continue;
    else found.push(typeof child === "object" ? child : document.createTextNode(String(child)));
  }
  return found;
}
