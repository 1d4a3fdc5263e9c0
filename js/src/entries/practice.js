import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/phone.css";
import "../practice/practice.css";
import { Practice } from "../practice/view.js";
import { widget } from "../shell/shell.js";

export default widget("Poker Solitaire practice", Practice);
