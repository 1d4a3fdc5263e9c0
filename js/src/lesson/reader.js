// The reader's screen, the same in a notebook, in the editor's preview and in an export.

import { button, closest, h, patch } from "../dom.js";
import { createGrid } from "../grid.js";
import { handAndFigures } from "../hand.js";
import { addMark, highlights, moveList } from "./parts.js";
import { isOpen, ownGamePanel, stepPanel } from "./step_panel.js";

/** @typedef {import("./types.js").Reading} Reading */
/** @typedef {import("../dom.js").Request} Request */

/**
 * @param {(request: Request) => void} send
 * @param {HTMLElement} keyboard The element whose arrow keys step through the lesson.
 * @param {string} titleTag
 */
export function createReader(send, keyboard, titleTag = "h2") {
  const grid = createGrid();
  const title = h(`${titleTag}.ps-lesson-title.tex2jax_ignore.mathjax_ignore`);
  const top = h("div.ps-top");
  const side = h("div.ps-side");
  const foot = h("div.ps-foot");
  const element = h("div.ps-lesson", {}, title, h("div.ps-layout", {}, top, grid.element, side), foot);
  /** @type {Reading} */
  let reading;

  /** @param {KeyboardEvent} event */
  function step(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!by || modified || !element.isConnected || reading.playing) return;
    const field = /** @type {HTMLInputElement | null} */ (closest(event, "input, textarea, select"));
    // Arrows belong to the grid while it waits for a square, and to a field that has text in it.
    if (field?.value || (closest(event, ".ps-grid") && wantsSquare(reading))) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down stops at a question.
    if (!(event.repeat && by > 0 && isOpen(reading))) send({ type: "show", step: reading.at + by });
  }

  keyboard.addEventListener("keydown", step, { capture: true });
  // JupyterLab cancels Enter, undo and redo for any key press that reaches it from inside a cell.
  keyboard.addEventListener(
    "keydown",
    (event) => closest(event, "input, textarea") && event.stopPropagation(),
  );
  // Not a form's submit event, which a sandboxed frame may withhold.
  const check = () => send({ type: "answer", text: side.querySelector("input")?.value ?? "" });
  side.addEventListener("click", (event) => closest(event, "[data-check]") && check());
  side.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !closest(event, "input")) return;
    // A right answer moves the focus to Next, which this same key would then press.
    event.preventDefault();
    check();
  });

  return {
    element,
    focus() {
      /** @type {HTMLElement | null} */ (side.querySelector('[data-key="next"]'))?.focus({
        preventScroll: true,
      });
    },
    /** @param {Reading} fresh */
    draw(fresh) {
      reading = fresh;
      const { step, playing, steps } = reading;
      const shown = playing ?? step.variations?.find(({ square }) => square === reading.variation) ?? step;
      title.textContent = reading.title;
      grid.update(shown.board, marksOf(reading));
      const placed = Object.keys(shown.board.cards).length;
      patch(
        top,
        handAndFigures(shown.card, [
          ["Score", shown.score],
          ["Cards left", 25 - placed],
          ["Table", shown.table],
        ]),
      );
      patch(
        side,
        playing ? ownControls(playing) : controls(reading, placed < 25),
        h("div.ps-panel", { "aria-live": "polite" }, playing ? ownGamePanel(playing) : stepPanel(reading)),
      );
      const ends = { introduction: 0, end: steps - 1 };
      patch(
        foot,
        moveList(reading.moves, step.move ?? step.kind, (place) =>
          typeof place === "number" ? { type: "go", move: place } : { type: "show", step: ends[place] },
        ),
        h("p.ps-note.ps-table-points", {}, reading.points),
      );
    },
  };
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
      { type: "show", step: at - 1 },
      { key: "back", "aria-disabled": at === 0, "data-repeat": true, "aria-keyshortcuts": "ArrowLeft" },
    ),
    button(
      open ? "Skip" : "Next",
      { type: "show", step: at + 1 },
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
 * @returns {import("../grid.js").Marks & import("../grid.js").Options}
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
