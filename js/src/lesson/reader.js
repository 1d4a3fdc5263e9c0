// The reader's screen, the same in a notebook, in the editor's preview and in an export.

import { useLayoutEffect } from "preact/hooks";
import { boardLayout } from "../board/layout.js";
import { button, closest, find, h, onRequest } from "../shell/dom.js";
import { useKeptFocus, useKeys } from "../shell/hooks.js";
import { moveLabel, NO_MATHJAX } from "./parts.js";
import { contents, isOpen, ownGamePanel, stepPanel } from "./step_panel.js";

/** @typedef {import("./types.js").Reading} Reading */
/** @typedef {import("../shell/dom.js").Child} Child */

/**
 * What a screen that is built on the reader can put in the place of the reader's own parts.
 * @typedef {object} Frame
 * @property {Child} [heading] Above a question.
 * @property {Child} [controls] Back, Next and Play on.
 * @property {Child} [foot] The contents and the move list.
 * @property {Child} [ending] The conclusion and the tally.
 * @property {Child} [aside] Below the words.
 * @property {boolean} [commits] Whether the first answer stands, and nothing is revealed before it.
 * @property {boolean} [bare] Whether to leave out all but the words.
 */

/** @param {import("../shell/shell.js").Props<Reading> & Frame & {isWholePage?: boolean}} props */
export function Reader({ snapshot: reading, send, root, isWholePage, ...frame }) {
  const keyboard = isWholePage ? document.documentElement : root;
  useKeys(keyboard, (event) => stepByArrow(event, reading, send), { capture: true });
  useKeptFocus(root, '[data-key="next"]');
  useKeptInView(root, reading);

  const typed = () => /** @type {HTMLInputElement | null} */ (find(root, ".ps-answer input"))?.value;
  // Not a form's submit event, which a sandboxed frame may withhold.
  const check = () => send({ type: "answer", text: typed() ?? "" });
  /** @param {import("../shell/dom.js").Request} request */
  function handle(request) {
    // Where nothing is checked, a typed answer is kept whichever button is pressed.
    const isUnkept = !reading.checks && (typed() ?? reading.attempt.given) !== reading.attempt.given;
    if (request.type === "check" || isUnkept) check();
    if (request.type !== "check") send(request);
  }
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

  const { step, playing } = reading;
  const shown = playing ?? step;
  const placed = Object.keys(shown.board.cards).length;
  /** @type {[string, string | number][]} */
  const figures = [
    ["Score", shown.score],
    ["Cards left", 25 - placed],
    ["Table", shown.table],
  ];
  const listeners = { ...onRequest(handle), onKeyDown };
  const words = h(
    "div.ps-panel",
    { "aria-live": "polite" },
    playing ? ownGamePanel(playing) : stepPanel(reading, frame),
  );
  if (frame.bare) return h(`div.ps-lesson.ps-bare.${NO_MATHJAX}`, listeners, words);
  return h(
    `div.ps-lesson.${NO_MATHJAX}`,
    { ...listeners, "data-commits": frame.commits },
    h(
      `${isWholePage ? "h1" : "h2"}.ps-lesson-title`,
      {},
      h("span", {}, reading.title),
      h("small", {}, chapterLabel(reading)),
    ),
    boardLayout(
      { board: shown.board, card: shown.card, marks: marksOf(reading), figures },
      frame.controls ?? (playing ? ownControls(playing) : controls(reading, placed < 25)),
      words,
      frame.aside,
    ),
    h("div.ps-foot", {}, frame.foot ?? foot(reading), h("p.ps-note.ps-table-points", {}, reading.points)),
  );
}

/** @param {Reading} reading */
function chapterLabel({ title, chapters, step }) {
  if (chapters.length < 2 || step.kind === "introduction" || step.kind === "end") return null;
  const [own, count] = [chapters[step.chapter].title, `${step.chapter + 1} of ${chapters.length}`];
  // A first chapter with no title of its own has the lesson's.
  return own === title ? ` Chapter ${count}` : ` ${count}: ${own}`;
}

