// Drawing the blocks that views/blocks.py describes. The kernel has worded them and worked them out.

import { createElement, Fragment } from "preact";
import { useState } from "preact/hooks";
import { chip } from "../board/cards.js";
import { gridKey } from "../board/keys.js";
import { prose } from "../lesson/parts.js";
import { copyBox } from "../shell/copy.js";
import { button, closest, find, h } from "../shell/dom.js";
import { useKeys } from "../shell/hooks.js";
import { settling, swings, tree } from "./charts.js";
import { deckTable } from "./deck.js";
import { Download, Upload } from "./files.js";

/** @typedef {import("../shell/dom.js").Child} Child */
/** @typedef {Record<string, *>} Block Its `kind` names the function in views/blocks.py that gives its fields. */
/**
 * @typedef {object} Typed What a view that has fields knows of them.
 * @property {(field: Block) => string} text What a field holds.
 * @property {(name: string) => string | undefined} error
 * @property {(field: Block, text: string) => void} onInput
 */

/** @param {string} selector @param {string} [role] @returns {(block: Block, typed?: Typed) => Child} */
const group =
  (selector, role) =>
  ({ key, label, blocks }, typed) =>
    h(
      selector,
      { role: role ?? (label ? "group" : null), "aria-label": label || null, "data-panel": key || null },
      drawBlocks(blocks, typed),
    );

/** @type {Record<string, (block: *, typed: *) => Child>} */
const DRAW = {
  panel: group("div.ps-panel"),
  warning: group("div.ps-panel.ps-warning", "alert"),
  beside: group("div.ps-beside"),
  gallery: group("div.ps-gallery"),
  buttons: group("div.ps-buttons"),
  steps: group("div.ps-steps"),
  marks: group("div.ps-buttons.ps-marks"),
  title: ({ text, badge, card, rest }) =>
    h("p.ps-title", {}, text, card && [": ", chip(card), rest], " ", badge && h("span.ps-badge", {}, badge)),
  text: ({ text }) => h("p", {}, text),
  note: ({ text }) => h("p.ps-note", {}, text),
  summary: ({ text }) => h("p.ps-summary", {}, text),
  in_python: () => null,
  cards: ({ label, cards }) => h("p.ps-chips", {}, h("span.ps-note", {}, label), cards.map(chip)),
  picture: ({ svg, alt }) =>
    h("div.ps-picture", { role: "img", "aria-label": alt, dangerouslySetInnerHTML: { __html: svg } }),
  meter: ({ label, done, total }) => h("progress", { value: done, max: total, "aria-label": label }),
  action: ({ label, request, name, primary, pressed, expanded, off, repeat }) =>
    button(label, request, {
      key: name ?? request.type,
      title: name,
      "aria-label": name,
      "aria-pressed": pressed,
      "aria-expanded": expanded,
      "aria-disabled": off,
      "data-primary": primary,
      "data-repeat": repeat,
    }),
  menu: ({ label, request, value, options }) =>
    h(
      "label.ps-field",
      {},
      h("span", {}, label),
      h(
        "select",
        { value, "aria-label": label, "data-request": JSON.stringify(request) },
        options.map((/** @type {string[]} */ [each, words]) => h("option", { value: each }, words)),
      ),
    ),
  tick: ({ label, request, value }) =>
    h(
      "label.ps-field",
      {},
      h("input", { type: "checkbox", checked: value, "data-request": JSON.stringify(request) }),
      label,
    ),
  box: (block) => createElement(Box, block),
  download: (block) => createElement(Download, block),
  upload: (block) => createElement(Upload, block),
  scores: ({ scores }) => h("div.ps-scores", {}, scores.map(score)),
  copy: copyBox,
  deck: deckTable,
  field,
  table,
  tree,
  swings,
  settling,
};

/**
 * Blocks are matched by kind and name, so that a button or a field keeps the focus when others come and go.
 * @param {Block[]} blocks
 * @param {Typed} [typed]
 * @returns {Child[]}
 */
export function drawBlocks(blocks, typed) {
  /** @type {Record<string, number>} */
  const counts = {};
  return blocks.map((block) => {
    const name = `${block.kind} ${block.key ?? block.name ?? block.request?.type}`;
    counts[name] = (counts[name] ?? 0) + 1;
    return createElement(Fragment, { key: `${name} ${counts[name]}` }, DRAW[block.kind](block, typed));
  });
}

