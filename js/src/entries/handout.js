// An exported lesson. On paper, or if this cannot run, the page shows its plain diagrams instead.

import "../styles/theme.css";
import "../styles/grid.css";
import "../styles/hand.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/paper.css";
import { onRequest } from "../dom.js";
import { createReading } from "../lesson/offline.js";
import { createReader } from "../lesson/reader.js";
import { createRoot } from "../shell.js";

/** @param {string} packed */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {import("../lesson/offline.js").Script} script */
function start(script) {
  const reading = createReading(script);
  const { root } = createRoot("Poker Solitaire lesson");
  const reader = createReader(handle, document.documentElement, "h1");

  /** @param {import("../dom.js").Request} request */
  function handle(request) {
    const hadFocus = root.matches(":focus-within");
    reading.handle(request);
    reader.draw(reading.view());
    if (hadFocus && !root.matches(":focus-within")) reader.focus();
  }

  onRequest(root, handle);
  reader.draw(reading.view());
  root.append(reader.element);
  document.getElementById("reader")?.append(root);
}

unpack(document.getElementById("steps")?.textContent ?? "")
  .then(start)
  .catch(() => document.body.setAttribute("data-plain", ""));
