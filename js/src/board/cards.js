// Cards, drawn from the art that the still pictures use too. A card is its text, as "Ts".

import source from "../../../pokersol_widget/views/card_art.json" with { type: "json" };
import { h } from "../shell/dom.js";

const art = /** @type {Record<string, Record<string, string>>} */ (/** @type {unknown} */ (source));

export const RANKS = [..."23456789TJQKA"];
export const SUITS = [..."shdc"];
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];

/** @param {string} suit */
export const suitName = (suit) => SUIT_NAMES[SUITS.indexOf(suit)];

/** @param {string} card */
export const cardName = (card) => `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${suitName(card[1])}`;

/** @param {string} rank */
export const rankText = (rank) => (rank === "T" ? "10" : rank);

/**
 * A card's face as SVG shapes, in the ink given.
 * @param {string} card
 * @param {string} ink
 */
export function cardShapes([rank, suit], ink) {
  const court = art.courts[rank] ?? "";
  /** @type {Record<string, string>} */
  const parts = {
    ink,
    court,
    rank: art.ranks[rank],
    pip: art.pips[suit],
    place: art.places[court ? "court" : "plain"],
  };
  return source.template.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
}

/**
 * Give an element the inks of two or of four colours, for all cards inside it.
 * @param {HTMLElement} root
 * @param {boolean} fourColor
 */
export function setInks(root, fourColor) {
  for (const suit of SUITS)
    root.style.setProperty(`--ps-${suit}`, art[fourColor ? "fourInks" : "inks"][suit]);
}

/** @param {string} suit */
export const inkOf = (suit) => `color:var(--ps-${suit})`;

/**
 * A whole card. It is hidden from screen readers: name it on what holds it.
 * @param {string} card
 * @param {"card" | "ghost"} [kind] A ghost shows where a card would go.
 */
export function cardFace(card, kind = "card") {
  return h(`svg.ps-${kind}`, {
    key: kind + card,
    viewBox: "0 0 60 84",
    // A square that is too short or too narrow shows the corner with the rank.
    preserveAspectRatio: "xMinYMin slice",
    style: inkOf(card[1]),
    "aria-hidden": true,
    dangerouslySetInnerHTML: { __html: cardShapes(card, "currentColor") },
  });
}

/** @param {string} suit */
export function pip(suit) {
  return h("svg.ps-pip", { viewBox: "-11 -11 22 22", "aria-hidden": true }, h("path", { d: art.pips[suit] }));
}

/**
 * A card small enough for a line of text.
 * @param {string} card
 */
export function chip(card) {
  const attributes = { role: "img", "aria-label": cardName(card), style: inkOf(card[1]) };
  return h("span.ps-chip", attributes, rankText(card[0]), pip(card[1]));
}
