import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../panels/panels.css";
import { Explain } from "../explain/view.js";
import { widget } from "../shell/shell.js";

export default widget("A hint, step by step", Explain);
