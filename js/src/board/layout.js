// A board as every screen lays it out: the grid, the card in hand with its figures, and a column of panels.

import { h } from "../shell/dom.js";
import { cardFace, cardName } from "./cards.js";
import { grid } from "./grid.js";

/**
 * @typedef {object} Shown
 * @property {import("./grid.js").Board} board
 * @property {import("./grid.js").Marks} marks
 * @property {string | null} card
 * @property {[string, string | number][]} figures Each a label and its value.
 * @property {string} [status] A line under the figures.
 */

/**
 * @param {Shown} shown
 * @param {...import("../shell/dom.js").Child} side
 */
export function boardLayout({ board, marks, card, figures, status }, ...side) {
  return h(
    "div.ps-layout",
    {},
    h(
      "div.ps-top",
      {},
      handAndFigures(card, figures),
      status != null && h("p.ps-note.ps-status", {}, status),
    ),
    grid(board, marks),
    h("div.ps-side", {}, ...side),
  );
}

/**
 * @param {Shown["card"]} card
 * @param {Shown["figures"]} figures
 */
function handAndFigures(card, figures) {
  const label = card ? `In hand: ${cardName(card)}` : "No card in hand";
  return h(
    "div.ps-hud",
    {},
    h("div.ps-hand", { role: "img", "aria-label": label, "data-hand": card }, card && cardFace(card)),
    h(
      "div.ps-figures",
      {},
      figures.map(([name, value]) =>
        h("div", { "data-figure": name }, h("span", {}, name), h("b", {}, value)),
      ),
    ),
  );
}
