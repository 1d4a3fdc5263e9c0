import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cleanName, handInCode, versionNumber } from "../src/homework/code.js";

// tests/teaching/classroom/test_hand_in_code.py holds Python to the same cases.
const cases = JSON.parse(readFileSync(new URL("../../tests/samples/homework-codes-1.json", import.meta.url)));

test("each name gets the version and the code that Python gives it", () => {
  for (const { name, id, answers, version, code } of cases) {
    assert.equal(versionNumber(cleanName(name), id, 100, {}), version, name);
    assert.equal(handInCode(cleanName(name), id, answers), code, name);
  }
});
