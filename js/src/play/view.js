// The playing board. All that it keeps for itself is a request that waits for the player to confirm it.

import { createElement } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { GRID_STOP } from "../board/grid.js";
import { boardLayout, useInSight } from "../board/layout.js";
import { memo } from "../board/memo.js";
import { drawBlocks, PANEL_STOP, usePanelKeys } from "../panels/blocks.js";
import { deckTable } from "../panels/deck.js";
import { button, find, h, onRequest } from "../shell/dom.js";
import { useKeptFocus } from "../shell/hooks.js";

/** @typedef {import("../shell/dom.js").Request} Request */
/** @typedef {{title: string, text: string, yes: string, no: string}} Question */
/**
 * @typedef {object} Snapshot As in playing/snapshot.py.
 * @property {number} number
 * @property {import("../board/grid.js").Board} board
 * @property {import("../board/grid.js").Marks} marks
 * @property {string | null} card
 * @property {number} left
 * @property {number} score
 * @property {number | null} best
 * @property {string} status
 * @property {{undo: boolean, redo: boolean, hint: boolean, help: boolean, deal: boolean}} can
 * @property {boolean} hinting
 * @property {boolean} show_odds
 * @property {string | null} name
 * @property {import("../panels/blocks.js").Block[]} actions
 * @property {import("../panels/blocks.js").Block[]} panels
 * @property {string[][]} points
 * @property {import("../panels/deck.js").Deck | null} tracker
 * @property {string[]} tabs
 * @property {Record<string, Question>} questions
 */

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Play({ snapshot: play, send, root }) {
  const [held, hold] = useState(/** @type {{request: Request, number: number} | null} */ (null));
  // A request waits for the player to confirm it, until the board next changes.
  const asked = held?.number === play.number ? held.request : null;

  /** @param {Request} request */
  function handle(request) {
    if (request.type in play.questions) hold({ request, number: play.number });
    else if (request.type === "answer") {
      if (request.yes && asked) send(asked);
      hold(null);
    } else send(request);
  }

  usePanelKeys(root);
  useKeptFocus(root, PANEL_STOP, GRID_STOP);
  useLayoutEffect(() => find(root, '[data-key="keep"]')?.focus(), [root, asked]);
  useInSight(root, play, asked);

  /** @type {[string, string | number][]} */
  const figures = [
    ["Score", play.score],
    ["Best", play.best ?? "–"],
    ["Cards left", play.left],
  ];
  // A class's deal cannot count for Best.
  if (!play.can.deal) figures.splice(1, 1);
  const { board, marks, card, status, actions, points, tracker } = play;
  const buttons = actions.length ? drawBlocks(actions) : controls(play, send);
  return h(
    "div.ps-play",
    onRequest(handle),
    boardLayout(
      { board, marks, card, status, figures, controls: buttons, longPanel: actions.length > 0 },
      asked ? question(play.questions[asked.type]) : drawBlocks(play.panels),
      !asked && points.length > 0 && memo("points", [points.join()], () => pointTable(points)),
      tracker && h("div.ps-tracker", {}, h("p.ps-note", {}, tracker.label), deckTable(tracker)),
      play.tabs.length > 0 && tabs(play),
    ),
  );
}

/**
 * @param {Snapshot} play
 * @param {import("../shell/dom.js").Send} send
 */
function controls({ can, hinting, show_odds, left, name }, send) {
  /** @param {string} label @param {"undo" | "redo"} type */
  const step = (label, type) =>
    button(label, { type }, { key: type, "aria-disabled": !can[type], "data-repeat": true });
  const hint = { key: "hint", "aria-disabled": !can.hint, "aria-pressed": hinting };
  return [
    name != null && createElement(NameBox, { name, send }),
    can.help && [
      step("Undo", "undo"),
      step("Redo", "redo"),
      button("Hint", { type: "hint" }, { ...hint, title: "With a hint, the game no longer counts for Best" }),
    ],
    button(
      "Odds",
      { type: "show_odds", value: !show_odds },
      { key: "odds", "aria-pressed": show_odds && left > 0, "aria-disabled": left === 0 },
    ),
    can.deal && button("New deal", { type: "new_deal" }, { key: "deal", "data-primary": left === 0 }),
  ];
}

/**
 * Each letter is sent as it is typed, so that a code copied straight afterwards has the whole name.
 * @param {{name: string, send: import("../shell/dom.js").Send}} props
 */
function NameBox({ name, send }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    if (box.current && !box.current.matches(":focus")) box.current.value = name;
  });
  const onInput = () => send({ type: "name", value: box.current?.value });
  return h(
    "label.ps-field.ps-name",
    { "data-empty": !name },
    "Your name",
    h("input", { ref: box, onInput, autocomplete: "name", spellcheck: false }),
  );
}

/** @param {string[][]} points */
function pointTable(points) {
  return h(
    "ul.ps-points",
    { "aria-label": "Points" },
    points.map(([hand, meaning, figure]) =>
      h("li", {}, h("span", {}, hand), " ", h("b", {}, figure), " ", h("small", {}, meaning)),
    ),
  );
}

/** @param {Snapshot} play */
function tabs({ tabs, panels }) {
  return h(
    "div.ps-tabs",
    {},
    tabs.map((name) =>
      button(name, { type: "tab", name }, { class: "ps-tab", "aria-expanded": name === panels[0]?.key }),
    ),
  );
}

/** @param {Question} question */
function question({ title, text, yes, no }) {
  return h(
    "div.ps-panel",
    { key: "question", role: "alertdialog", "aria-label": `${title} ${text}`.trim() },
    h("p.ps-title", {}, title),
    text && h("p", {}, text),
    h(
      "div.ps-buttons",
      {},
      button(no, { type: "answer", yes: false }, { key: "keep", "data-primary": true }),
      button(yes, { type: "answer", yes: true }),
    ),
  );
}
