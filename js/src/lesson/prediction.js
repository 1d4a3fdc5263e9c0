// A prediction: the lesson reader on one question, with a board only if the question has one.

import { createElement } from "preact";
import { Reader } from "./reader.js";

/** @param {import("../shell/shell.js").Props<import("./types.js").Reading & {has_board: boolean}>} props */
export function Prediction(props) {
  const bare = !props.snapshot.has_board;
  return createElement(Reader, {
    ...props,
    heading: "Predict",
    commits: true,
    bare,
    controls: false,
    foot: false,
  });
}
