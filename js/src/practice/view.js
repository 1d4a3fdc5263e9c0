// Practice: the lesson reader on one problem, with a menu of subjects and a tally in place of its move list.

import { createElement } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { GRID_STOP } from "../board/grid.js";
import { Reader } from "../lesson/reader.js";
import { isOpen } from "../lesson/step_panel.js";
import { button, find, h } from "../shell/dom.js";

/** @typedef {{label: string, options: [string, string][]}} MenuGroup */
/** @typedef {import("../lesson/types.js").Reading & {subject: string, menu: MenuGroup[], heading: string, remark: string, score: string}} Snapshot */

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Practice(props) {
  const { heading, remark, score } = props.snapshot;
  // After Next, the keyboard goes on to the new problem. On a touch screen it would cover the board.
  useLayoutEffect(() => {
    if (!find(props.root, '[data-key="next"]:focus') || matchMedia("(pointer: coarse)").matches) return;
    (find(props.root, ".ps-answer input, .ps-choices button") ?? find(props.root, GRID_STOP))?.focus({
      preventScroll: true,
    });
  }, [heading]);
  return createElement(Reader, {
    ...props,
    heading: [heading, remark && h("span.ps-note.ps-remark", {}, remark)],
    controls: [controls(props.snapshot), h("p.ps-practice-score", { role: "status" }, score)],
    foot: false,
  });
}

/** @param {Snapshot} snapshot */
function controls(snapshot) {
  const open = isOpen(snapshot);
  const groups = snapshot.menu.map(({ label, options }) =>
    h(
      "optgroup",
      { label },
      options.map(([value, words]) => h("option", { value }, words)),
    ),
  );
  const request = JSON.stringify({ type: "subject" });
  return h(
    "div.ps-buttons.ps-stepper.ps-practice-controls",
    {},
    h(
      "select",
      { "aria-label": "What to practise", "data-request": request, value: snapshot.subject },
      groups,
    ),
    button(
      open ? "Skip" : "Next problem",
      { type: "next" },
      { key: "next", "aria-keyshortcuts": "ArrowRight", "data-primary": !open },
    ),
  );
}
