import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../panels/panels.css";
import "../play/play.css";
import { followBeneath } from "../play/beneath.js";
import { Play } from "../play/view.js";
import { widget } from "../shell/shell.js";

const board = widget("Poker Solitaire", Play);

export default {
  /** @param {{model: import("../shell/kernel.js").Model, el: HTMLElement}} context */
  render(context) {
    const closers = [board.render(context), followBeneath(context.model, context.el)];
    return () => {
      for (const close of closers) close();
    };
  },
};
