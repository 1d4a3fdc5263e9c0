// The reader's screen, the same in a notebook, in the editor's preview and in an export.

import { boardLayout } from "../board/layout.js";
import { button, closest, h, onRequest } from "../shell/dom.js";
import { useKeptFocus, useKeys } from "../shell/hooks.js";
import { addMark, highlights, moveList } from "./parts.js";
import { isOpen, ownGamePanel, stepPanel } from "./step_panel.js";

/** @typedef {import("./types.js").Reading} Reading */

/** @param {import("../shell/shell.js").Props<Reading> & {isWholePage?: boolean}} props */
export function Reader({ snapshot: reading, send, root, isWholePage }) {
  const keyboard = isWholePage ? document.documentElement : root;
  useKeys(keyboard, (event) => stepByArrow(event, reading, send), { capture: true });
  useKeptFocus(root, '[data-key="next"]');

  // Not a form's submit event, which a sandboxed frame may withhold.
  const check = () =>
    send({
      type: "answer",
      text: /** @type {HTMLInputElement | null} */ (root.querySelector(".ps-lesson input"))?.value ?? "",
    });
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (!closest(event, "input")) return;
    // JupyterLab cancels Enter, undo and redo for any key press that reaches it from inside a cell.
    event.stopPropagation();
    if (event.key !== "Enter" || event.isComposing) return;
    // A right answer moves the focus to Next, which this same key would then press.
    event.preventDefault();
    check();
  }

  const { step, playing, steps } = reading;
  const shown = playing ?? step.variations?.find(({ square }) => square === reading.variation) ?? step;
  const placed = Object.keys(shown.board.cards).length;
  /** @type {[string, string | number][]} */
  const figures = [
    ["Score", shown.score],
    ["Cards left", 25 - placed],
    ["Table", shown.table],
  ];
  const ends = { introduction: 0, end: steps - 1 };
  return h(
    "div.ps-lesson",
    { ...onRequest((request) => (request.type === "check" ? check() : send(request))), onKeyDown },
    h(
      `${isWholePage ? "h1" : "h2"}.ps-lesson-title.tex2jax_ignore.mathjax_ignore`,
      {},
      reading.title || null,
    ),
    boardLayout(
      { board: shown.board, card: shown.card, marks: marksOf(reading), figures },
      playing ? ownControls(playing) : controls(reading, placed < 25),
      h("div.ps-panel", { "aria-live": "polite" }, playing ? ownGamePanel(playing) : stepPanel(reading)),
    ),
    h(
      "div.ps-foot",
      {},
      moveList(reading.moves, step.move ?? step.kind, (place) =>
        typeof place === "number" ? { type: "go", move: place } : { type: "show", step: ends[place] },
      ),
      h("p.ps-note.ps-table-points", {}, reading.points),
    ),
  );
}

/**
 * @param {KeyboardEvent} event
 * @param {Reading} reading
 * @param {import("../shell/dom.js").Send} send
 */
function stepByArrow(event, reading, send) {
  const request = { ArrowLeft: { type: "back" }, ArrowRight: { type: "next", held: event.repeat } }[
    event.key
  ];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!request || modified || reading.playing) return;
  const field = /** @type {HTMLInputElement | null} */ (closest(event, "input, textarea, select"));
  // Arrows belong to the grid while it waits for a square, and to a field that has text in it.
  if (field?.value || (closest(event, ".ps-grid") && wantsSquare(reading))) return;
  event.preventDefault();
  event.stopPropagation();
  send(request);
}

/** @param {Reading} reading */
const wantsSquare = (reading) => isOpen(reading) && reading.step.asks === "square";

/**
 * @param {Reading} reading
 * @param {boolean} hasRoom
 */
function controls(reading, hasRoom) {
  const { at, steps } = reading;
  const open = isOpen(reading);
  return h(
    "div.ps-buttons.ps-stepper",
    {},
    button(
      "Back",
      { type: "back" },
      { key: "back", "aria-disabled": at === 0, "data-repeat": true, "aria-keyshortcuts": "ArrowLeft" },
    ),
    button(
      open ? "Skip" : "Next",
      { type: "next" },
      {
        key: "next",
        "aria-disabled": at === steps - 1,
        "aria-keyshortcuts": "ArrowRight",
        "data-primary": !open && at < steps - 1,
        "data-repeat": !open,
      },
    ),
    reading.can_play && button("Play on", { type: "play_on" }, { key: "play", "aria-disabled": !hasRoom }),
  );
}

/** @param {NonNullable<Reading["playing"]>} playing */
function ownControls({ last }) {
  return h(
    "div.ps-buttons.ps-stepper",
    {},
    button("Undo", { type: "undo" }, { key: "back", "aria-disabled": !last, "data-repeat": true }),
    button("Deal again", { type: "play_on" }, { key: "again" }),
    button("Back to the lesson", { type: "leave_game" }, { key: "play", "data-primary": true }),
  );
}

/**
 * @param {Reading} reading
 * @returns {import("../board/grid.js").Marks}
 */
function marksOf(reading) {
  const { step, attempt, solution, playing, variation } = reading;
  if (playing) return { onSquare: "place", preview: playing.card, last: playing.last };
  if (variation) return { squares: { [variation]: { ring: true, tag: "variation" } }, last: variation };
  const { squares, lines } = highlights(step.highlight ?? []);
  if (step.square) addMark(squares, step.square, { tag: `played ${step.mark}`.trim() });
  if (step.asks === "square") {
    for (const square of attempt.wrong) addMark(squares, square, { tag: "tried" });
    for (const [square, note] of Object.entries(solution?.losses ?? {})) addMark(squares, square, { note });
    for (const square of solution?.squares ?? []) addMark(squares, square, { ring: true });
    if (attempt.verdict === "right") addMark(squares, attempt.given, { tag: "yours" });
  }
  const choosing = wantsSquare(reading);
  return {
    squares,
    lines,
    last: step.square,
    onSquare: choosing ? "answer" : null,
    preview: choosing ? step.card : null,
  };
}
