// The students' page: a name, then the lesson reader on that name's problems, then the code to hand in.

import { createElement } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { createReading, remembered } from "../lesson/offline.js";
import { Reader } from "../lesson/reader.js";
import { deckTable } from "../panels/deck.js";
import { button, find, h, onRequest } from "../shell/dom.js";
import { recall, remember, withStorage } from "../shell/storage.js";
import { cleanName, coded, handInCode, hiddenId, MAX_NAME, nameKey, versionNumber } from "./code.js";
import { HandIn, standing } from "./hand_in.js";
import { printSheet } from "./print.js";

/**
 * @typedef {object} Homework What `export_page` in teaching/classroom/pages.py gives.
 * @property {string} id
 * @property {string} advice How to write a number.
 * @property {Record<string, string>} letters Those that count as others when a name picks a version.
 * @property {Record<string, number>} roster The version for each hidden ID. It is empty if there is no roster.
 * @property {string[]} ids With a roster, what each version's codes hold in place of the `id`.
 * @property {import("../lesson/offline.js").Script[]} versions
 *
 * @typedef {{homework: Homework, root: HTMLElement}} Props
 */

/** @param {Props} props */
export function Page({ homework, root }) {
  const key = `pokersol homework ${homework.id}`;
  // Only a reload goes straight back to the sheet. Anyone who opens the page may be the next student at this computer.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const [name, setName] = useState(() => (arrival?.type === "reload" && recall(key, "sessionStorage")) || "");

  /** @param {string} typed */
  function start(typed) {
    remember(key, typed, "sessionStorage");
    setName(typed);
  }
  useLayoutEffect(() => void (name || start("")), []);
  return name
    ? createElement(Sheet, { homework, root, name, changeName: () => start("") })
    : createElement(NameForm, { homework, root, start });
}

/** @param {Homework} homework @param {string} name @returns {number | undefined} */
const versionOf = ({ id, letters, roster, ids, versions }, name) =>
  ids.length ? roster[hiddenId(name, id)] : versionNumber(name, id, versions.length, letters);

/** @param {Props & {start: (name: string) => void}} props */
function NameForm({ homework, root, start }) {
  const hasRoster = homework.ids.length > 0;
  const [fault, setFault] = useState("");
  const [{ title, chapters }] = homework.versions;
  useLayoutEffect(() => {
    find(root, "input")?.focus();
    printSheet(title, "", [], []);
  }, []);

  function submit() {
    const typed = cleanName(root.querySelector("input")?.value ?? "");
    if (!typed) setFault(hasRoster ? "Type your ID or address first." : "Type your name or ID first.");
    else if ([...typed].length > MAX_NAME) setFault(`That is too long. Use at most ${MAX_NAME} characters.`);
    else if (versionOf(homework, typed)) start(typed);
    else
      setFault(
        `“${typed}” is not on the class list. Check it, try your email address or another ID, or ask your teacher.`,
      );
  }
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => event.key === "Enter" && !event.isComposing && submit();
  const keeping =
    withStorage(() => true) === null
      ? "This browser cannot keep your answers, so finish before you close or reload the page."
      : "This browser keeps your answers, so you can stop and come back. Type the same thing here when you do.";
  return h(
    "div.ps-homework",
    onRequest(submit),
    h("h1.ps-lesson-title", {}, title),
    h(
      "div.ps-panel.ps-alone",
      {},
      h(
        "label.ps-title",
        { for: "name" },
        hasRoster ? "Your student ID or email address" : "Your name or student ID",
      ),
      h(
        "p",
        {},
        hasRoster
          ? "Use one that the course has for you. You get problems of your own."
          : "Type it just as your teacher asked, because the name chooses your problems.",
      ),
      h(
        "div.ps-beside",
        {},
        h("input", { id: "name", type: "text", autocomplete: "off", spellcheck: false, onKeyDown }),
        button("Start", { type: "start" }, { "data-primary": true }),
      ),
      h("p.ps-fault", { role: "alert" }, fault),
      h(
        "p.ps-note",
        {},
        chapters.length === 1 ? "There is one problem. " : `There are ${chapters.length} problems. `,
        `${keeping} At the end you get a code to hand in. The page itself sends nothing.`,
      ),
    ),
  );
}

