// Panels. The kernel sends each as a list of blocks, worded and worked out, and these draw them.

import { chip } from "./cards.js";
import { settling, swings, tree } from "./charts.js";
import { deckTable } from "./deck.js";
import { button, closest, h } from "./dom.js";
import { gridKey } from "./keys.js";

/** @typedef {import("./dom.js").Request} Request */
/** @typedef {{label: string, request: Request, name?: string, primary?: boolean, pressed?: boolean, off?: boolean, repeat?: boolean}} Action */
/** @typedef {{cells: string[], bar?: number, request?: Request, pressed?: boolean, total?: boolean}} Row */
/** @typedef {{key: string, label: string, blocks: ({kind: string} & Record<string, unknown>)[]}} Panel */

/** @param {Action} action */
function action({ label, request, name, primary, pressed, off, repeat }) {
  return button(label, request, {
    key: name ?? request.type,
    title: name,
    "aria-label": name,
    "aria-pressed": pressed,
    "aria-disabled": off,
    "data-primary": primary,
    "data-repeat": repeat,
  });
}

/** @param {Row} row */
function tableRow({ cells: [first, ...rest], bar, request, pressed, total }) {
  return h(
    "tr",
    { "data-total": total, "data-pressed": pressed },
    h(
      "th",
      { scope: "row" },
      bar != null && h("i.ps-bar", { style: `width:${bar * 100}%` }),
      request ? button(first, request, { class: "ps-link", "aria-pressed": pressed }) : h("span", {}, first),
    ),
    rest.map((cell) => h("td", {}, cell)),
  );
}

/** @type {Record<string, (block: *) => HTMLElement>} */
const DRAW = {
  /** @param {{text: string, badge?: string}} block */
  title: ({ text, badge }) => h("p.ps-title", {}, text, " ", badge && h("span.ps-badge", {}, badge)),
  /** @param {{text: string}} block */
  text: ({ text }) => h("p", {}, text),
  /** @param {{text: string}} block */
  note: ({ text }) => h("p.ps-note", {}, text),
  /** @param {{label: string, cards: string[]}} block */
  cards: ({ label, cards }) => h("p.ps-chips", {}, h("span.ps-note", {}, label), cards.map(chip)),
  /** @param {{actions: Action[]}} block */
  buttons: ({ actions }) => h("div.ps-buttons", {}, actions.map(action)),
  /** @param {{actions: Action[]}} block */
  steps: ({ actions }) => h("div.ps-steps", {}, actions.map(action)),
  /** @param {{head: string[], rows: Row[]}} block */
  table: ({ head, rows }) =>
    h(
      "table.ps-table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          head.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h("tbody", {}, rows.map(tableRow)),
    ),
  /** @param {{label: string, text: string}} block */
  copy: ({ label, text }) =>
    h(
      "div.ps-copy",
      { key: label },
      h("span.ps-note", {}, label),
      h("code", {}, text),
      h(
        "button.ps-button",
        { type: "button", "data-copy": true, "aria-label": `Copy ${label.toLowerCase()}` },
        "Copy",
      ),
    ),
  deck: deckTable,
  tree,
  swings,
  settling,
};

/** @param {Panel["blocks"][number]} block */
export const drawBlock = (block) => DRAW[block.kind](block);

/** @param {Panel} panel */
export function drawPanel({ key, label, blocks }) {
  return h(
    "div.ps-panel",
    { key, role: "group", "aria-label": label, "data-panel": key },
    blocks.map(drawBlock),
  );
}

/**
 * Find a new home for the focus: the explainer's present step, a review's moves, or else the grid.
 * @param {HTMLElement} side
 * @param {{focus: () => void}} grid
 */
export function refocus(side, grid) {
  /** @type {HTMLElement | null} */
  const inPanel = side.querySelector('.ps-steps [aria-pressed="true"], .ps-swings [tabindex="0"]');
  if (inPanel) inPanel.focus({ preventScroll: true });
  else grid.focus();
}

/**
 * Give the panels under an element their keys and their Copy buttons.
 * @param {HTMLElement} root
 */
export function wirePanels(root) {
  root.addEventListener("keydown", (event) => {
    gridKey(event);
    const way = { ArrowLeft: "first", ArrowRight: "last" }[event.key];
    if (!way || event.defaultPrevented || event.altKey || closest(event, "select, input")) return;
    const step = /** @type {HTMLElement | null} */ (root.querySelector(`.ps-steps > :${way}-child`));
    step?.click();
    if (step) event.preventDefault();
  });
  root.addEventListener("click", async (event) => {
    const source = closest(event, "[data-copy]");
    const code = source?.previousElementSibling;
    if (!source || !code) return;
    // A page served without HTTPS has no clipboard, so the text is left selected for Ctrl+C.
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      source.textContent = "Copied";
    } catch {
      source.textContent = "Press Ctrl+C";
    }
  });
}
