// Pieces that the reader and the editor share.

import { chip } from "../board/cards.js";
import { button, h } from "../shell/dom.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("../board/grid.js").SquareMark} SquareMark */

/**
 * An author's text. This is the one place where a lesson becomes markup, and Python has made it safe.
 * @param {string} html
 */
export function prose(html) {
  if (!html) return null;
  // Python escapes every "<" in text and in attributes, so this finds only links.
  const __html = html.replaceAll("<a ", '<a data-lm-suppress-shortcuts="true" ');
  // The last two classes keep a host from reading what is left of any dollar signs as mathematics.
  return h("div.ps-prose.tex2jax_ignore.mathjax_ignore", { dangerouslySetInnerHTML: { __html } });
}

/**
 * Marks for the grid.
 * @param {string[]} names Squares and lines.
 */
export function highlights(names) {
  /** @type {Record<string, SquareMark>} */
  const squares = {};
  /** @type {Record<string, import("../board/grid.js").LineMark>} */
  const lines = {};
  for (const name of names) {
    if (name.includes(" ")) lines[name] = { lit: true };
    else squares[name] = { ring: true };
  }
  return { squares, lines };
}

/**
 * @param {Record<string, SquareMark>} squares
 * @param {string} square
 * @param {SquareMark} mark
 */
export function addMark(squares, square, mark) {
  squares[square] = { ...squares[square], ...mark };
}

/**
 * @param {string | undefined} mark
 * @param {string} [meaning]
 */
export function markBadge(mark, meaning) {
  const tone = mark?.startsWith("!") ? "good" : "bad";
  return mark && h("span.ps-mark", { "data-tone": tone }, mark, meaning && ` ${meaning}`);
}

/**
 * The move list, between a button for the start and one for the end.
 * @param {Entry[]} moves
 * @param {number | string | null} current A move's number, "introduction" or "end".
 * @param {(place: number | "introduction" | "end") => import("../shell/dom.js").Request} request
 */
export function moveList(moves, current, request) {
  /**
   * @param {number | "introduction" | "end"} place
   * @param {import("../shell/dom.js").Child} label
   * @param {import("../shell/dom.js").Attributes} [attributes]
   */
  const item = (place, label, attributes) =>
    button(label, request(place), { key: place, "aria-current": place === current && "step", ...attributes });

  return h(
    "div.ps-moves",
    { role: "group", "aria-label": "Moves" },
    item("introduction", "Start"),
    moves.map((move) => {
      const { number, asks, noted } = move;
      return item(number, moveLabel(move), { "data-move": number, "data-asks": asks, "data-noted": noted });
    }),
    item("end", "End"),
  );
}

/** @param {Entry} move */
export function moveLabel({ number, card, square, mark, asks }) {
  return [
    h("span.ps-unseen", {}, "Move "),
    h("small", {}, number),
    card && chip(card),
    square,
    mark && h("b", {}, mark),
    asks && h("span.ps-unseen", {}, ", has a question"),
  ];
}
