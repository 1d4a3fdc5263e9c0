import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createTyping } from "../src/lesson/editor/typing.js";
import { judge, readings, workedOut } from "../src/lesson/numbers.js";

const cases = JSON.parse(readFileSync(new URL("../../tests/samples/typed_numbers.json", import.meta.url)));
const figure = (text) => ({ ...readings(text)[0], count: /^-?\d+$/.test(text) });

for (const { answer, tolerance, feedback = [], verdicts } of cases) {
  test(`a number typed for ${answer} gets the verdict that Python gives`, () => {
    const key = {
      answer: figure(answer),
      tolerance: tolerance ? readings(tolerance)[0].value : null,
      feedback: feedback.map((wrong) => [figure(wrong), wrong]),
    };
    for (const [expected, spellings] of Object.entries(verdicts)) {
      for (const typed of spellings) {
        const [verdict, reply] = judge(key, typed);
        assert.equal(reply ? `known ${reply}` : verdict, expected, typed);
      }
    }
  });
}

test("working is shown back as its value, with each reading that it has", () => {
  const shown = {
    "9/38*8/37": "36/703 ≈ 0.0512",
    "8C2": "28",
    "0.5*0.3": "0.15",
    "10 105/124": "10105/124 ≈ 81.492, or 1345/124 ≈ 10.847",
    "(47/52)^40": "about 0.0175",
    0.25: "",
  };
  for (const [typed, value] of Object.entries(shown)) assert.equal(workedOut(typed), value);
});

function memoryStorage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (at) => [...items.keys()][at],
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** An editor's typing, with a kernel that answers only when told to. */
function editor(storage = memoryStorage(), storage_key = "lesson") {
  const sent = [];
  globalThis.localStorage = storage;
  const typing = createTyping((request) => sent.push(request));
  typing.received({ storage_key, typed: {} });
  return {
    sent,
    typing,
    storage,
    type(value, saved = "") {
      typing.typed("title", value, "Title", saved);
      typing.flush();
    },
    answer({ save_error, to = sent.at(-1), ...outcome }) {
      const title = { text: to.value, base: to.base, error: "", ...outcome };
      typing.received({ storage_key, save_error, typed: { title } });
    },
  };
}

test("text that no kernel took is sent by the next editor of that lesson, and of no other", () => {
  const first = editor();
  first.type("Mine", "Old");
  const [same, other] = [editor(first.storage), editor(first.storage, "another")];
  assert.deepEqual([same.sent[0].value, same.sent[0].base, other.sent], ["Mine", "Old", []]);
  same.answer({ held: "Mine" });
  assert.equal(first.storage.length, 0);
});

test("unsaved text follows a lesson that is saved under another name", () => {
  const { type, typing, storage } = editor();
  type("Mine");
  typing.received({ storage_key: "renamed", typed: {} });
  assert.equal(editor(storage, "renamed").sent[0].value, "Mine");
  assert.equal(storage.length, 1);
});

test("text typed while a save is on its way is kept, and builds on that save", () => {
  const { type, answer, sent, storage } = editor();
  type("One ");
  type("One two");
  answer({ to: sent[0], held: "One" });
  const [again] = editor(storage).sent;
  assert.deepEqual([again.value, again.base], ["One two", "One"]);
});

test("a space that saving trims stays in the field while it has the focus", () => {
  const { type, answer, typing } = editor();
  type("One ");
  answer({ held: "One" });
  assert.equal(typing.shown("title", "One", true), "One ");
  assert.equal(typing.shown("title", "One", false), "One");
  assert.equal(typing.shown("title", "From Python", true), "From Python");
});

test("text is kept until it is in the file", () => {
  for (const outcome of [
    { held: "Mine", save_error: "Full." },
    { held: "", error: "Too long." },
    { held: null },
  ]) {
    const { type, answer, storage } = editor();
    type("Mine");
    answer(outcome);
    assert.deepEqual(
      [...editor(storage).typing.unsaved.values()].map(({ value, orphan }) => [value, Boolean(orphan)]),
      [["Mine", outcome.held === null]],
    );
  }
});

test("an editor works where the browser gives it no storage", () => {
  globalThis.localStorage = null;
  const typing = createTyping(assert.ok);
  typing.received({ storage_key: "lesson", typed: {} });
  typing.typed("title", "Mine", "Title", "");
  typing.flush();
  assert.equal(typing.shown("title", "", false), "Mine");
});
