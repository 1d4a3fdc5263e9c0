// The playing board. All that it keeps for itself is which fold is open, and a question that awaits its answer.

import { useLayoutEffect, useState } from "preact/hooks";
import { GRID_STOP } from "../board/grid.js";
import { boardLayout } from "../board/layout.js";
import { drawPanel, PANEL_STOP, usePanelKeys } from "../panels/blocks.js";
import { button, closest, find, h, onRequest } from "../shell/dom.js";
import { useKeptFocus, useKeys } from "../shell/hooks.js";
import { folds } from "./folds.js";

/** @typedef {import("../shell/dom.js").Request} Request */
/** @typedef {import("../panels/blocks.js").Panel} Panel */
/**
 * @typedef {object} Snapshot
 * @property {number} number
 * @property {import("../board/grid.js").Board} board
 * @property {import("../board/grid.js").Marks} marks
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
 */

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint" };
const ESCAPE = '[data-key="keep"], [data-key="close"]';

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Play({ snapshot: play, send, root }) {
  const [open, setOpen] = useState("");
  const [held, hold] = useState(/** @type {{request: Request, number: number} | null} */ (null));
  // A request waits for the player to confirm it, until the board next changes.
  const asked = held?.number === play.number ? held.request : null;

  /** @param {Request} request */
  function handle(request) {
    if (request.type === "fold") setOpen(open === request.name ? "" : String(request.name));
    else if (request.type === "new_deal" && play.in_progress) hold({ request, number: play.number });
    else if (request.type === "answer") {
      if (request.yes && asked) send(asked);
      hold(null);
    } else send(request);
  }

  usePanelKeys(root);
  useKeys(root, (event) => pressShortcut(root, event));
  useKeptFocus(root, PANEL_STOP, GRID_STOP);
  useLayoutEffect(() => find(root, '[data-key="keep"]')?.focus(), [root, asked]);

  /** @type {[string, string | number][]} */
  const figures = [
    ["Score", play.score],
    ["Best", play.best ?? "–"],
    ["Cards left", play.left],
  ];
  return h(
    "div",
    onRequest(handle),
    boardLayout(
      { ...play, figures },
      controls(play),
      asked && question(),
      play.panels.map(drawPanel),
      folds(play, open),
    ),
  );
}

/**
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
function pressShortcut(root, event) {
  if (event.altKey || closest(event, "select")) return;
  const key = event.key.toLowerCase();
  const withControl = key === "z" && (event.shiftKey ? "redo" : "undo");
  const name = event.ctrlKey || event.metaKey ? withControl : SHORTCUTS[key];
  const target = find(root, key === "escape" ? ESCAPE : `.ps-controls [data-key="${name}"]`);
  target?.click();
  if (target) event.preventDefault();
}

/** @param {Snapshot} play */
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