/** @param {Block} block */
function table({ head, rows, left }) {
  /** @param {string} text @param {number} at */
  const heading = (text, at) => h("th", { scope: "col", "data-left": left.includes(at) }, text);
  /** @param {string} text @param {number} at */
  const cell = (text, at) => h("td", { "data-left": left.includes(at + 1) }, text);
  /** @param {Block} row */
  const tableRow = ({ cells: [first, ...rest], bar, request, pressed, total }) =>
    h(
      "tr",
      { "data-request": request && JSON.stringify(request), "data-total": total, "data-pressed": pressed },
      h(
        "th",
        { scope: "row" },
        bar != null && h("i.ps-bar", { style: `width:${bar * 100}%` }),
        request
          ? button(first, request, { class: "ps-link", "aria-pressed": pressed })
          : h("span", {}, first),
      ),
      rest.map(cell),
    );
  return h(
    "table.ps-table",
    {},
    h("thead", {}, h("tr", {}, head.map(heading))),
    h("tbody", {}, rows.map(tableRow)),
  );
}

/** @param {Block} score */
function score({ label, figure, request, pressed }) {
  const words = [h("span", {}, label), " ", h("b", { "data-long": figure.length > 4 }, figure)];
  return button(words, request, { "aria-pressed": pressed, title: "Show this grid" });
}

/** @param {Block} block */
function Box({ label, request, submit, blocks }) {
  const [value, setValue] = useState("");
  /** Enter does not submit a form inside a notebook, so it presses the button. @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (/** @type {Element} */ (event.target).nextElementSibling).click();
  }
  const onInput = (/** @type {{target: HTMLInputElement}} */ event) => setValue(event.target.value);
  return h(
    "div.ps-buttons.ps-box",
    {},
    h("input", { value, placeholder: label, "aria-label": label, autocapitalize: "off", onKeyDown, onInput }),
    button(submit, { ...request, value }),
    drawBlocks(blocks),
  );
}

/** @param {Block} block @param {Typed} typed */
function field(block, typed) {
  const { name, label, html, rows, placeholder } = block;
  const [value, error] = [typed.text(block), typed.error(name)];
  const onInput = (/** @type {{target: HTMLInputElement}} */ event) =>
    typed.onInput(block, event.target.value);
  const shared = { rows, placeholder, value, "data-field": name, "aria-invalid": Boolean(error), onInput };
  // An unseen copy of the text, which the style sheet puts behind the box, makes the box grow.
  const box = rows
    ? h("span.ps-grow", { "data-text": value }, h("textarea", shared))
    : h("input", { ...shared, type: "text" });
  return h(
    "div.ps-entry",
    {},
    h("label", {}, h("b", {}, label), box),
    error && h("p.ps-error", { role: "alert" }, error),
    html && h("div.ps-as-read", {}, prose(html)),
  );
}

/** Finds where the focus belongs in a panel: the explainer's present step, or a review's moves. */
export const PANEL_STOP = '.ps-steps [aria-pressed="true"], .ps-swings [tabindex="0"]';

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint" };
const ESCAPE = '[data-key="keep"], [data-key="close"], .ps-tab[aria-expanded="true"]';

/**
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
function pressShortcut(root, event) {
  const key = event.key.toLowerCase();
  if (event.altKey || (key !== "escape" && closest(event, "select, textarea, input:not([type=checkbox])")))
    return;
  const withControl = key === "z" && (event.shiftKey ? "redo" : "undo");
  const name = event.ctrlKey || event.metaKey ? withControl : SHORTCUTS[key];
  const target = find(root, key === "escape" ? ESCAPE : `[data-key="${name}"]`);
  target?.click();
  if (target) event.preventDefault();
}

/**
 * Give panels their keys: arrows move within a deck or a chart, and otherwise go from step to step.
 * A letter or Escape presses its button, if the screen has one.
 * @param {HTMLElement} root
 */
export function usePanelKeys(root) {
  useKeys(root, (event) => {
    gridKey(event);
    pressShortcut(root, event);
    const way = { ArrowLeft: "first", ArrowRight: "last" }[event.key];
    if (!way || event.defaultPrevented || event.altKey || closest(event, "select, input")) return;
    const step = find(root, `.ps-steps > :${way}-child`);
    step?.click();
    if (step) event.preventDefault();
  });
}
