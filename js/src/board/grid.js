// The grid: squares, the lines' results, and what is marked on them. It knows no rules.

import { createElement } from "preact";
import { useRef, useState } from "preact/hooks";
import { closest, h } from "../shell/dom.js";
import { cardFace, cardName } from "./cards.js";
import { gridKey } from "./keys.js";
import { memo } from "./memo.js";

/**
 * @typedef {object} Board
 * @property {string} grid "fixed" or "floating".
 * @property {number[]} rows The rows that are still within reach.
 * @property {string[]} columns
 * @property {Record<string, string>} cards By square.
 * @property {string[]} legal
 * @property {Record<string, {hand: string, points: number}>} results By finished line.
 *
 * @typedef {object} SquareMark
 * @property {boolean} [ring] A gold ring.
 * @property {string} [tag] A word on the square's top edge, such as "best".
 * @property {string} [note] A few characters in an empty square.
 * @property {number} [heat] From 0 to 1.
 * @property {string} [ghost] A card shown as if it were placed here.
 *
 * @typedef {object} LineMark
 * @property {boolean} [lit]
 * @property {string} [figure] Shown, with `text`, in place of the line's result.
 * @property {string} [text]
 *
 * @typedef {object} Marks What is marked on the grid, and what a press on it does.
 * @property {Record<string, SquareMark>} [squares]
 * @property {Record<string, LineMark>} [lines]
 * @property {string | null} [preview] The card that a legal square shows under the pointer or the focus.
 * @property {string | null} [last] The square just played.
 * @property {string | null} [onSquare] The type of request, with `square`, that a square makes.
 * @property {string | null} [onLine] The type of request, with `line`, that a line's end makes.
 * @property {boolean} [invite] Whether the ends of unfinished lines invite a look at their odds.
 * @property {boolean} [anySquare] Whether filled squares make the request too.
 * @property {boolean} [even] Whether a floating grid's lines are all one size, as they are when they hold figures.
 */

/**
 * A figure with a true minus sign.
 * @param {string | number} figure
 */
export const signed = (figure) => String(figure).replace(/^-/, "−");

/** Finds the one cell that Tab stops at. */
export const GRID_STOP = '.ps-grid [tabindex="0"]';

/**
 * @param {Board} board
 * @param {Marks} marks
 */
export const grid = (board, marks) => createElement(Grid, { board, marks });

/**
 * Keeps track of the cell under the pointer and the cell with the focus.
 * @param {{board: Board, marks: Marks}} props
 */
function Grid({ board, marks }) {
  const [hovered, setHovered] = useState("");
  const [focus, setFocus] = useState({ cell: "", by: "" });
  const [tapped, setTapped] = useState({ cell: "", board });
  const byTouch = useRef(false);
  const chosen = tapped.board === board ? tapped.cell : "";

  /** @param {Event} event */
  const cellAt = (event) => {
    const { square, line } = closest(event, "[role=gridcell]")?.dataset ?? {};
    return square ?? line ?? "";
  };
  /** @param {FocusEvent} event */
  function onFocusIn(event) {
    const by = closest(event, ":focus-visible") ? "keyboard" : byTouch.current ? "touch" : "mouse";
    setFocus({ cell: cellAt(event), by });
    if (by === "keyboard") setHovered("");
  }
  /**
   * A finger easily misses a half-size square, so the first tap only shows which one it hit.
   * @param {MouseEvent} event
   */
  function onClick(event) {
    const square = closest(event, "[data-square][data-request]");
    if (!square || !byTouch.current || event.detail === 0 || cellAt(event) === chosen) return;
    if (!square.closest("[data-slim]")) return;
    event.stopPropagation();
    setTapped({ cell: cellAt(event), board });
  }
  const hasFigures =
    Object.values(marks.squares ?? {}).some(({ note }) => note) ||
    Object.values(marks.lines ?? {}).some(({ figure }) => figure != null);
  const { length: across } = board.columns;
  const { length: down } = board.rows;
  const isEven = across + down > 10 && (marks.even || hasFigures);
  // A click or a tap leaves the focus on the square that it fills, which should not stay lit.
  const showsFocus = focus.by === "keyboard" || (focus.by === "touch" && !board.cards[focus.cell]);

  return h(
    "div.ps-grid",
    {
      role: "grid",
      "aria-label": "Poker Solitaire grid",
      "data-even": isEven,
      style: isEven ? `--ps-across:${5 / across};--ps-down:${5 / down}` : null,
      onKeyDown: gridKey,
      onClick,
      onPointerDown(/** @type {PointerEvent} */ event) {
        byTouch.current = event.pointerType === "touch";
      },
      onFocusIn,
      onFocusOut: () => setFocus((last) => ({ ...last, by: "" })),
      onPointerMove: (/** @type {PointerEvent} */ event) =>
        event.pointerType !== "touch" && setHovered(cellAt(event)),
      onPointerLeave: () => setHovered(""),
    },
    rowsOf(board, marks, hovered || chosen || (showsFocus ? focus.cell : ""), focus.cell, chosen),
  );
}

/**
 * A style that shrinks a long figure, from a table of large points, to the room for five characters.
 * @param {string | number} figure
 */
