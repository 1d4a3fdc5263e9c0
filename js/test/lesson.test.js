import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createDrafts } from "../src/lesson/drafts.js";
import { judge, readings } from "../src/lesson/numbers.js";
import { createOutbox } from "../src/lesson/outbox.js";
import { createTyping } from "../src/lesson/typing.js";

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
function editor(storage = memoryStorage(), shelf = "lesson") {
  const sent = [];
  const outbox = createOutbox((request) => sent.push(request));
  const drafts = createDrafts(shelf, () => storage);
  const typing = createTyping(drafts, outbox);
  return {
    sent,
    outbox,
    drafts,
    typing,
    storage,
    type(value, saved = "") {
      typing.typed("title", value, "Title", saved);
      typing.flush();
    },
    answer: (receipt) => outbox.received({ ticket: sent.at(-1).ticket, saved: true, ...receipt }),
  };
}

test("text that no kernel took is sent by the next editor of that lesson, and of no other", () => {
  const first = editor();
  first.type("Mine", "Old");
  const [same, other] = [editor(first.storage), editor(first.storage, "another")];
  same.typing.flush();
  other.typing.flush();
  assert.deepEqual([same.sent[0].value, same.sent[0].base, other.sent], ["Mine", "Old", []]);
  same.answer({ value: "Mine" });
  assert.equal(first.storage.length, 0);
});

test("unsaved text follows a lesson that is saved under another name", () => {
  const { type, drafts, storage } = editor();
  type("Mine");
  drafts.moveTo("renamed");
  assert.equal(editor(storage, "renamed").drafts.get("title").value, "Mine");
  assert.equal(storage.length, 1);
});

test("typing while a save is on its way builds on that save", () => {
  const { type, answer, sent } = editor();
  type("One ");
  type("One two");
  assert.equal(sent.length, 1);
  answer({ value: "One" });
  assert.deepEqual([sent[1].value, sent[1].base], ["One two", "One"]);
});

test("a space that saving trims stays in the field while it has the focus", () => {
  const { type, answer, typing } = editor();
  type("One ");
  answer({ value: "One" });
  assert.equal(typing.shown("title", "One", true), "One ");
  assert.equal(typing.shown("title", "One", false), "One");
  assert.equal(typing.shown("title", "From Python", true), "From Python");
});

test("text is kept until it is in the file", () => {
  for (const receipt of [{ value: "Mine", saved: false }, { error: "Too long." }, { clash: true }]) {
    const { type, answer, storage } = editor();
    type("Mine");
    answer(receipt);
    const kept = editor(storage).drafts.all();
    assert.deepEqual(
      kept.map(([, { value, orphan }]) => [value, orphan]),
      [["Mine", receipt.clash]],
    );
  }
});

test("a request that crossed a newer snapshot is sent again, but not for ever", () => {
  const { type, outbox, sent, typing } = editor();
  type("Mine");
  outbox.received({});
  assert.deepEqual(sent[1], sent[0]);
  for (let count = 0; count < 100; count++) outbox.received({});
  assert.ok(sent.length < 50);
  assert.match(typing.error("title"), /did not take/);
});

test("an editor works where the browser gives it no storage", () => {
  const drafts = createDrafts("lesson", () => {
    throw new Error("SecurityError");
  });
  drafts.put("title", { value: "Mine" });
  assert.equal(drafts.get("title").value, "Mine");
});
