// The editor's dealings with files: where it saves, what it exports, and text that it could not place.

import { button, h } from "../../shell/dom.js";
import { buttons, field, panel } from "./forms.js";

/** @typedef {import("../types.js").Editor} Editor */

/** @param {Editor} snapshot @param {boolean} pending */
export function saveStatus({ file, save_error }, pending) {
  if (!file) return "Not in a file. Choose File to save it.";
  if (save_error) return "Not saved";
  if (pending) return "Not saved yet";
  return file.exists ? `Saved in ${file.name}` : `${file.name} is new, and is made at the first change.`;
}

/** @param {Editor} snapshot @param {import("./forms.js").Context} context */
export function filePanel({ file }, context) {
  const from = { name: "new/export" };
  const name = file?.export ?? "lesson.html";
  return panel(
    "file",
    h(
      "div.ps-beside",
      {},
      field(context, "new/path", file ? "Save under another name" : "Save as", { placeholder: "lesson.md" }),
      button("Save", { type: "edit", action: "save_as", name: "lesson.md", from: { name: "new/path" } }),
    ),
    field(context, "new/export", "Export as one web page", { placeholder: name }),
    buttons(
      button("Export", { type: "export", answers: true, name, from }),
      button("Export without answers", { type: "export", answers: false, name, from }),
    ),
  );
}

/**
 * @param {Editor} snapshot
 * @param {Map<string, import("./typing.js").Unsaved>} unsaved
 */
export function warnings({ file, save_error, recheck }, unsaved) {
  /** @param {string} key @param {...import("../../shell/dom.js").Child} children */
  const warning = (key, ...children) => h("div.ps-panel.ps-warning", { key, role: "alert" }, ...children);
  return [
    save_error && warning("save_error", h("p", {}, `Your last change is not saved. ${save_error}`)),
    recheck &&
      warning("recheck", h("p", {}, recheck), buttons(button("I have checked", { type: "checked" }))),
    file?.original &&
      warning(
        "copy",
        h(
          "p",
          {},
          `${file.original} was changed elsewhere, and is left as it is. Your work is in ${file.name}.`,
        ),
        buttons(button(`Open ${file.original} again`, { type: "edit", action: "reopen" })),
      ),
    [...unsaved]
      .filter(([, text]) => text.orphan)
      .map(([key, { label, value }]) =>
        warning(
          key,
          h(
            "label.ps-stack",
            {},
            `You typed this for “${label}”, which has since been changed or removed. Copy what you need.`,
            h("textarea", { readonly: true, rows: 3, value }),
          ),
          buttons(button("Discard", { type: "discard", field: key })),
        ),
      ),
  ];
}
