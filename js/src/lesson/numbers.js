// Judging a typed number in an export. It is the twin of teaching/answers.py, which gives the reasons.
// One table of cases tests both.

import { sides, workings } from "./arithmetic.js";

/** @typedef {{value: number, ratio: string, unit: number, figures: number, exact: boolean, count?: boolean, percent?: boolean}} Figure */
/** @typedef {{answer: Figure, tolerance: number | null, feedback: [Figure, string][]}} Key */

export const MAX_LENGTH = 200;
const SLACK = 0.001;
const NEAR = 0.01;
const [FLOAT_FIGURES, FLOAT_NOISE] = [12, 1e-10];
// Python compares fractions exactly. This much covers the rounding of doubles.
const NOISE = 4 * Number.EPSILON;
const LONGEST_SHOWN = 24;

/**
 * @param {Key} key
 * @param {string} typed
 * @returns {[import("./types.js").Attempt["verdict"], string]} The verdict, and any feedback.
 */
export function judge({ answer, tolerance, feedback }, typed) {
  const meanings = readings(typed);
  if (!meanings.length) return ["unreadable", ""];
  const known = feedback.flatMap(([wrong, html]) =>
    meanings
      .filter((one) => matches(one, wrong, tolerance))
      .map((one) => ({ one, html, gap: Math.abs(one.value - wrong.value), same: one.ratio === wrong.ratio })),
  );
  const mistaken = known.filter(({ same }) => same).map(({ one }) => one);
  if (meanings.some((one) => !mistaken.includes(one) && matches(one, answer, tolerance)))
    return ["right", ""];
  if (known.length) return ["wrong", known.sort((one, other) => one.gap - other.gap)[0].html];
  const isChance = answer.value > 0 && answer.value < 1;
  const lacksPercent = (/** @type {Figure} */ one) =>
    !one.percent &&
    one.value > 1 &&
    matches({ ...one, value: one.value / 100, unit: one.unit / 100, exact: false }, answer, tolerance);
  if (isChance && meanings.some(lacksPercent)) return ["percent", ""];
  const isRough = (/** @type {Figure} */ one) =>
    one.unit ? shortens(one, answer, 1) : !one.exact && isNear(one, answer);
  return [!answer.count && meanings.some(isRough) ? "rough" : "wrong", ""];
}

/** @param {string} typed */
export function readings(typed) {
  /** @type {Figure[][]} */
  let chain = [];
  for (const side of typed.trim().length <= MAX_LENGTH ? sides(typed) : []) {
    const meanings = workings(side).map(figure);
    chain = meanings.length ? [...chain, meanings] : [];
  }
  const found = chain.find(([first]) => first.exact) ?? chain.at(-1) ?? [];
  return found.filter((one) => chain.every((side) => side.some((other) => agrees(other, one))));
}

/**
 * What a fraction or some working comes to, to show back to whoever typed it. One number needs nothing.
 * @param {string} typed
 */
export function workedOut(typed) {
  const shown = readings(typed).flatMap(({ value, ratio, unit, exact }) => {
    const decimal = Number(value.toPrecision(Math.abs(value) < 10 ? 3 : 5));
    const isShort = exact && ratio.length <= LONGEST_SHOWN;
    if (unit) return [];
    if (isShort) return ratio.includes("/") ? `${ratio} ${decimal === value ? "=" : "≈"} ${decimal}` : ratio;
    return decimal === value ? `${decimal}` : `about ${decimal}`;
  });
  return shown.join(", or ");
}

/** @param {ReturnType<typeof workings>[number]} working @returns {Figure} */
function figure({ ratio: [n, d], tokens }) {
  const [value, ratio] = [Number(`${(n * 10n ** 240n) / d}e-240`), d === 1n ? `${n}` : `${n}/${d}`];
  const [first, ...rest] = tokens.slice(Number(tokens[0] === "+" || tokens[0] === "-"));
  const percent = tokens.includes("%");
  if (typeof first !== "string" && first.unit && rest.length === Number(percent)) {
    const unit = first.unit / (percent ? 100 : 1);
    return { value, ratio, unit, figures: first.figures ?? 0, exact: false, percent };
  }
  const exact = !percent && tokens.every((one) => typeof one === "string" || one.isWhole);
  return { value, ratio, unit: 0, figures: 0, exact, percent };
}

/** @param {Figure} one @param {Figure} other */
function agrees(one, other) {
  if (one.exact && other.exact) return one.ratio === other.ratio;
  return isNear(one, other) || shortens(one, other, 1) || shortens(other, one, 1);
}

/** @param {Figure} one @param {Figure} other */
const isNear = (one, other) => near(one, other, NEAR * Math.abs(other.value));

/** @param {Figure} one @param {Figure} other @param {number} allowed */
function near(one, other, allowed) {
  const size = Math.max(Math.abs(one.value), Math.abs(other.value));
  return Math.abs(one.value - other.value) <= allowed + NOISE * size;
}

/** @param {Figure} given @param {Figure} answer @param {number | null} tolerance */
function matches(given, answer, tolerance) {
  if (tolerance !== null) return near(given, answer, tolerance);
  if (answer.count || (given.exact && answer.exact)) return given.ratio === answer.ratio;
  if (given.exact && answer.figures >= FLOAT_FIGURES)
    return near(given, answer, FLOAT_NOISE * Math.abs(answer.value));
  const slack = Number.isInteger(answer.value) ? 0 : SLACK * Math.abs(answer.value);
  return near(given, answer, slack) || shortens(given, answer, 2) || shortens(answer, given, 2);
}

/** @param {Figure} short @param {Figure} full @param {number} figures */
function shortens(short, full, figures) {
  if (short.figures < figures) return false;
  const cut = (full.value - short.value) * Math.sign(short.value);
  const isCutOff = short.figures >= 3 && cut > 0 && cut < short.unit - NOISE * Math.abs(full.value);
  return near(short, full, short.unit / 2) || isCutOff;
}
