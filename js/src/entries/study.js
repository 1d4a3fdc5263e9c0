import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/phone.css";
import { Reader } from "../lesson/reader.js";
import { widget } from "../shell/shell.js";

export default widget("Poker Solitaire lesson", Reader);
