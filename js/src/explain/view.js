// The explainer on its own: one position, and the panel for the present step.

import { GRID_STOP } from "../board/grid.js";
import { boardLayout } from "../board/layout.js";
import { drawPanel, PANEL_STOP, usePanelKeys } from "../panels/blocks.js";
import { useKeptFocus } from "../shell/hooks.js";

/** @typedef {import("../board/layout.js").Shown & {panel: import("../panels/blocks.js").Panel}} Snapshot */

/** @param {import("../shell/shell.js").Props<Snapshot>} props */
export function Explain({ snapshot, root }) {
  usePanelKeys(root);
  useKeptFocus(root, PANEL_STOP, GRID_STOP);
  return boardLayout({ ...snapshot, longPanel: true }, drawPanel(snapshot.panel));
}
