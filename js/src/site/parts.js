// What the site has round a screen, and what it shows when there is none.

import { cardFace, setInks } from "../board/cards.js";
import { prose } from "../lesson/parts.js";
import { h } from "../shell/dom.js";
import { toggleTheme } from "./theme.js";

const NAME = "Poker Solitaire";
const NOTEBOOKS = { href: "notebooks/lab/index.html?path=01-play.ipynb", target: "_blank" };
/** Each tab's label and address, and the pages that belong under it. */
const TABS = [
  { label: "Play", pages: ["play", "explain", "rearrange"] },
  { label: "Practice", href: "?page=practice", pages: ["practice"] },
  { label: "Lessons", href: "?page=lessons", pages: ["lessons", "lesson"] },
  { label: "Odds", href: "?page=odds", pages: ["odds", "events"] },
  { label: "Progress", href: "?page=progress", pages: ["progress", "games"] },
  { label: "Teach", href: "?page=class", pages: ["class"] },
];

/**
 * A link that the page follows itself.
 * @param {string} href
 * @param {import("../shell/dom.js").Child} label
 * @param {import("../shell/dom.js").Attributes} [attributes]
 */
const link = (href, label, attributes) => h("a", { href, "data-inside": true, ...attributes }, label);

/** @param {string} page */
export function titleOf(page) {
  const tab = TABS.find(({ pages }) => pages.includes(page));
  return !tab || tab === TABS[0] ? NAME : `${tab.label} · ${NAME}`;
}

/**
 * @param {string} page
 * @param {string} board The address of the board last played on, which the first tab goes back to.
 */
export function header(page, board) {
  const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]")).href;
  const turn = "Switch between light and dark";
  return h(
    "header.site-header",
    {},
    h("h1", {}, link("./", [h("img", { src: icon, alt: "", width: 30, height: 30 }), h("span", {}, NAME)])),
    h(
      "nav",
      { "aria-label": "Pages" },
      TABS.map(({ label, href, pages }) =>
        link(href ?? board, label, { "aria-current": pages.includes(page) && "page" }),
      ),
      BUILD.notebooks && h("a.site-wide", NOTEBOOKS, "Notebooks"),
    ),
    h("button.site-theme", { type: "button", "aria-label": turn, title: turn, onClick: toggleTheme }),
  );
}

export function footer() {
  return h(
    "footer.site-footer",
    {},
    h("p", {}, "Twenty-five cards, ten poker hands, and a way to learn probability from them."),
    h(
      "p",
      {},
      "Your games are stored only in this browser, which may clear them. ",
      link("?page=games", "Download or restore them"),
      ".",
    ),
    BUILD.notebooks &&
      h(
        "p",
        {},
        h("a", NOTEBOOKS, "The notebooks"),
        " go deeper, in Python. They fetch some libraries from jsDelivr.",
      ),
  );
}

/**
 * An empty grid that fills as the download comes in.
 * @param {import("./python.js").Status} status
 */
export function loading({ loading, share = 0 }) {
  const squares = Array.from({ length: 25 }, (_, at) =>
    h("i", { "data-dealt": at < Math.floor(share * 25) }),
  );
  return h(
    "div.site-felt",
    { "data-brief": !loading },
    h("div.site-deal", { "aria-hidden": true }, squares),
    loading && h("p", {}, "Place 25 cards, one at a time. Each row and each column scores as a poker hand."),
    h("p.site-doing", { role: "status" }, `${loading || "Working it out"}…`),
    loading &&
      h(
        "small",
        {},
        `The first visit downloads about ${BUILD.megabytes} MB. Later visits usually need none of it.`,
      ),
  );
}

/**
 * @param {string} title
 * @param {string} words
 * @param {string} action
 * @param {string} href Where the action leads, by a full reload.
 * @param {string} [target]
 */
export function message(title, words, action, href, target) {
  return h(
    "div.site-felt",
    { role: "alert" },
    h("h2", {}, title),
    h("p", {}, words),
    h("a.site-action", { href, target }, action),
  );
}

/** A few cards for each lesson's cover. */
const COVERS = ["Kh 7h 2h", "9c 4d Js", "Td Jd Qs", "As Ah Ac", "5s 6d 7c", "8d 8s Qh"];

export function lessonList() {
  /** @param {(typeof BUILD.lessons)[number]} lesson @param {number} at */
  const entry = ({ name, title, html, is_own }, at) =>
    h(
      "li",
      {},
      h(
        "div.site-cover",
        {},
        COVERS[at % COVERS.length].split(" ").map((card) => cardFace(card)),
      ),
      h(
        "div",
        {},
        is_own && h("p.site-own", {}, "From your teacher"),
        h("h3", {}, link(`?${new URLSearchParams({ lesson: name })}`, title)),
        prose(html),
      ),
    );
  /** @param {HTMLElement | null} element */
  const ref = (element) => void (element && setInks(element, false));
  return h(
    "section.site-lessons",
    { ref },
    h("h2", {}, "Lessons"),
    h("p", {}, "Each lesson steps through a game, and stops to ask you what you would do."),
    h("ul", {}, BUILD.lessons.map(entry)),
  );
}
