// Which view draws which screen. One that is not listed is drawn from its panels, and needs no JavaScript.

import { Explore } from "./explore/view.js";
import { Prediction } from "./lesson/prediction.js";
import { Reader } from "./lesson/reader.js";
import { Panels } from "./panels/view.js";
import { Play } from "./play/view.js";
import { Practice } from "./practice/view.js";
import { widget } from "./shell/shell.js";

/** @type {Record<string, ReturnType<typeof widget>>} By the name of the screen's class. */
const WIDGETS = {
  ExploreScreen: widget(Explore, "The odds of one line"),
  PlayScreen: widget(Play, "Poker Solitaire"),
  PracticeScreen: widget(Practice, "Poker Solitaire practice"),
  PredictionScreen: widget(Prediction, "A prediction"),
  StudyScreen: widget(Reader, "Poker Solitaire lesson"),
};

/** @param {string} screen */
export const widgetFor = (screen) => WIDGETS[screen] ?? widget(Panels);
