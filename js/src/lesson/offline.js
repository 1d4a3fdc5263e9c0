// A reader's way through an exported lesson, with no kernel. It is the twin of teaching/lessons/progress.py.

import { judge } from "./numbers.js";

/** @typedef {import("./types.js").Attempt} Attempt */
/**
 * @typedef {import("./numbers.js").Key & {replies: Record<string, string>}} Key
 * @typedef {import("./types.js").Step & {key?: Key, solution?: import("./types.js").Solution}} Step
 *
 * @typedef {object} Script What `script_json` in screens/lesson/handout.py gives.
 * @property {string} title
 * @property {string} points
 * @property {boolean} checks
 * @property {Step[]} steps
 * @property {(import("./types.js").Entry & {steps: number[]})[]} moves
 */

/** @type {Attempt} */
const UNTRIED = { verdict: "", given: "", html: "", wrong: [] };

/** @param {Script} script */
export function createReading({ title, points, checks, steps, moves }) {
  let at = 0;
  let furthest = 0;
  /** @type {string | null} */
  let variation = null;
  /** @type {Attempt[]} */
  let attempts = [];
  /** @type {string[]} */
  let outcomes = [];

  /** @param {number} index */
  function show(index) {
    at = Math.min(Math.max(index, 0), steps.length - 1);
    furthest = Math.max(furthest, at);
    variation = null;
  }

  /** @param {Attempt["verdict"]} verdict @param {string} given @param {string} html */
  function note(verdict, given, html) {
    const wrong = [...(attempts[at]?.wrong ?? []), ...(verdict === "wrong" ? [given] : [])];
    attempts[at] = { verdict, given, html, wrong };
    if (verdict === "revealed") outcomes[at] = "revealed";
    if (verdict === "right") outcomes[at] = !wrong.length && at === furthest ? "first_try" : "later_try";
  }

  /** @param {string} given */
  function answer(given) {
    const { asks, key, solution } = steps[at];
    if (!key) return;
    if (asks === "square") {
      note(solution?.squares?.includes(given) ? "right" : "wrong", given, key.replies[given]);
    } else {
      const [verdict, html] = judge(key, given);
      note(verdict, given.trim(), html);
    }
  }

  function tally() {
    /** @type {Record<string, number>} */
    const counts = { first_try: 0, later_try: 0, revealed: 0, skipped: 0 };
    steps.forEach(({ kind }, index) => {
      const outcome = outcomes[index] ?? (index < furthest && "skipped");
      if (kind === "question" && outcome) counts[outcome] += 1;
    });
    return counts;
  }

  return {
    /** @param {import("../shell/dom.js").Request} request */
    handle({ type, held, step, move, square, text }) {
      const isOpen = checks && steps[at].kind === "question" && !outcomes[at];
      if (type === "next" && !(held && isOpen)) show(at + 1);
      else if (type === "back") show(at - 1);
      else if (type === "show") show(Number(step));
      else if (type === "answer" && isOpen) answer(String(square ?? text));
      else if (type === "reveal" && isOpen) note("revealed", "", "");
      else if (type === "variation") variation = square ? String(square) : null;
      else if (type === "go") {
        const own = moves.find(({ number }) => number === move)?.steps ?? [];
        show(own.find((index) => !outcomes[index]) ?? own[own.length - 1]);
      } else if (type === "restart") {
        [furthest, attempts, outcomes] = [0, [], []];
        show(0);
      }
    },
    /** @returns {import("./types.js").Reading} */
    view() {
      const { key, solution, ...step } = steps[at];
      return {
        title,
        points,
        checks,
        at,
        steps: steps.length,
        step,
        variation,
        attempt: attempts[at] ?? UNTRIED,
        solution: (outcomes[at] && solution) || null,
        moves: moves.map((entry) => ({
          ...entry,
          ...(entry.steps.some((index) => index > furthest) && { square: null, mark: "" }),
          ...(entry.steps[0] > furthest && { card: null }),
        })),
        tally: tally(),
        can_play: false,
        playing: null,
      };
    },
  };
}
