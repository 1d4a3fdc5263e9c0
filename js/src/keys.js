// The keyboard in a grid: one stop for Tab, arrows between cells, Enter or Space to press one.

import { closest } from "./dom.js";

/**
 * Act on a key pressed in any cell that has a tabindex. Other keys pass on.
 * @param {KeyboardEvent} event
 */
export function gridKey(event) {
  const cell = closest(event, "[role=gridcell][tabindex]");
  if (!cell || event.altKey || event.metaKey) return;
  const rows = [...(cell.closest("[role=grid]")?.querySelectorAll("[role=row]") ?? [])]
    .map((row) => [.../** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll("[tabindex]"))])
    .filter((row) => row.length);
  const y = rows.findIndex((row) => row.includes(cell));
  const x = rows[y].indexOf(cell);
  /** @type {Record<string, HTMLElement | undefined>} */
  const targets = {
    ArrowLeft: rows[y][x - 1],
    ArrowRight: rows[y][x + 1],
    ArrowUp: rows[y - 1]?.[x],
    ArrowDown: rows[y + 1]?.[x],
    Home: rows[y][0],
    End: rows[y].at(-1),
    PageUp: rows[0][x],
    PageDown: rows.at(-1)?.[x],
  };
  if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) cell.click();
  } else if (event.key in targets) targets[event.key]?.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}
