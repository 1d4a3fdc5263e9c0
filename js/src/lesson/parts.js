// Pieces that the reader and the editor share.

import { chip } from "../board/cards.js";
import { h } from "../shell/dom.js";

/** @typedef {import("./types.js").Entry} Entry */

/** Classes that keep a host from reading the dollar signs in an element as mathematics. */
export const NO_MATHJAX = "tex2jax_ignore.mathjax_ignore";

/**
 * An author's text. This is the one place where a lesson becomes markup, and Python has made it safe.
 * @param {string} html
 */
export function prose(html) {
  if (!html) return null;
  // Python escapes every "<" in text and in attributes, so this finds only links.
  const __html = html.replaceAll("<a ", '<a data-lm-suppress-shortcuts="true" ');
  return h("div.ps-prose", { dangerouslySetInnerHTML: { __html } });
}

/**
 * An answer as it is shown: a choice as Python drew it, and anything else as it was typed.
 * @param {import("./types.js").Step} step
 * @param {string} [answer]
 */
export function shownAnswer({ choices }, answer = "") {
  const __html = new Map(choices).get(answer);
  return __html ? h("span.ps-prose.ps-choice", { dangerouslySetInnerHTML: { __html } }) : answer;
}

/** @param {Entry} move */
export function moveLabel({ number, card, square, mark, asks }) {
  return [
    h("span.ps-spoken", {}, "Move "),
    h("small", {}, number),
    card && chip(card),
    square,
    mark && h("b", {}, mark),
    asks && h("span.ps-spoken", {}, ", has a question"),
  ];
}
