// A homework's page for students. Its style serves the paper sheets, the key and the feedback too.

import "../shell/theme.css";
import "../board/grid.css";
import "../board/layout.css";
import "../lesson/prose.css";
import "../lesson/reader.css";
import "../lesson/phone.css";
import "../lesson/paper.css";
import "../homework/homework.css";
import { createElement, render } from "preact";
import { Page } from "../homework/view.js";
import { pageData } from "../shell/page_data.js";
import { createRoot } from "../shell/shell.js";

pageData()
  .then(({ data }) => {
    const { root } = createRoot(document.getElementById("reader") ?? document.body, "Homework");
    // All that the paper holds so far is advice for a browser in which this does not run.
    document.getElementById("paper")?.replaceChildren();
    render(createElement(Page, { homework: data, root }), root);
  })
  .catch(() => document.body.setAttribute("data-plain", ""));
