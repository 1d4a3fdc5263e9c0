import "../styles/theme.css";
import "../styles/panels.css";
import "../styles/explore.css";
import { createExploreView } from "../explore.js";
import { widget } from "../shell.js";

export default widget("The odds of one line", createExploreView);
