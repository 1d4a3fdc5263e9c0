import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createReading, remembered } from "../src/lesson/offline.js";

// tests/screens/lesson/test_offline.py records this, and holds Python to it.
const { script, clicks } = JSON.parse(
  readFileSync(new URL("../../tests/samples/reading.json", import.meta.url)),
);

const sortKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
    : value;

test("after each click the export's reader shows just what Python's does", () => {
  const reading = createReading(script);
  for (const [at, [request, digest]] of clicks.entries()) {
    reading.handle(request);
    const view = JSON.stringify(reading.view(), sortKeys);
    const found = createHash("sha256").update(view).digest("hex").slice(0, digest.length);
    assert.equal(found, digest, `click ${at}, ${JSON.stringify(request)}, gave ${view}`);
  }
});

test("a reading is as it was after a reload, and starts afresh if what was stored is damaged", () => {
  const items = new Map();
  const storage = { getItem: (name) => items.get(name), setItem: (name, value) => items.set(name, value) };
  const open = () => remembered(createReading(script), "lesson", () => storage);
  const reading = open();
  for (const request of [{ type: "next" }, { type: "answer", text: "4/29" }]) reading.handle(request);
  assert.deepEqual([open().view().at, open().view().attempt.wrong], [1, ["4/29"]]);
  for (const damaged of ["{", "7", '[{"type":"show","step":"x"},null]']) {
    items.set("lesson", damaged);
    assert.equal(open().view().at, 0);
  }
});
