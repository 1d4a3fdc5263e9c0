import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/editor/editor.css";
import { Editor } from "../lesson/editor/view.js";
import { widget } from "../shell/shell.js";

export default widget("Poker Solitaire lesson editor", Editor);
