import "../styles/theme.css";
import "../styles/grid.css";
import "../styles/hand.css";
import "../styles/panels.css";
import { createExplainView } from "../explain.js";
import { widget } from "../shell.js";

export default widget("A hint, step by step", createExplainView);
