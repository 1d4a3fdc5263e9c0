// The deck as four suits by thirteen ranks: the tracker, the map of next cards, and the card picker.

import { cardName, inkOf, pip, RANKS, rankText, SUITS, suitName } from "../board/cards.js";
import { memo } from "../board/memo.js";
import { h } from "../shell/dom.js";

/**
 * @typedef {object} Deck
 * @property {string} label
 * @property {Record<string, string>} states "seen", "out" or "in the line". Other cards are unseen.
 * @property {Record<string, {note: string, heat: number}>} [values] Figures to show in place of the ranks; heat is -1 to 1.
 * @property {string} [pick] The type of request, with `card`, that a card makes.
 */

/** @param {Deck} deck */
export function deckTable({ label, states, values, pick }) {
  /** @param {string} card */
  function cell(card) {
    const state = states[card] ?? "unseen";
    const value = values?.[card];
    return h(
      "div.ps-deck-card",
      {
        key: card,
        role: pick ? "gridcell" : "cell",
        tabindex: pick ? (card === "2s" ? 0 : -1) : null,
        "data-card": card,
        "data-state": state,
        "data-below": value && value.heat < 0,
        "data-request": pick ? JSON.stringify({ type: pick, card }) : null,
        "aria-label": `${cardName(card)}, ${value?.note ?? state}`,
        style: value ? `--ps-warmth:${Math.abs(value.heat)}` : inkOf(card[1]),
      },
      values ? value?.note : rankText(card[0]),
    );
  }
  const heads = ["", ...RANKS].map((rank) =>
    h("div", rank ? { role: "columnheader" } : { "aria-hidden": true }, rankText(rank)),
  );
  return h(
    "div.ps-deck",
    { role: pick ? "grid" : "table", "aria-label": label, "data-map": Boolean(values) },
    values && h("div", { role: "row" }, heads),
    SUITS.map((suit) => {
      const cards = RANKS.map((rank) => rank + suit);
      return memo(suit, [values, pick, ...cards.map((card) => states[card])], () =>
        h(
          "div",
          { role: "row" },
          h(
            "div.ps-deck-suit",
            { role: "rowheader", style: inkOf(suit) },
            pip(suit),
            h("span.ps-spoken", {}, suitName(suit)),
          ),
          cards.map(cell),
        ),
      );
    }),
  );
}
