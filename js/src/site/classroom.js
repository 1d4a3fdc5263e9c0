// The teacher's page: make a link to a class game, show it as a QR code, and read the codes that come back.

import "./classroom.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { renderSVG } from "uqr";
import { drawBlocks } from "../panels/blocks.js";
import { copyBox } from "../shell/copy.js";
import { button, closest, h } from "../shell/dom.js";
import { recall, remember } from "../shell/storage.js";
import { replaceAddress } from "./history.js";

/**
 * @typedef {object} Snapshot See `ClassSnapshot` in site/teach.py.
 * @property {{seed: string, table: string, grid: string}} game
 * @property {string} query
 * @property {string} problem
 * @property {import("../panels/blocks.js").Block[]} report
 * @property {boolean} awaits_review
 */

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Classroom({ snapshot, send }) {
  const [game, setGame] = useState(snapshot.game);
  const [pasted, setPasted] = useState(() => recall("pokersol-pasted", "sessionStorage") ?? "");
  const { report, awaits_review } = snapshot;

  useLayoutEffect(() => {
    remember("pokersol-pasted", pasted, "sessionStorage");
  }, [pasted]);
  // After a reload, the codes that were pasted are read again.
  useLayoutEffect(() => {
    if (pasted.trim() && report.length === 0) send({ type: "collect", text: pasted });
  }, []);
  // The scores show at once, and the slow review follows.
  useLayoutEffect(() => {
    if (awaits_review) send({ type: "review" });
  }, [awaits_review, send]);

  /** @param {Event} event */
  function onInput(event) {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    const changed = { ...game, [name]: value };
    setGame(changed);
    send({ type: "game", ...changed });
  }

  // The address holds the game, so that a reload or a bookmark brings it back.
  useLayoutEffect(() => {
    if (snapshot.query) replaceAddress(`?${new URLSearchParams({ page: "class", ...snapshot.game })}`);
  }, [snapshot]);

  /** @param {string} label @param {"table" | "grid"} name @param {string[]} choices */
  const select = (label, name, choices) =>
    h(
      "label",
      {},
      h("span", {}, label),
      h(
        "select",
        { name, value: game[name], onChange: onInput },
        choices.map((words) => h("option", { value: words.toLowerCase() }, words)),
      ),
    );
  const seed = {
    name: "seed",
    value: game.seed,
    placeholder: "Any words, such as rainy day",
    autocomplete: "off",
    onInput,
  };

  return h(
    "div.site-class",
    {},
    h(
      "div.ps-panel",
      {},
      h("h2", {}, "1. Give the class a link"),
      h("p", {}, "Everyone who opens it gets the same cards, with no hint and no undo."),
      h(
        "div.site-fields",
        {},
        h("label", {}, h("span", {}, "Name of the deal"), h("input", seed)),
        select("Table", "table", ["American", "English"]),
        select("Grid", "grid", ["Fixed", "Floating"]),
      ),
      snapshot.problem && h("p.site-error", { role: "alert" }, snapshot.problem),
      snapshot.query
        ? share(new URL(`./?${snapshot.query}`, location.href).href)
        : h(
            "p.ps-note.site-no-link",
            {},
            "Type a name for the deal, and its link and QR code appear here. The name decides the cards, so choose a new one for each class.",
          ),
    ),
    h(
      "div.ps-panel",
      {},
      h("h2", {}, "2. Collect their codes"),
      h("p", {}, "Each student’s game ends with a code. Have them paste it into your chat or form."),
      h(
        "label",
        {},
        h("span", {}, "Paste the codes, or the whole chat"),
        h("textarea", {
          rows: 6,
          value: pasted,
          spellcheck: false,
          onInput: (/** @type {*} */ event) => setPasted(event.target.value),
        }),
      ),
      h(
        "div.ps-buttons",
        {},
        button("Show the scores", { type: "collect", text: pasted }, { "data-primary": true }),
      ),
      h(
        "p.ps-note",
        {},
        "A code proves a legal game on these cards, and says if that device had seen them before. It cannot prove who played, or that they had no help or practice on another device.",
      ),
      h("p.ps-note", {}, "The codes are read on this device, and sent nowhere."),
    ),
    h("div.ps-stack.site-report", { "aria-live": "polite" }, drawBlocks(report)),
  );
}

/** @param {string} address */
function share(address) {
  const __html = renderSVG(address, { ecc: "M", border: 4 });
  const code = () =>
    h("div.site-qr", {
      role: "img",
      "aria-label": "The link as a QR code",
      dangerouslySetInnerHTML: { __html },
    });
  /** @param {Event} event */
  const project = (event) => closest(event, ".site-share")?.querySelector("dialog")?.showModal();
  const isLocal = ["localhost", "127.0.0.1"].includes(location.hostname);
  return h(
    "div.site-share",
    {},
    code(),
    h(
      "div.ps-stack",
      {},
      copyBox({ label: "Class link", text: address }),
      h(
        "div.ps-buttons",
        {},
        h("button.ps-button", { type: "button", onClick: project }, "Fill the screen"),
        h("a", { href: address, target: "_blank" }, "Try it as a student"),
      ),
      isLocal &&
        h(
          "p.ps-note",
          {},
          "This address works only on this computer. For a class, put the site on a web host.",
        ),
    ),
    h(
      "dialog.site-projected",
      { "aria-label": "The class link" },
      code(),
      h("p", {}, address),
      h("form", { method: "dialog" }, h("button.site-action", {}, "Close")),
    ),
  );
}
