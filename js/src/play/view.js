// The playing board. All that it keeps for itself is which fold is open, and a question that awaits its answer.

import { drawPanel, refocus, wirePanels } from "../blocks.js";
import { button, closest, h, patch } from "../dom.js";
import { createGrid } from "../grid.js";
import { handAndFigures } from "../hand.js";
import { folds } from "./folds.js";

/** @typedef {import("../dom.js").Request} Request */
/** @typedef {import("../blocks.js").Panel} Panel */
/**
 * @typedef {object} PlayFields
 * @property {import("../grid.js").Board} board
 * @property {import("../grid.js").Marks & import("../grid.js").Options} marks
 * @property {string | null} card
 * @property {number} left
 * @property {number} score
 * @property {number | null} best
 * @property {string} status
 * @property {boolean} in_progress
 * @property {{undo: boolean, redo: boolean, hint: boolean, help: boolean, deal: boolean}} can
 * @property {boolean} hinting
 * @property {boolean} show_odds
 * @property {boolean} coach
 * @property {boolean} four_color
 * @property {string} table
 * @property {string[][]} tables
 * @property {Panel["blocks"]} points
 * @property {Panel["blocks"]} tracker
 * @property {Panel[]} panels
 *
 * @typedef {import("../shell.js").Snapshot & PlayFields} Play
 */

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint" };
const ESCAPE = '[data-key="keep"], [data-key="close"]';

/**
 * @param {(request: Request) => void} send
 * @param {HTMLElement} root
 * @returns {import("../shell.js").View<Play>}
 */
export function createPlayView(send, root) {
  const grid = createGrid();
  const top = h("div.ps-top");
  const side = h("div.ps-side");
  /** @type {Play} */
  let play;
  let open = "";
  /** @type {Request | null} */
  let asked = null;

  function drawSide() {
    patch(side, controls(play), asked && question(), play.panels.map(drawPanel), folds(play, open));
  }

  /** @param {Request} request */
  function intercept(request) {
    if (request.type === "fold") open = open === request.name ? "" : String(request.name);
    else if (request.type === "new_deal" && play.in_progress) asked = request;
    else if (request.type === "answer") {
      if (request.yes && asked) send(asked);
      asked = null;
    } else return false;
    drawSide();
    if (asked === request) /** @type {HTMLElement} */ (side.querySelector('[data-key="keep"]')).focus();
    return true;
  }

  wirePanels(root);
  root.addEventListener("keydown", (event) => {
    if (event.altKey || closest(event, "select")) return;
    const key = event.key.toLowerCase();
    const withControl = key === "z" && (event.shiftKey ? "redo" : "undo");
    const name = event.ctrlKey || event.metaKey ? withControl : SHORTCUTS[key];
    const selector = key === "escape" ? ESCAPE : `.ps-controls [data-key="${name}"]`;
    const target = /** @type {HTMLElement | null} */ (side.querySelector(selector));
    target?.click();
    if (target) event.preventDefault();
  });

  return {
    element: h("div.ps-layout", {}, top, grid.element, side),
    intercept,
    focus: () => refocus(side, grid),
    draw(snapshot) {
      play = snapshot;
      asked = null;
      grid.update(play.board, play.marks);
      const figures = handAndFigures(play.card, [
        ["Score", play.score],
        ["Best", play.best ?? "–"],
        ["Cards left", play.left],
      ]);
      patch(top, figures, h("p.ps-note.ps-status", {}, play.status));
      drawSide();
    },
  };
}

/** @param {Play} play */
function controls({ can, hinting, show_odds, left }) {
  /** @param {string} label @param {"undo" | "redo"} type */
  const step = (label, type) =>
    button(label, { type }, { key: type, "aria-disabled": !can[type], "data-repeat": true });
  const hint = { key: "hint", "aria-disabled": !can.hint, "aria-pressed": hinting };
  return h(
    "div.ps-buttons.ps-controls",
    {},
    can.help && [
      step("Undo", "undo"),
      step("Redo", "redo"),
      button("Hint", { type: "hint" }, { ...hint, title: "With a hint, the game no longer counts for Best" }),
    ],
    button(
      "Odds",
      { type: "show_odds", value: !show_odds },
      { key: "odds", "aria-pressed": show_odds, "aria-disabled": left === 0 },
    ),
    can.deal &&
      button("New deal", { type: "new_deal" }, { key: "deal", "data-primary": left === 0 && !can.hint }),
  );
}

function question() {
  return h(
    "div.ps-panel",
    { key: "question", role: "alertdialog", "aria-label": "Give up this game for a new deal?" },
    h("p.ps-title", {}, "Give up this game for a new deal?"),
    h(
      "div.ps-buttons",
      {},
      button("Keep playing", { type: "answer", yes: false }, { key: "keep", "data-primary": true }),
      button("Give up and deal", { type: "answer", yes: true }),
    ),
  );
}
