// A board as every screen lays it out: the grid, the card in hand with its figures, and a column of panels.

import { useLayoutEffect, useRef } from "preact/hooks";
import { find, h } from "../shell/dom.js";
import { cardFace, cardName } from "./cards.js";
import { grid, signed } from "./grid.js";

/**
 * @typedef {object} Shown
 * @property {import("./grid.js").Board} board
 * @property {import("./grid.js").Marks} marks
 * @property {string | null} [card]
 * @property {[string, string | number][]} figures Each a label and its value.
 * @property {string} [status] A line under the figures.
 * @property {import("../shell/dom.js").Child} [controls] Buttons to stand with the figures.
 * @property {boolean} [longPanel] Whether the header should shrink, to make room for an explanation.
 */

/** Where there is no room for both, these panels come before the card in hand. */
const FIRST = [
  '[role="alertdialog"]',
  ':not([data-latest="odds"]) > [data-panel="hint"]',
  ...["Games", "Rules", "Options", "summary"].map((key) => `[data-panel="${key}"]`),
].join();

/**
 * After a move, or when a panel opens or turns a page, scroll to the words and then, if need be, to the card in hand.
 * @param {HTMLElement} root
 * @param {{card?: string | null, panels: import("../panels/blocks.js").Block[]}} snapshot
 * @param {unknown} [more] Anything else that opens a panel.
 */
export function useInSight(root, { card, panels }, more) {
  const titles = panels.map(
    ({ blocks }) => blocks?.find((/** @type {*} */ { kind }) => kind === "title")?.text,
  );
  const before = useRef(titles);
  useLayoutEffect(() => {
    const [side, hand] = [".ps-side", ".ps-hand"].map((part) => find(root, part));
    if (side) side.dataset.latest = panels.find((_, at) => !before.current.includes(titles[at]))?.key ?? "";
    before.current = titles;
    if (!side || !hand || !root.matches(":focus-within")) return;
    for (const panel of side.querySelectorAll(":scope > .ps-panel")) {
      panel.scrollTop = 0;
      panel.scrollIntoView?.({ block: "nearest" });
    }
    for (const part of [hand, find(side, FIRST)]) part?.scrollIntoView?.({ block: "nearest" });
  }, [card, panels[0]?.key, titles.join(), more]);
}

/**
 * Tell the style sheet which panels are open. Asking with :has() would make every click restyle much of the page.
 * @param {HTMLElement?} layout
 */
function notePanels(layout) {
  const found = { open: "", odds: '[data-panel="odds"]', "odds-table": '[data-panel="odds"] .ps-table' };
  for (const [name, selector] of Object.entries(found))
    layout?.toggleAttribute(
      `data-${name}`,
      !!layout.querySelector(`:scope > .ps-side > .ps-panel${selector}`),
    );
}

/**
 * @param {Shown} shown
 * @param {...import("../shell/dom.js").Child} side
 */
export function boardLayout({ board, marks, card, figures, status, controls, longPanel }, ...side) {
  const label = card ? `In hand: ${cardName(card)}` : "No card in hand";
  return h(
    "div.ps-layout",
    { "data-long-panel": longPanel, ref: (/** @type {HTMLElement?} */ layout) => notePanels(layout) },
    grid(board, { ...marks, even: longPanel }),
    h(
      "div.ps-top.ps-hud",
      {},
      h("div.ps-hand", { role: "img", "aria-label": label, "data-hand": card }, card && cardFace(card)),
      h(
        "div.ps-figures",
        {},
        figures.map(([name, value]) =>
          h("div", { "data-figure": name }, h("span", {}, name), h("b", {}, signed(value))),
        ),
      ),
      controls && h("div.ps-buttons.ps-controls", {}, controls),
      status != null && h("p.ps-note.ps-status", {}, status),
    ),
    h("div.ps-side", {}, ...side),
  );
}
