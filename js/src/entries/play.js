import "../styles/theme.css";
import "../styles/grid.css";
import "../styles/hand.css";
import "../styles/panels.css";
import "../styles/play.css";
import { createPlayView } from "../play/view.js";
import { widget } from "../shell.js";

export default widget("Poker Solitaire", createPlayView);
