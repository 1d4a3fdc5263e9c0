// A screen that is all blocks: panels, alone or beside a board. See `Panels` in views/blocks.py.

import { useEffect } from "preact/hooks";
import { GRID_STOP } from "../board/grid.js";
import { boardLayout, useInSight } from "../board/layout.js";
import { h } from "../shell/dom.js";
import { useKeptFocus } from "../shell/hooks.js";
import { drawBlocks, PANEL_STOP, usePanelKeys } from "./blocks.js";

/** @typedef {{panels: import("./blocks.js").Block[], next?: import("../shell/dom.js").Request}} Own */
/** @typedef {import("../shell/shell.js").Snapshot & Partial<import("../board/layout.js").Shown> & Own} Snapshot */

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Panels({ snapshot, send, root }) {
  const { board, marks = {}, figures = [], next, message, number } = snapshot;
  usePanelKeys(root);
  useKeptFocus(root, PANEL_STOP, GRID_STOP);
  useInSight(root, snapshot);
  useEffect(() => {
    if (next && !message) send(next);
  }, [number]);
  const panels = drawBlocks(snapshot.panels);
  return board ? boardLayout({ ...snapshot, board, marks, figures }, panels) : h("div.ps-panels", {}, panels);
}
