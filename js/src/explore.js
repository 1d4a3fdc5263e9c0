// The odds of one line, with no game: the line, the deck to pick from, and the panels beside them.

import { drawBlock, drawPanel, wirePanels } from "./blocks.js";
import { cardFace, cardName } from "./cards.js";
import { button, h, patch } from "./dom.js";

/**
 * @typedef {object} ExploreFields
 * @property {string[]} line
 * @property {string[]} dealt The cards that last completed the line.
 * @property {{total: string, words: string, share: number}} space
 * @property {import("./blocks.js").Panel["blocks"]} picker
 * @property {import("./blocks.js").Panel} odds
 * @property {import("./blocks.js").Panel} trials
 */

/**
 * @param {unknown} _send
 * @param {HTMLElement} root
 * @returns {import("./shell.js").View<import("./shell.js").Snapshot & ExploreFields>}
 */
export function createExploreView(_send, root) {
  const element = h("div.ps-explore");
  wirePanels(root);
  return {
    element,
    draw({ line, dealt, space, picker, odds, trials }) {
      const places = Array.from({ length: 5 }, (_, at) => {
        const [card, drawn] = [line[at], dealt[at - line.length]];
        const label = card ? `Take out the ${cardName(card)}` : drawn ? `Dealt: ${cardName(drawn)}` : "Empty";
        const attributes = { key: at, class: "ps-place", "aria-label": label, "aria-disabled": !card };
        return button(
          card ? cardFace(card) : drawn && cardFace(drawn, "ghost"),
          { type: "pick", card },
          attributes,
        );
      });
      const size = h(
        "div.ps-space",
        {},
        h("p", {}, h("b", {}, space.total), " ", space.words),
        h("div", {}, h("i", { style: `width:${space.share * 100}%` })),
      );
      patch(
        element,
        h("div.ps-stack", { key: "line" }, h("div.ps-line", {}, places), size, picker.map(drawBlock)),
        drawPanel(odds),
        drawPanel(trials),
      );
    },
  };
}
