import assert from "node:assert/strict";
import { test } from "node:test";
import { createReading, remembered } from "../src/lesson/offline.js";

const worksheet = {
  checks: false,
  length: 2,
  steps: [
    { kind: "introduction", chapter: 0, links: { next: 1 } },
    { kind: "question", chapter: 0, asks: "number", links: { next: 1 } },
  ],
  chapters: [{ steps: [0, 1], moves: [] }],
};

function reopen(items) {
  globalThis.localStorage = {
    getItem: (name) => items.get(name),
    setItem: (name, value) => items.set(name, value),
  };
  return remembered(createReading(worksheet), "lesson");
}

test("a worksheet keeps the last answer across a reload, and points out one that is no number", () => {
  const items = new Map();
  reopen(items).handle({ type: "next" });
  for (const [text, verdict] of Object.entries({ "4/29": "noted", lots: "unreadable", "26%": "noted" })) {
    reopen(items).handle({ type: "answer", text });
    const [answer] = reopen(items).answers();
    assert.deepEqual([answer.given, answer.verdict], [text, verdict]);
  }
});

test("a reading starts afresh if what was stored is damaged", () => {
  for (const damaged of ["{", "7", '[{"type":"next"},null]']) {
    assert.equal(reopen(new Map([["lesson", damaged]])).view().at, 0);
  }
});

test("a reading works where the browser gives it no storage", () => {
  globalThis.localStorage = null;
  const reading = remembered(createReading(worksheet), "lesson");
  reading.handle({ type: "next" });
  assert.equal(reading.view().at, 1);
});

test("a click in an older tab keeps what a newer tab has saved", () => {
  const items = new Map();
  const [older, newer] = [reopen(items), reopen(items)];
  newer.handle({ type: "next" });
  newer.handle({ type: "answer", text: "4/29" });
  older.handle({ type: "next" });
  assert.deepEqual([older.answers()[0].given, reopen(items).answers()[0].given], ["4/29", "4/29"]);
});
