import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../src/shell/kernel.js";

/** A link to a kernel that takes requests without a word, as Colab's does once it has gone. */
function linked(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const listeners = {};
  const states = [];
  const model = {
    get: () => ({ number: 1 }),
    on: (event, listener) => Object.assign(listeners, { [event]: listener }),
    send() {},
  };
  const link = connect(model, (kernel) => states.push(kernel));
  const wait = (seconds) => {
    for (let passed = 0; passed < seconds; passed++) t.mock.timers.tick(1000);
  };
  return { link, listeners, states, wait };
}

test("a kernel that never answers is not called busy for ever, however often one clicks", (t) => {
  const { link, states, wait } = linked(t);
  for (let click = 0; click < 20; click++) {
    link.send({ type: "place" });
    wait(1);
  }
  assert.deepEqual(states, ["busy", "silent"]);
});

test("a late answer clears the notice", (t) => {
  const { link, listeners, states, wait } = linked(t);
  link.send({ type: "place" });
  wait(2);
  listeners["change:snapshot"]();
  wait(60);
  assert.deepEqual(states, ["busy", "ready"]);
});