/** @param {Props & {name: string, changeName: () => void}} props */
function Sheet({ homework, root, name, changeName }) {
  const { advice, versions, ids } = homework;
  const version = versionOf(homework, name) ?? 1;
  const [script, id] = [versions[version - 1], ids[version - 1] ?? homework.id];
  // On a roster, all of a student's IDs lead to the same answers.
  const place = `pokersol ${id} ${ids.length ? "" : nameKey(name)}`;
  const reading = useMemo(() => remembered(createReading(script), place), []);
  const [, redraw] = useReducer((count) => count + 1, 0);
  const snapshot = reading.view();
  const answers = reading.answers();
  /** The step whose box has been typed in since it was last kept. */
  const typedAt = useRef(-1);
  const owner = `${name}, version\u00a0${version}`;

  /** An answer that is still being typed has not been sent, and must not be lost. */
  function keepTyping() {
    const text = root.querySelector("input")?.value.trim();
    if (text != null && typedAt.current === reading.view().at) reading.handle({ type: "answer", text });
    typedAt.current = -1;
  }
  function onInput() {
    typedAt.current = snapshot.at;
  }
  /** Show what another tab has kept. */
  function catchUp() {
    keepTyping();
    reading.catchUp();
    const box = root.querySelector("input");
    if (box) box.value = reading.view().attempt.given;
    redraw(null);
  }
  /**
   * Leaving the box must not redraw the page, or the button that is being pressed would move away.
   * @param {Event} event
   */
  function onChangeCapture(event) {
    event.stopPropagation();
    keepTyping();
  }
  /** @param {import("../shell/dom.js").Request} request */
  function send(request) {
    keepTyping();
    if (request.type === "change_name") changeName();
    else if (request.type === "print") print();
    else reading.handle(request);
    redraw(null);
  }
  const drawPaper = () =>
    printSheet(script.title, `${owner}. ${advice} ${snapshot.points}`, script.steps, reading.answers());
  useLayoutEffect(() => {
    const closing = new AbortController();
    const beforePrint = () => {
      keepTyping();
      drawPaper();
    };
    addEventListener("storage", catchUp, closing);
    addEventListener("pagehide", keepTyping, closing);
    document.addEventListener("visibilitychange", keepTyping, closing);
    addEventListener("beforeprint", beforePrint, closing);
    return () => closing.abort();
  }, []);
  // Not every phone says when it is about to print.
  useLayoutEffect(drawPaper);

  const footer = h(
    "div.ps-buttons.ps-owner",
    {},
    h("p", {}, owner),
    button(ids.length ? "Change ID" : "Change name", { type: "change_name" }),
    button("Print", { type: "print" }),
  );
  if (snapshot.step.kind === "end") {
    const code = handInCode(
      name,
      id,
      answers.map(({ step, given }) => coded(script.steps[step], given)),
    );
    return h(
      "div.ps-homework",
      onRequest(send),
      h("h1.ps-lesson-title", {}, script.title),
      createElement(HandIn, { answers, steps: script.steps, code, root }),
      h("div.ps-foot", {}, footer),
    );
  }
  const { at, step } = snapshot;
  const foot = [problemList(answers, at), step.asks === "number" && h("p.ps-note", {}, advice), footer];
  const heading = `Problem ${at + 1} of ${answers.length}`;
  const controls = stepper(at, answers.length);
  return h(
    "div.ps-homework",
    { onChangeCapture, onInput },
    createElement(Reader, {
      snapshot,
      send,
      root,
      isWholePage: true,
      heading,
      controls,
      foot,
      aside: unseen(step),
    }),
  );
}

/** @param {import("../lesson/types.js").Position} position */
function unseen({ board, card }) {
  const seen = [...Object.values(board.cards), ...(card ? [card] : [])];
  const states = Object.fromEntries(seen.map((one) => [one, "seen"]));
  return h(
    "div.ps-unseen",
    {},
    h("p.ps-note", { "aria-hidden": true }, "Unseen cards"),
    deckTable({ label: "Unseen cards", states }),
  );
}

/** @param {number} at @param {number} count */
function stepper(at, count) {
  return h(
    "div.ps-buttons.ps-stepper",
    {},
    button("Back", { type: "back" }, { key: "back", "aria-disabled": at === 0, "data-repeat": true }),
    button(
      at + 1 < count ? "Next" : "Finish",
      { type: "next" },
      { key: "next", "data-primary": true, "data-repeat": true },
    ),
  );
}

/** @param {import("./hand_in.js").Answer[]} answers @param {number} at */
function problemList(answers, at) {
  const items = answers.map((answer) => {
    const { step } = answer;
    const state = standing(answer);
    const attributes = {
      "aria-label": `Problem ${step + 1}, ${state}`,
      "aria-current": step === at && "step",
    };
    const sign = { answered: "•", "not a number": "!", "not answered": "" }[state];
    return button([step + 1, sign && h("b", {}, sign)], { type: "show", step }, attributes);
  });
  const last = button("Finish", { type: "show", step: answers.length });
  return h("div.ps-moves", { role: "group", "aria-label": "Problems" }, items, last);
}
