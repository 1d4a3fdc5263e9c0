// Panels. The kernel sends each as a list of blocks, worded and worked out, and these draw them.

import { createElement } from "preact";
import { chip } from "../board/cards.js";
import { gridKey } from "../board/keys.js";
import { copyBox } from "../shell/copy.js";
import { button, closest, find, h } from "../shell/dom.js";
import { useKeys } from "../shell/hooks.js";
import { settling, swings, tree } from "./charts.js";
import { deckTable } from "./deck.js";

/** @typedef {import("../shell/dom.js").Request} Request */
/** @typedef {{label: string, request: Request, name?: string, primary?: boolean, pressed?: boolean, off?: boolean, repeat?: boolean}} Action */
/** @typedef {{cells: string[], bar?: number, request?: Request, pressed?: boolean, total?: boolean}} Row */
/** @typedef {{key: string, label: string, blocks: ({kind: string} & Record<string, unknown>)[]}} Panel */

/** @param {Action} action */
export function action({ label, request, name, primary, pressed, off, repeat }) {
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
    { "data-link": Boolean(request), "data-total": total, "data-pressed": pressed },
    h(
      "th",
      { scope: "row" },
      bar != null && h("i.ps-bar", { style: `width:${bar * 100}%` }),
      request ? button(first, request, { class: "ps-link", "aria-pressed": pressed }) : h("span", {}, first),
    ),
    rest.map((cell) => h("td", {}, cell)),
  );
}

/** @type {Record<string, (block: *) => import("../shell/dom.js").Child>} */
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
  copy: copyBox,
  deck: deckTable,
  tree,
  swings,
  settling,
};

/**
 * Add kinds of block that only one screen has.
 * @param {typeof DRAW} kinds
 */
export const addBlocks = (kinds) => Object.assign(DRAW, kinds);

/** @param {Panel["blocks"][number]} block */
const Block = (block) => DRAW[block.kind](block);

/**
 * Blocks are matched by kind, so that a row of buttons keeps the focus when the text above it grows.
 * @param {Panel["blocks"]} blocks
 */
export function drawBlocks(blocks) {
  return blocks.map((block, at) => {
    const earlier = blocks.slice(0, at).filter(({ kind }) => kind === block.kind);
    return createElement(Block, { ...block, key: block.kind + earlier.length });
  });
}

/** @param {Panel} panel */
export function drawPanel({ key, label, blocks }) {
  return h(
    "div.ps-panel",
    { key, role: "group", "aria-label": label, "data-panel": key },
    drawBlocks(blocks),
  );
}

/** Finds where the focus belongs in a panel: the explainer's present step, or a review's moves. */
export const PANEL_STOP = '.ps-steps [aria-pressed="true"], .ps-swings [tabindex="0"]';

/**
 * Give panels their keys: arrows move within a deck or a chart, and otherwise go from step to step.
 * @param {HTMLElement} root
 */
export function usePanelKeys(root) {
  useKeys(root, (event) => {
    gridKey(event);
    const way = { ArrowLeft: "first", ArrowRight: "last" }[event.key];
    if (!way || event.defaultPrevented || event.altKey || closest(event, "select, input")) return;
    const step = find(root, `.ps-steps > :${way}-child`);
    step?.click();
    if (step) event.preventDefault();
  });
}
