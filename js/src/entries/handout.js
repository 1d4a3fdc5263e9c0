// An exported lesson. On paper, or if this cannot run, the page shows its plain diagrams instead.

import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/paper.css";
import { createElement, render } from "preact";
import { createReading, remembered } from "../lesson/offline.js";
import { Reader } from "../lesson/reader.js";
import { createRoot } from "../shell/shell.js";

const data = document.getElementById("steps");

/** @param {string} packed */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {import("../lesson/offline.js").Script} script */
function start(script) {
  const reading = remembered(createReading(script), `pokersol lesson ${data?.dataset.digest}`);
  const { root } = createRoot(document.getElementById("reader") ?? document.body, "Poker Solitaire lesson");

  function draw() {
    render(createElement(Reader, { snapshot: reading.view(), send, root, isWholePage: true }), root);
  }
  /** @param {import("../shell/dom.js").Request} request */
  function send(request) {
    reading.handle(request);
    draw();
  }
  draw();
}

unpack(data?.textContent ?? "")
  .then(start)
  .catch(() => document.body.setAttribute("data-plain", ""));