function fit(figure) {
  const { length } = String(figure);
  return length > 5 ? `zoom:${(5 / length).toFixed(2)}` : null;
}

/**
 * @param {Board} board
 * @param {Marks} marks
 * @param {string} active The square or line whose row and column are lit.
 * @param {string} lastFocused
 * @param {string} chosen The square that waits for a second tap.
 */
function rowsOf(board, marks, active, lastFocused, chosen) {
  const { squares = {}, lines = {} } = marks;
  const { rows, columns } = board;
  const keys = [
    ...rows.flatMap((row) => [`row ${row}`, ...columns.map((column) => column + row)]),
    ...columns.map((column) => `column ${column}`),
  ];
  const centre = columns[columns.length >> 1] + rows[rows.length >> 1];
  const stop = keys.includes(lastFocused) ? lastFocused : centre;
  const pointed = active.length === 2 ? [`row ${active[1]}`, `column ${active[0]}`] : [active];

  // Lines that a floating grid has yet to settle on are half size. They come in pairs,
  // one on each side, so the table keeps its size and so does every card.
  /** @param {number} at @param {unknown[]} all */
  const slim = (at, all) => at < all.length - 5 || at >= 5;

  /** @param {string[]} names */
  const light = (...names) => ({
    "data-lit": names.some((name) => pointed.includes(name)),
    "data-marked": names.some((name) => lines[name]?.lit),
  });

  /** @param {string} key */
  const cell = (key) => ({ key, role: "gridcell", tabindex: key === stop ? 0 : -1 });

  /** @param {string} name @param {number} x */
  function square(name, x) {
    const card = board.cards[name];
    const legal = board.legal.includes(name);
    const mark = name === chosen ? { ...squares[name], ring: true, tag: "tap again" } : (squares[name] ?? {});
    const pressable = marks.onSquare && (legal || marks.anySquare);
    const ghost = mark.ghost ?? (legal && name === active && !mark.note ? marks.preview : null);
    const words = [name, card ? cardName(card) : "empty", mark.note, mark.tag];
    const attributes = {
      ...cell(name),
      ...light(`row ${name[1]}`, `column ${name[0]}`),
      "data-square": name,
      "data-request": pressable ? JSON.stringify({ type: marks.onSquare, square: name }) : null,
      "data-repeat": name === chosen,
      "data-slim": slim(x, columns),
      "data-closed": !card && !legal,
      "data-ring": mark.ring,
      "data-last": name === marks.last,
      "data-hot": (mark.heat ?? 0) > 0.5,
      "aria-label": words.filter(Boolean).join(", "),
      "aria-disabled": !pressable,
      style: mark.heat == null ? null : `--ps-heat:${mark.heat}`,
    };
    return memo(name, [...Object.values(attributes), ghost], () =>
      h(
        "div.ps-square",
        attributes,
        h(
          "div.ps-slot",
          {},
          card ? cardFace(card) : ghost && cardFace(ghost, "ghost"),
          !card && mark.note && h("b", { style: fit(mark.note) }, mark.note),
        ),
        " ",
        mark.tag && h("span.ps-tag", {}, mark.tag),
      ),
    );
  }

  /** @param {string} name @param {boolean} [narrow] */
  function end(name, narrow) {
    const result = board.results[name];
    const mark = lines[name] ?? {};
    const noted = mark.figure != null || mark.text != null;
    const [figure, text] = noted ? [mark.figure, mark.text] : [result && signed(result.points), result?.hand];
    const said = noted
      ? [text, figure].filter(Boolean).join(" ")
      : result && `${text}, ${figure} point${result.points === 1 ? "" : "s"}`;
    const invite = marks.invite && !noted && !result;
    const attributes = {
      ...cell(name),
      ...light(name),
      "data-line": name,
      "data-request": marks.onLine ? JSON.stringify({ type: marks.onLine, line: name }) : null,
      "data-slim": narrow,
      "data-nothing": !noted && result?.points === 0,
      "aria-label": `${name}, ${said || "unfinished"}${invite ? ", show odds" : ""}`,
    };
    return memo(name, [...Object.values(attributes), figure, text, noted], () =>
      h(
        "div.ps-end",
        attributes,
        text && h("span", {}, text),
        " ",
        figure != null && h("b", { "data-result": !noted, style: fit(figure) }, figure),
        invite && h("span.ps-invite", {}, "%"),
      ),
    );
  }

  const corner = () => h("div.ps-label", { "aria-hidden": true });
  return [
    h(
      "div.ps-heads",
      { role: "row" },
      corner(),
      columns.map((column, x) =>
        h(
          "div.ps-head",
          { key: column, role: "columnheader", "data-slim": slim(x, columns), ...light(`column ${column}`) },
          column,
        ),
      ),
    ),
    rows.map((row, y) =>
      h(
        "div.ps-row",
        { key: row, role: "row", "data-slim": slim(y, rows) },
        h("div.ps-label", { role: "rowheader", ...light(`row ${row}`) }, row),
        columns.map((column, x) => square(column + row, x)),
        end(`row ${row}`),
      ),
    ),
    h(
      "div.ps-ends",
      { role: "row" },
      corner(),
      columns.map((column, x) => end(`column ${column}`, slim(x, columns))),
    ),
  ];
}
