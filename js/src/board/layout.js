// A board as every screen lays it out: the grid, the card in hand with its figures, and a column of panels.

import { h } from "../shell/dom.js";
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

/**
 * @param {Shown} shown
 * @param {...import("../shell/dom.js").Child} side
 */
export function boardLayout({ board, marks, card, figures, status, controls, longPanel }, ...side) {
  const label = card ? `In hand: ${cardName(card)}` : "No card in hand";
  return h(
    "div.ps-layout",
    { "data-long-panel": longPanel },
    grid(board, marks),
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
