// The site's one page. It follows links without reloading, so that Python starts only once.

import "./site.css";
import { createElement, render } from "preact";
import { closest, h } from "../shell/dom.js";
import { onOtherPage, pushAddress } from "./history.js";
import { footer, header, lessonList, loading, message, titleOf } from "./parts.js";
import { isSandboxed, startPython } from "./python.js";
import { Screen } from "./screen.js";
import { applyTheme } from "./theme.js";

const site = /** @type {HTMLElement} */ (document.getElementById("site"));
const python = startPython(draw, (query) => go(`?${query}`));
let isKept = false;
let board = "./";

const wantsLessonList = () => new URLSearchParams(location.search).get("page")?.toLowerCase() === "lessons";

/** @param {import("./python.js").Status} status */
function content(status) {
  if (wantsLessonList()) return lessonList();
  const failure = status.failure || status.missing;
  if (failure && isSandboxed) {
    return message("This game needs a tab of its own", failure, "Open in a new tab", location.href, "_blank");
  }
  if (failure) return message("The game cannot run", failure, "Try again", location.href);
  if (status.error) return message("This link does not work", status.error, "Play a fresh deal", "./");
  return status.opened ? createElement(Screen, { opened: status.opened }) : loading(status);
}

/** @param {import("./python.js").Status} status */
function draw(status) {
  const page = wantsLessonList() ? "lessons" : (status.opened?.page ?? "");
  const warnings = [
    status.opened?.warning,
    status.unsaved &&
      "This browser is not saving your games, so they will last only until you close this tab.",
  ];
  if (page === "play") board = location.href;
  document.title = titleOf(page);
  render(
    [
      header(page, board),
      h(
        "main",
        {},
        warnings.map((warning) => warning && h("p.site-warning", { role: "alert" }, warning)),
        content(status),
        h("p.site-working", { role: "status" }, status.working || null),
      ),
      footer(),
    ],
    site,
  );
  // This waits for the first screen and for the downloads, so as not to compete with them.
  if (status.opened && status.downloaded && !isKept) {
    isKept = true;
    keepOffline();
  }
}

function keepOffline() {
  // Without HTTPS, or with storage blocked, there is no service worker, and the site needs its host.
  navigator.serviceWorker?.register("pokersol-sw.js").catch(console.warn);
}

const follow = () => python.open(wantsLessonList() ? null : location.search);

/** @param {string} address */
function go(address) {
  pushAddress(address);
  scrollTo(0, 0);
  follow();
}

site.addEventListener("click", (event) => {
  const link = /** @type {HTMLAnchorElement | null} */ (closest(event, "a[data-inside]"));
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});
onOtherPage(follow);
// The browser is asked not to clear the games. Firefox puts that to the visitor, so it waits until they play.
let hasAsked = false;
site.addEventListener(
  "click",
  (event) => {
    if (hasAsked || !closest(event, ".pokersol [data-request]")) return;
    hasAsked = true;
    navigator.storage?.persist?.().catch(console.warn);
  },
  { capture: true },
);
applyTheme();
site.replaceChildren();
follow();
