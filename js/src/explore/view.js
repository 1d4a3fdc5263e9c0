// The odds of one line, with no game: the line, the deck to pick from, and the panels beside them.

import { cardFace, cardName } from "../board/cards.js";
import { drawBlocks, usePanelKeys } from "../panels/blocks.js";
import { button, h } from "../shell/dom.js";
import { useKeptFocus } from "../shell/hooks.js";

/**
 * @typedef {object} Snapshot
 * @property {string[]} line
 * @property {string[]} dealt The cards that last completed the line.
 * @property {{total: string, words: string, share: number}} space
 * @property {import("../panels/blocks.js").Block[]} picker
 * @property {import("../panels/blocks.js").Block} odds
 * @property {import("../panels/blocks.js").Block} trials
 */

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Explore({ snapshot: { line, dealt, space, picker, odds, trials }, root }) {
  usePanelKeys(root);
  useKeptFocus(root);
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
  return h(
    "div.ps-explore",
    {},
    h("div.ps-stack", {}, h("div.ps-line", {}, places), size, drawBlocks(picker)),
    drawBlocks([odds, trials]),
  );
}
