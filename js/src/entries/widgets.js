// Every widget: its screen, and beneath that the page that a link has opened. See widgets/shell.py.

import "../screens.css";
import "../lesson/editor/editor.css";
import { Editor } from "../lesson/editor/view.js";
import { widgetFor } from "../screens.js";
import { followBeneath } from "../shell/beneath.js";
import { widget } from "../shell/shell.js";

const editor = widget(Editor, "Poker Solitaire lesson editor");

export default {
  /** @param {{model: import("../shell/kernel.js").Model, el: HTMLElement}} context */
  render({ model, el }) {
    const screen = model.get("_screen_name");
    const own = screen === "EditorScreen" ? editor : widgetFor(screen);
    const closers = [own.render({ model, el }), followBeneath(model, el, widgetFor)];
    return () => {
      for (const close of closers) close();
    };
  },
};
