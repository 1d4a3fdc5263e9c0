import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../panels/panels.css";
import { Rearrange } from "../rearrange/view.js";
import { widget } from "../shell/shell.js";

export default widget("Rearrange the cards", Rearrange);
