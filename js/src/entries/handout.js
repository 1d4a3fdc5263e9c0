// An exported lesson. On paper, or if this cannot run, the page shows its plain diagrams instead.

import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/phone.css";
import "../lesson/paper.css";
import { createElement, render } from "preact";
import { createReading, remembered } from "../lesson/offline.js";
import { Reader } from "../lesson/reader.js";
import { pageData } from "../shell/page_data.js";
import { createRoot } from "../shell/shell.js";

/** @param {{data: import("../lesson/offline.js").Script, digest: string}} page */
function start({ data, digest }) {
  const reading = remembered(createReading(data), `pokersol lesson ${digest}`);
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

pageData()
  .then(start)
  .catch(() => document.body.setAttribute("data-plain", ""));
