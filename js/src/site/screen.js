// Draws the screen that Python has open, with the very module that draws it in a notebook.

import "../screens.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { widgetFor } from "../screens.js";
import { h } from "../shell/dom.js";
import { widget } from "../shell/shell.js";
import { Classroom } from "./classroom.js";
import { followSnapshots } from "./history.js";

const classroom = widget(Classroom, "A class game");

/** Here there is no kernel to lose. @param {string} kernel */
const notice = (kernel) => (kernel === "ready" ? "" : "Working it out…");

/** @param {{opened: import("./python.js").Opened}} props */
export function Screen({ opened: { screen, model } }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const el = /** @type {HTMLElement} */ (ref.current);
    const close = (screen === "ClassScreen" ? classroom : widgetFor(screen)).render({ model, el, notice });
    // The keys then work at once, as they should on a page that holds nothing else.
    /** @type {HTMLElement | null} */ (el.querySelector(".pokersol"))?.focus({ preventScroll: true });
    return close;
  }, [screen, model]);
  useLayoutEffect(() => followSnapshots(model), [model]);
  return h("div.site-screen", { ref });
}
