import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Window } from "happy-dom";
import { act } from "preact/test-utils";
import { cardShapes } from "../src/board/cards.js";
import { Explore } from "../src/explore/view.js";
import { Play } from "../src/play/view.js";
import { widgetFor } from "../src/screens.js";
import { followBeneath } from "../src/shell/beneath.js";
import { widget } from "../src/shell/shell.js";

const window = new Window();
const { document, MutationObserver } = window;
Object.assign(globalThis, { document, MutationObserver, matchMedia: (query) => window.matchMedia(query) });
const snapshots = JSON.parse(readFileSync(new URL("../../tests/samples/snapshots.json", import.meta.url)));

/** Render a widget on a model that records what it is sent. */
function mount(t, name, view = Play) {
  const listeners = new Map();
  const model = {
    snapshot: snapshots[name],
    sent: [],
    get: () => model.snapshot,
    on: (event, listener) => listeners.set(event, listener),
    off: (event) => listeners.delete(event),
    send: (request) => model.sent.push(request),
  };
  const el = document.body.appendChild(document.createElement("div"));
  const close = widget(view, "Test").render({ model, el });
  t.after(close);
  const find = (selector) => el.querySelector(selector);
  const named = (text) => [...el.querySelectorAll("button")].find((button) => button.textContent === text);
  const show = (snapshot) => {
    model.snapshot = snapshot;
    listeners.get("change:snapshot")();
  };
  return { el, model, find, named, show, close, listeners, square: (at) => find(`[data-square="${at}"]`) };
}

const click = (element, detail = 1) =>
  act(() => element.dispatchEvent(new window.MouseEvent("click", { bubbles: true, detail })));

test("the live cards and the still pictures have the same art", () => {
  assert.equal(cardShapes("Ts", "#1b2127"), snapshots.art.Ts);
  assert.equal(cardShapes("Qh", "#c8202f"), snapshots.art.Qh);
});

test("squares are named, and persist between snapshots", (t) => {
  const { el, square, show } = mount(t, "odds");
  const before = [...el.querySelectorAll("[data-square]")];
  assert.equal(before.length, 25);
  assert.equal(square("A5").getAttribute("aria-label"), "A5, empty");
  show(snapshots.played);
  assert.equal(square("A5").getAttribute("aria-label"), "A5, nine of diamonds");
  assert.ok([...el.querySelectorAll("[data-square]")].every((element, at) => element === before[at]));
});

test("a click names the snapshot that it answers, and a double click acts once", (t) => {
  const { model, square } = mount(t, "odds");
  for (const detail of [1, 2, 3]) click(square("E1"), detail);
  click(square("A1"));
  assert.deepEqual(model.sent, [{ type: "place", square: "E1", snapshot: snapshots.odds.number }]);
});

test("every quick press on Undo counts", (t) => {
  const { model, named } = mount(t, "played");
  for (const detail of [1, 2, 3, 4]) click(named("Undo"), detail);
  assert.deepEqual(
    model.sent.map(({ type }) => type),
    ["undo", "undo", "undo", "undo"],
  );
});

test("a new deal asks first only if a game is in progress", (t) => {
  const { model, named, show } = mount(t, "played");
  click(named("New deal"));
  click(named("Keep playing"));
  assert.equal(model.sent.length, 0);
  click(named("New deal"));
  click(named("Give up and deal"));
  show(snapshots.fresh);
  click(named("New deal"));
  assert.deepEqual(
    model.sent.map(({ type }) => type),
    ["new_deal", "new_deal"],
  );
});

test("a change of table that would cost the game its Best waits for a yes", (t) => {
  const { model, named, find } = mount(t, "options");
  const choose = () =>
    act(() => {
      find("select").value = "english";
      find("select").dispatchEvent(new window.Event("change", { bubbles: true }));
    });
  choose();
  click(named("Keep this one"));
  assert.deepEqual([model.sent, find("select").value], [[], "american"]);
  choose();
  click(named("Change it"));
  assert.deepEqual(model.sent, [{ type: "table", value: "english", snapshot: snapshots.options.number }]);
});

test("one point is singular, and a negative figure has a true minus sign", (t) => {
  const { find, show } = mount(t, "fresh");
  const results = { "row 1": { hand: "pair", points: 1 }, "row 2": { hand: "flush", points: -4 } };
  show({ ...snapshots.fresh, score: -3, board: { ...snapshots.fresh.board, results } });
  assert.equal(find('[data-line="row 1"]').getAttribute("aria-label"), "row 1, pair, 1 point");
  assert.equal(find('[data-line="row 2"] b').textContent, "−4");
  assert.equal(find('[data-figure="Score"] b').textContent, "−3");
});

