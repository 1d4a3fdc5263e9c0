import "../styles/theme.css";
import "../styles/grid.css";
import "../styles/hand.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/editor.css";
import { createEditor } from "../lesson/editor.js";
import { widget } from "../shell.js";

export default widget("Poker Solitaire lesson editor", createEditor);
