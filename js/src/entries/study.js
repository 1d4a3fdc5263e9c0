import "../styles/theme.css";
import "../styles/grid.css";
import "../styles/hand.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import { createReader } from "../lesson/reader.js";
import { widget } from "../shell.js";

/** @typedef {import("../shell.js").Snapshot & import("../lesson/types.js").Reading} Snapshot */

export default widget(
  "Poker Solitaire lesson",
  /** @returns {import("../shell.js").View<Snapshot>} */ (send, root) => createReader(send, root),
);
