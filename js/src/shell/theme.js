// Following the host's light or dark theme, which each host signals in its own way.

const DARK = '[data-jp-theme-light="false"], [data-theme="dark"], [theme="dark"], .dark, .vscode-dark';
const LIGHT = '[data-jp-theme-light="true"], [data-theme="light"], [theme="light"], .light, .vscode-light';

/**
 * Keep `data-theme` on the root in step with the page.
 * @param {HTMLElement} root
 * @param {AbortSignal} [signal] Stops following.
 */
export function followTheme(root, signal) {
  const pages = [document.body, document.documentElement];
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    /** @param {string} selector */
    const says = (selector) => pages.some((page) => page.matches(selector));
    root.dataset.theme = says(DARK) || (!says(LIGHT) && system.matches) ? "dark" : "light";
  };
  const observer = new MutationObserver(apply);
  for (const page of pages) observer.observe(page, { attributes: true });
  system.addEventListener("change", apply, { signal });
  signal?.addEventListener("abort", () => observer.disconnect());
  apply();
}
