// What folds away beside the board: the tracker, the point table, the rules and the options.

import { drawBlocks } from "../panels/blocks.js";
import { button, h } from "../shell/dom.js";

/** @typedef {import("./view.js").Snapshot} Play */

const RULES = [
  "Put each of 25 cards, for good, on an empty square. Every row and column scores as a poker hand when its fifth card lands.",
  "An ace is high or low. Straights do not wrap, and diagonals score nothing.",
  "A floating grid starts on E5 and grows any way you like, up to five rows by five columns. Cards need not touch, though some rule books say that they must.",
  "Best counts random deals finished with no hint, coach, undo or change of table.",
  "Keys: arrows move, Enter places, U undoes, R redoes, H hints.",
];

/**
 * @param {string} label
 * @param {string} type
 * @param {string} chosen
 * @param {string[][]} options Each a value and its words.
 */
function choice(label, type, chosen, options) {
  const items = options.map(([value, words]) => h("option", { value }, words));
  return h(
    "label.ps-field",
    { key: type },
    h("span", {}, label),
    h("select", { value: chosen, "aria-label": label, "data-request": JSON.stringify({ type }) }, items),
  );
}

/**
 * @param {string} label
 * @param {string} type
 * @param {boolean} checked
 */
function tick(label, type, checked) {
  const box = h("input", { type: "checkbox", checked, "data-request": JSON.stringify({ type }) });
  return h("label.ps-field", { key: type }, box, label);
}

/** @type {Record<string, (play: Play) => import("../shell/dom.js").Child>} */
const FOLDS = {
  Cards: (play) => drawBlocks(play.tracker),
  Points: (play) => drawBlocks(play.points),
  Rules: () => RULES.map((rule) => h("p", {}, rule)),
  Options: (play) => [
    play.can.deal && [
      choice("Table", "table", play.table, play.tables),
      choice("Grid", "new_deal", play.board.grid, [
        ["fixed", "Fixed"],
        ["floating", "Floating"],
      ]),
    ],
    tick("Four-colour cards", "four_color", play.four_color),
    play.can.help && tick("Coach: say what each move cost", "coach", play.coach),
    play.can.deal &&
      h("p.ps-note", {}, "A new grid starts a new deal. A new table rescores the cards that are down."),
  ],
};

/**
 * @param {Play} play
 * @param {string} open The name of the fold that is open, if one is.
 */
export function folds(play, open) {
  const tabs = Object.keys(FOLDS).map((name) =>
    button(name, { type: "fold", name }, { class: "ps-tab", "aria-expanded": name === open }),
  );
  return [
    h("div.ps-tabs", {}, tabs),
    open &&
      h(
        "div.ps-panel",
        { key: open, role: "group", "aria-label": open, "data-panel": open },
        FOLDS[open](play),
      ),
  ];
}
