// Draws the screen that Python has open, with the very module that draws it in a notebook.

import { useLayoutEffect, useRef } from "preact/hooks";
import explain from "../entries/explain.js";
import explore from "../entries/explore.js";
import play from "../entries/play.js";
import practice from "../entries/practice.js";
import progress from "../entries/progress.js";
import rearrange from "../entries/rearrange.js";
import study from "../entries/study.js";
import { h } from "../shell/dom.js";
import { widget } from "../shell/shell.js";
import { Classroom } from "./classroom.js";

/** @type {Record<string, ReturnType<typeof widget>>} By the name of the screen's class. */
const WIDGETS = {
  ClassScreen: widget("A class game", Classroom),
  ExplainScreen: explain,
  ExploreScreen: explore,
  PlayScreen: play,
  PracticeScreen: practice,
  ProgressScreen: progress,
  RearrangeScreen: rearrange,
  StudyScreen: study,
};

/** Here there is no kernel to lose. @param {string} kernel */
const notice = (kernel) => (kernel === "ready" ? "" : "Working it out…");

/** @param {{opened: import("./python.js").Opened}} props */
export function Screen({ opened: { screen, model } }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const el = /** @type {HTMLElement} */ (ref.current);
    const close = WIDGETS[screen].render({ model, el, notice });
    // The keys then work at once, as they should on a page that holds nothing else.
    /** @type {HTMLElement | null} */ (el.querySelector(".pokersol"))?.focus({ preventScroll: true });
    return close;
  }, [screen, model]);
  return h("div.site-screen", { ref });
}
