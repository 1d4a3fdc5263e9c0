import "../shell/theme.css";
import "../panels/panels.css";
import "../progress/progress.css";
import { Progress } from "../progress/view.js";
import { widget } from "../shell/shell.js";

export default widget("Poker Solitaire progress", Progress);
