// Poker Shuffle: a full grid whose cards can be swapped, beside one panel.

import { GRID_STOP } from "../board/grid.js";
import { boardLayout } from "../board/layout.js";
import { drawPanel } from "../panels/blocks.js";
import { useKeptFocus } from "../shell/hooks.js";

/** @typedef {import("../board/layout.js").Shown & {panel: import("../panels/blocks.js").Panel}} Snapshot */

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Rearrange({ snapshot, root }) {
  useKeptFocus(root, GRID_STOP);
  return boardLayout(snapshot, drawPanel(snapshot.panel));
}
