// Every exported page: see views/page.py. On paper, or if this cannot run, a page shows its plain diagrams instead.

import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/phone.css";
import "../lesson/paper.css";
import "../homework/homework.css";
import { createElement, render } from "preact";
import { Page } from "../homework/view.js";
import { createReading, remembered } from "../lesson/offline.js";
import { Reader } from "../lesson/reader.js";
import { createRoot } from "../shell/shell.js";

const parent = document.getElementById("reader") ?? document.body;

/** @type {Record<string, (data: *, digest: string) => void>} The digest changes whenever the data does. */
const VIEWS = {
  handout(script, digest) {
    const reading = remembered(createReading(script), `pokersol lesson ${digest}`);
    const { root } = createRoot(parent, "Poker Solitaire lesson");
    function draw() {
      render(createElement(Reader, { snapshot: reading.view(), send, root, isWholePage: true }), root);
    }
    /** @param {import("../shell/dom.js").Request} request */
    function send(request) {
      reading.handle(request);
      draw();
    }
    draw();
  },
  homework(homework) {
    const { root } = createRoot(parent, "Homework");
    // All that the paper holds so far is advice for a browser in which this does not run.
    document.getElementById("paper")?.replaceChildren();
    render(createElement(Page, { homework, root }), root);
  },
};

async function start() {
  const { textContent, dataset } = /** @type {HTMLElement} */ (document.getElementById("steps"));
  const bytes = Uint8Array.from(atob(textContent ?? ""), (character) => character.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  VIEWS[dataset.view ?? ""](await new Response(unpacked).json(), dataset.digest ?? "");
}

start().catch(() => document.body.setAttribute("data-plain", ""));
