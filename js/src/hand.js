// The card in hand and the figures beside it.

import { cardFace, cardName } from "./cards.js";
import { h } from "./dom.js";

/**
 * @param {string | null} card
 * @param {[string, string | number][]} figures Each a label and its value.
 */
export function handAndFigures(card, figures) {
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
