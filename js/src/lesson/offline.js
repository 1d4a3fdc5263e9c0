// A reader's way through an exported lesson, with no kernel. It is the twin of teaching/lessons/reading.py.

import { recall, remember } from "../shell/storage.js";
import { judge, readings } from "./numbers.js";

/** @typedef {import("./types.js").Attempt} Attempt */
/** @typedef {import("../shell/dom.js").Request} Request */
/**
 * @typedef {import("./numbers.js").Key & {replies: [string, string][]}} Key
 * @typedef {{links: Record<string, number>, key?: Key, hint?: string, solution?: import("./types.js").Solution}} Hidden
 *
 * @typedef {object} Script What `script_json` in teaching/lessons/handout.py gives.
 * @property {string} title
 * @property {boolean} checks
 * @property {number} length How many steps lead from the introduction to the end.
 * @property {(import("./types.js").Step & Hidden)[]} steps
 * @property {{title: string, points: string, steps: number[], moves: import("./types.js").Move[]}[]} chapters
 */

/** @type {Attempt} */
const UNTRIED = { verdict: "", given: "", html: "", wrong: [], hint: "" };

/**
 * In a copy without answers a question stays open, and only notes the last answer that it was given.
 * @param {Script} script
 */
export function createReading({ title, checks, length, steps, chapters }) {
  let at = 0;
  /** @type {number[]} The furthest step that has been shown in each chapter. */
  let reached = [0];
  /** @type {Attempt[]} */
  let attempts = [];
  /** @type {string[]} */
  let outcomes = [];

  /** @param {number} index */
  function show(index) {
    at = index < steps.length ? Math.max(index, 0) : length - 1;
    let main = at;
    while (main >= length) main = steps[main].links.leave;
    const { chapter } = steps[at];
    reached[chapter] = Math.max(reached[chapter] ?? 0, main);
  }

  /** @param {number | undefined} move @param {number} chapter */
  function go(move, chapter) {
    const { steps: all, moves } = chapters[chapter];
    const own = moves.find(({ number }) => number === move)?.steps;
    if (own) show(own.find((index) => !outcomes[index]) ?? own[own.length - 1]);
    else show(all.find((index) => steps[index].kind !== "introduction") ?? 0);
  }

  /** @param {Attempt["verdict"]} verdict @param {string} given @param {string} html */
  function note(verdict, given, html) {
    const { wrong: earlier, hint } = attempts[at] ?? UNTRIED;
    const wrong = verdict === "wrong" ? [...earlier, given] : earlier;
    attempts[at] = { verdict, given, html, wrong, hint };
    const isFirst = !wrong.length && !hint;
    if (verdict === "revealed") outcomes[at] = "revealed";
    if (verdict === "right") outcomes[at] = isFirst ? "first_try" : "later_try";
  }

  /** @param {string} given */
  function answer(given) {
    const { asks, key, solution } = steps[at];
    if (!key) {
      note(asks !== "number" || readings(given).length ? "noted" : "unreadable", given.trim(), "");
    } else if (asks !== "number") {
      const isRight = (solution?.squares ?? [solution?.answer]).includes(given);
      note(isRight ? "right" : "wrong", given, new Map(key.replies).get(given) ?? "");
    } else {
      const [verdict, html] = judge(key, given);
      note(verdict, given.trim(), html);
    }
  }

  /** @param {number[]} indexes */
  const questions = (indexes) => indexes.filter((index) => steps[index].kind === "question");
  const asked = questions([...steps.keys()]);

  function tally() {
    /** @type {Record<string, number>} */
    const counts = { first_try: 0, later_try: 0, revealed: 0, skipped: 0 };
    for (const index of asked) {
      const outcome = outcomes[index] ?? (reached.some((far) => index < far) && "skipped");
      if (outcome) counts[outcome] += 1;
    }
    return counts;
  }

  return {
    /** @param {Request} request */
    handle({ type, held, step, move, chapter, square, text }) {
      const { kind, links, hint = "" } = steps[at];
      const isOpen = kind === "question" && !outcomes[at];
      if (type in links) show(held && isOpen ? at : links[type]);
      else if (type === "show") show(Number(step));
      else if (type === "go") go(Number(move), chapter ? Number(chapter) - 1 : steps[at].chapter);
      else if (type === "answer" && isOpen) answer(String(square ?? text));
      else if (type === "hint" && isOpen) attempts[at] = { ...(attempts[at] ?? UNTRIED), hint };
      else if (type === "reveal" && isOpen && checks) note("revealed", "", "");
      else if (type === "restart") [at, reached, attempts, outcomes] = [0, [0], [], []];
    },
    /** Each question's step, and how it stands. */
    answers: () => asked.map((step) => ({ step, ...(attempts[step] ?? UNTRIED) })),
    /** @returns {import("./types.js").Reading} */
    view() {
      const { links, key, hint, solution, ...step } = steps[at];
      const { points, moves } = chapters[step.chapter];
      const furthest = reached[step.chapter];
      return {
        title,
        chapters: chapters.map((chapter) => {
          const own = questions(chapter.steps);
          const done = own.filter((index) => outcomes[index] || attempts[index]?.verdict === "noted");
          return { title: chapter.title, asked: own.length, done: done.length };
        }),
        points,
        checks,
        at,
        steps: length,
        step,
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

/**
 * Keep a reading across a reload, by storing its requests and making them again. Tabs share one list of them.
 * @param {ReturnType<typeof createReading>} reading
 * @param {string} name What the browser stores them under. It must change if the lesson does.
 */
export function remembered(reading, name) {
  /** @type {Request[]} */
  let requests = [];
  /** @type {string | null} What was stored when this tab last looked. */
  let known = null;

  function replay() {
    known = recall(name);
    try {
      requests = JSON.parse(known ?? "[]");
      for (const request of [{ type: "restart" }, ...requests]) reading.handle(request);
      reading.view();
    } catch {
      requests = [];
      reading.handle({ type: "restart" });
    }
  }

  /** @param {Request} request */
  function take(request) {
    reading.handle(request);
    requests = request.type === "restart" ? [] : [...requests, request];
  }

  /** Take in what another tab has stored, and stay on the same step. */
  function catchUp() {
    if (recall(name) === known) return;
    const step = reading.view().at;
    replay();
    take({ type: "show", step });
  }

  replay();
  return {
    ...reading,
    catchUp,
    /** @param {Request} request */
    handle(request) {
      catchUp();
      take(request);
      remember(name, JSON.stringify(requests));
      known = recall(name);
    },
  };
}
