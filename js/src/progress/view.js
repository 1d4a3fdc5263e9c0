// A player's progress: panels side by side. While games wait for their review, it keeps asking for more.

import { useEffect } from "preact/hooks";
import { addBlocks, drawPanel } from "../panels/blocks.js";
import { h } from "../shell/dom.js";

/** @typedef {{number: number, message: string, panels: import("../panels/blocks.js").Panel[], reviewing: [number, number] | null}} Snapshot */

addBlocks({
  /** @param {{svg: string, text: string}} block Python draws the chart, from numbers alone. */
  chart: ({ svg, text }) =>
    h("div.ps-chart", { role: "img", "aria-label": text, dangerouslySetInnerHTML: { __html: svg } }),
});

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Progress({ snapshot: { number, message, panels, reviewing }, send }) {
  useEffect(() => {
    if (reviewing && !message) send({ type: "review" });
  }, [number]);
  return h(
    "div.ps-progress",
    {},
    panels.map(drawPanel),
    reviewing && h("progress", { value: reviewing[0], max: reviewing[1], "aria-label": "Games reviewed" }),
  );
}
