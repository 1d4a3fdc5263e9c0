import "../shell/theme.css";
import "../panels/panels.css";
import "../explore/explore.css";
import { Explore } from "../explore/view.js";
import { widget } from "../shell/shell.js";

export default widget("The odds of one line", Explore);
