// The site's light or dark theme: the system's, until the visitor chooses. The screens follow the page.

import { recall, remember } from "../shell/storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

export function applyTheme() {
  dataset.theme = recall("pokersol-theme") ?? (system.matches ? "dark" : "light");
}

export function toggleTheme() {
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  remember("pokersol-theme", dataset.theme);
}

system.addEventListener("change", applyTheme);
