// The explainer on its own: one position, and the panel for the present step.

import { drawPanel, wirePanels } from "./blocks.js";
import { h, patch } from "./dom.js";
import { createGrid } from "./grid.js";
import { handAndFigures } from "./hand.js";

/**
 * @typedef {object} ExplainFields
 * @property {import("./grid.js").Board} board
 * @property {import("./grid.js").Marks & import("./grid.js").Options} marks
 * @property {string} card
 * @property {[string, string | number][]} figures
 * @property {import("./blocks.js").Panel} panel
 */

/**
 * @param {unknown} _send
 * @param {HTMLElement} root
 * @returns {import("./shell.js").View<import("./shell.js").Snapshot & ExplainFields>}
 */
export function createExplainView(_send, root) {
  const grid = createGrid();
  const top = h("div.ps-top");
  const side = h("div.ps-side");
  wirePanels(root);
  return {
    element: h("div.ps-layout", {}, top, grid.element, side),
    focus: grid.focus,
    draw({ board, marks, card, figures, panel }) {
      grid.update(board, marks);
      patch(top, handAndFigures(card, figures));
      patch(side, drawPanel(panel));
    },
  };
}