test("a floating grid offers only its legal squares, and closes in", (t) => {
  const { el, show, square } = mount(t, "floating");
  const offered = () => el.querySelectorAll("[data-square][data-request]").length;
  assert.equal(offered(), 1);
  const centre = square("E5");
  show(snapshots["floating, two down"]);
  assert.equal(offered(), 7 * 8 - 2);
  assert.ok(square("E5") === centre && !square("H5"));
});

test("everything that takes the focus holds off the notebook's shortcuts", (t) => {
  const { el, show } = mount(t, "fresh");
  for (const name of ["fresh", "options", "class", "odds", "hint", "explained", "tree"]) {
    show(snapshots[name]);
    const focusable = [...el.querySelectorAll("[tabindex], button, input, select, a")];
    assert.ok(focusable.length > 35);
    assert.ok(focusable.every((element) => element.getAttribute("data-lm-suppress-shortcuts") === "true"));
  }
});

test("text from the kernel stays text", (t) => {
  const { find, show } = mount(t, "fresh");
  const markup = "<img src=x>";
  const blocks = ["title", "text", "note", "copy"].map((kind) => ({ kind, text: markup, label: markup }));
  show({
    ...snapshots.fresh,
    status: markup,
    message: markup,
    panels: [{ kind: "panel", key: "x", label: "x", blocks }],
  });
  assert.ok(!find("img"));
  assert.equal(find(".ps-notice").textContent, markup);
});

test("a silent kernel is said to be busy, and a dead one to need the cell run again", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { model, find, square, show } = mount(t, "fresh");
  click(square("A1"));
  t.mock.timers.tick(1000);
  assert.match(find(".ps-notice").textContent, /busy/);
  show(snapshots.fresh);
  assert.equal(find(".ps-notice").textContent, "");
  model.send = () => {
    throw new Error("Cannot send");
  };
  click(square("A1"));
  assert.match(find(".ps-notice").textContent, /Run the cell again/);
});

test("the tracker lights the outs and crosses out what is seen", (t) => {
  const { el } = mount(t, "odds");
  const cards = (state) =>
    [...el.querySelectorAll(`[data-state="${state}"]`)].map((cell) => cell.dataset.card);
  assert.deepEqual(cards("out"), ["7s", "7h", "7d", "7c"]);
  assert.equal(cards("seen").length, 23);
});

test("the explorer's deck picks cards", (t) => {
  const { model, find } = mount(t, "explore", Explore);
  click(find('[data-card="9h"]'));
  assert.deepEqual(model.sent, [{ type: "pick", card: "9h", snapshot: snapshots.explore.number }]);
});

test("closing a view leaves nothing behind", (t) => {
  const { el, close, listeners } = mount(t, "fresh");
  close();
  assert.equal(listeners.size + el.childElementCount, 0);
});

test("a screen beneath needs only blocks, and its requests name its visit", (t) => {
  const blocks = [
    { kind: "picture", svg: "<svg></svg>", alt: "A tree" },
    {
      kind: "menu",
      label: "Event",
      request: { type: "event" },
      value: "1",
      options: [
        ["2", "Two"],
        ["1", "One"],
      ],
    },
  ];
  const snapshot = { number: 3, label: "New", panels: [{ kind: "panel", key: "x", label: "x", blocks }] };
  const state = { snapshot: {}, _beneath: { visit: 2, page: "new", screen: "NewScreen", snapshot } };
  const sent = [];
  const el = document.body.appendChild(document.createElement("div"));
  const model = { get: (name) => state[name], on() {}, off() {}, send: (message) => sent.push(message) };
  t.after(followBeneath(model, el, widgetFor));
  assert.ok(el.querySelector('[aria-label="New"] [role="img"][aria-label="A tree"] svg'));
  const menu = el.querySelector("select");
  assert.equal(menu.textContent, "TwoOne");
  menu.value = "2";
  menu.dispatchEvent(new window.Event("change", { bubbles: true }));
  el.querySelector("button").click();
  assert.deepEqual(sent, [
    { visit: 2, request: { type: "event", value: "2", snapshot: 3 } },
    { visit: 2, close: true },
  ]);
});
