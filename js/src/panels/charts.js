// The pictures in panels. The kernel works out the numbers; these place them.

import { chip } from "../board/cards.js";
import { h } from "../shell/dom.js";

/** @typedef {{label: string, value?: string, cards?: string[], chance?: boolean, best?: boolean, children?: Branch[]}} Branch */

/**
 * A tree of choices (squares) and chances (circles).
 * @param {{branches: Branch[]}} block
 * @returns {import("../shell/dom.js").Child}
 */
export function tree({ branches }) {
  return h(
    "ul.ps-tree",
    // The branches of chance scroll, and the keyboard must reach what scrolls.
    branches[0].chance ? { tabindex: 0, "aria-label": "Next cards" } : {},
    branches.map(({ label, value, cards = [], chance, best, children }) =>
      h(
        "li",
        { "data-chance": chance, "data-best": best },
        h("div", {}, h("span", {}, label), h("span.ps-chips", {}, cards.map(chip)), h("b", {}, value)),
        children && tree({ branches: children }),
      ),
    ),
  );
}

/**
 * Each move's luck and loss as bars on one scale. A move's column is a button.
 * @param {{moves: {number: number, luck: number, loss: number, label: string}[], headings: string[], stop: number}} block
 */
export function swings({ moves, headings, stop }) {
  const up = Math.max(0, ...moves.map((move) => move.luck));
  const down = Math.max(0, ...moves.map((move) => -move.luck));
  const lost = Math.max(0, ...moves.map((move) => move.loss));
  const scale = 120 / (up + down + lost || 1);
  const heading = 20;
  const zero = heading + up * scale;
  const losses = zero + down * scale + heading + 6;
  /** @param {string} kind @param {number} top @param {number} points */
  const bar = (kind, top, points) => h(`i.ps-${kind}`, { style: `top:${top}px;height:${points * scale}px` });
  /** @param {string} text @param {number} top @param {number} rule */
  const strip = (text, top, rule) => [
    h("span.ps-strip", { style: `top:${top}px`, "aria-hidden": true }, text),
    h("i.ps-zero", { style: `top:${rule}px` }),
  ];
  const columns = moves.map(({ number, luck, loss, label }, at) =>
    h(
      "div",
      {
        role: "gridcell",
        tabindex: number === stop ? 0 : -1,
        title: label,
        "aria-label": label,
        "data-request": JSON.stringify({ type: "open_move", number }),
      },
      bar("luck", zero - Math.max(luck, 0) * scale, Math.abs(luck)),
      bar("loss", losses, loss),
      (at === 0 || number % 5 === 0) && h("span", {}, number),
    ),
  );
  return h(
    "div.ps-swings",
    {},
    strip(headings[0], 0, zero),
    strip(headings[1], losses - heading, losses),
    h("div", { role: "grid", "aria-label": "Moves" }, h("div", { role: "row" }, columns)),
  );
}

const dealsLabel = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * A running frequency against its exact chance, with the number of deals on a log scale.
 * @param {{label: string, exact: number, top: number, ticks: {share: number, label: string}[], points: number[][]}} block
 */
export function settling({ label, exact, top: ceiling, ticks, points }) {
  const letterWidth = 6.5;
  const left = 8 + letterWidth * Math.max(...ticks.map((tick) => tick.label.length));
  const [right, top, bottom] = [312, 8, 108];
  const [deals, share] = points.at(-1) ?? [1, 0];
  const decades = Math.max(2, Math.ceil(Math.log10(deals)));
  /** @param {number} count */
  const x = (count) => left + ((right - left) * Math.log10(count)) / decades;
  /** @param {number} frequency */
  const y = (frequency) => bottom - ((bottom - top) * frequency) / ceiling;
  const running = h("path.ps-running", { d: `M${points.map(([n, p]) => `${x(n)} ${y(p)}`).join("L")}` });
  return h(
    "svg.ps-settling",
    { viewBox: "0 0 340 126", role: "img", "aria-label": label },
    h("path.ps-axis", { d: `M${left} ${top}V${bottom}H${right}` }),
    h("path.ps-exact", { d: `M${left} ${y(exact)}H${right}` }),
    // An inner picture cuts off what runs above the axis.
    h("svg", { y: top - 1, width: 340, height: 110, viewBox: `0 ${top - 1} 340 110` }, running),
    h("circle", { cx: x(deals), cy: y(share), r: 3 }),
    ticks.map((tick) => h("text", { x: left - 4, y: y(tick.share) + 3, "text-anchor": "end" }, tick.label)),
    Array.from({ length: decades + 1 }, (_, power) =>
      h("text", { x: x(10 ** power), y: 122, "text-anchor": "middle" }, dealsLabel.format(10 ** power)),
    ),
  );
}
