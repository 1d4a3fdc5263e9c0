import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../panels/panels.css";
import "../play/play.css";
import { Play } from "../play/view.js";
import { widget } from "../shell/shell.js";

export default widget("Poker Solitaire", Play);