/** @param {Reading} reading */
function foot(reading) {
  const { step, steps, moves } = reading;
  const current = step.path?.[0].number ?? step.move ?? step.kind;
  /** @param {string | number} key @param {Child} label @param {import("../shell/dom.js").Request} request */
  const item = (key, label, request, attributes = {}) =>
    button(label, request, { key, "aria-current": key === current && "step", ...attributes });
  return [
    h(
      "div.ps-moves",
      { role: "group", "aria-label": "Moves" },
      item("introduction", "Start", { type: "show", step: 0 }),
      moves.map((move) => {
        const { number, asks } = move;
        return item(
          number,
          moveLabel(move),
          { type: "go", move: number },
          { "data-move": number, "data-asks": asks },
        );
      }),
      item("end", "End", { type: "show", step: steps - 1 }),
    ),
    step.kind !== "introduction" && contents(reading),
  ];
}

/**
 * After a press, scroll as little as will show a new verdict, or the board of a new step.
 * @param {HTMLElement} root
 * @param {Reading} reading
 */
function useKeptInView(root, { at, step, attempt, solution }) {
  const isInUse = root.matches(":focus-within");
  useLayoutEffect(() => {
    // Next must stay under the pointer. On a phone it does so by sticking to the foot of the window.
    const stepper = find(root, ".ps-stepper:focus-within");
    if (stepper && getComputedStyle(stepper).position !== "sticky") return;
    if (isInUse) find(root, ".ps-lesson .ps-grid")?.scrollIntoView?.({ block: "nearest" });
  }, [at, step.html]);
  useLayoutEffect(() => {
    // A solution may be long, so only its first line is brought in.
    if (isInUse)
      find(root, solution ? ".ps-verdict > p" : ".ps-verdict")?.scrollIntoView?.({ block: "nearest" });
  }, [attempt.verdict, attempt.given]);
}

/**
 * @param {KeyboardEvent} event
 * @param {Reading} reading
 * @param {import("../shell/dom.js").Send} send
 */
function stepByArrow(event, reading, send) {
  const { path, variations } = reading.step;
  // Up and down scroll the page, except where there is a variation to step into or out of.
  const request = {
    ArrowLeft: { type: "back" },
    ArrowRight: { type: "next", held: event.repeat },
    ArrowDown: (path || variations?.length) && { type: "enter" },
    ArrowUp: path && { type: "leave" },
    Escape: path && { type: "leave" },
  }[event.key];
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
  const { at, steps, step, checks } = reading;
  const open = isOpen(reading) && checks;
  const endsVariation = step.path?.at(-1)?.number === step.move;
  return h(
    "div.ps-buttons.ps-stepper",
    {},
    button(
      "Back",
      { type: "back" },
      { key: "back", "aria-disabled": at === 0, "data-repeat": true, "aria-keyshortcuts": "ArrowLeft" },
    ),
    button(
      open ? "Skip" : endsVariation ? "On with the lesson" : "Next",
      { type: "next" },
      {
        key: "next",
        "aria-disabled": at === steps - 1,
        "aria-keyshortcuts": "ArrowRight",
        "data-primary": !open && at !== steps - 1,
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
  const { step, attempt, solution, playing } = reading;
  if (playing) return { onSquare: "place", preview: playing.card, last: playing.last };
  /** @type {Record<string, import("../board/grid.js").SquareMark>} */
  const squares = {};
  /** @type {Record<string, import("../board/grid.js").LineMark>} */
  const lines = {};
  /** @param {string} square @param {import("../board/grid.js").SquareMark} look */
  const addMark = (square, look) => Object.assign(squares, { [square]: { ...squares[square], ...look } });
  for (const name of step.highlight ?? []) {
    if (name.includes(" ")) lines[name] = { lit: true };
    else addMark(name, { ring: true });
  }
  // The moves of a variation carry their numbers, so that it can be read from the board.
  for (const { number, square, mark } of step.path ?? []) {
    if (square && number <= (step.move ?? 0)) addMark(square, { tag: `${number} ${mark}`.trim() });
  }
  if (step.square && !step.path) addMark(step.square, { tag: `played ${step.mark}`.trim() });
  if (step.asks === "square") {
    for (const square of attempt.wrong) addMark(square, { tag: "tried" });
    for (const [square, note] of Object.entries(solution?.losses ?? {})) addMark(square, { note });
    for (const square of solution?.squares ?? []) addMark(square, { ring: true });
    if (["right", "noted"].includes(attempt.verdict)) addMark(attempt.given, { tag: "yours" });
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
