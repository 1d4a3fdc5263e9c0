// The keyboard in a grid: one stop for Tab, arrows between cells, Enter or Space to press one.

import { closest } from "../shell/dom.js";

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
  const along = [rows[y][x - 1], rows[y][x + 1]];
  const across = [rows[y - 1]?.[x], rows[y + 1]?.[x]];
  // In a narrow space a deck's rows stand upright.
  const upright = rows[0].length > 1 && rows[0][0].offsetTop < rows[0][1].offsetTop;
  const [ArrowLeft, ArrowRight, ArrowUp, ArrowDown] = upright ? [...across, ...along] : [...along, ...across];
  /** @type {Record<string, HTMLElement | undefined>} */
  const targets = {
    ArrowLeft,
    ArrowRight,
    ArrowUp,
    ArrowDown,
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
