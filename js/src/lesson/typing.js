// Getting typed text into the lesson: kept in the browser at each key, and sent at each pause.

const PAUSE_MS = 400;

/**
 * @param {ReturnType<typeof import("./drafts.js").createDrafts>} drafts
 * @param {ReturnType<typeof import("./outbox.js").createOutbox>} outbox
 */
export function createTyping(drafts, outbox) {
  /** Fields with text that is yet to be sent, which includes all that an earlier page left behind. */
  const unsent = new Set(drafts.all().map(([field]) => field));
  /** @type {Map<string, string>} */
  const errors = new Map();
  /** @type {Map<string, {typed: string, saved: string | undefined}>} */
  const tidied = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} field @param {import("./types.js").Receipt} receipt @param {string} typed */
  function settle(field, receipt, typed) {
    const draft = drafts.get(field);
    if (!draft) return;
    if (receipt.clash) {
      drafts.put(`orphan/${receipt.ticket}`, { ...draft, orphan: true });
      drafts.drop(field);
    } else if (receipt.error) errors.set(field, receipt.error);
    else {
      errors.delete(field);
      tidied.set(field, { typed, saved: receipt.value });
      if (draft.value === typed && receipt.saved) drafts.drop(field);
      else drafts.put(field, { ...draft, base: receipt.value ?? "" });
    }
  }

  function flush() {
    clearTimeout(timer);
    for (const field of unsent) {
      outbox.add({
        write() {
          const draft = drafts.get(field);
          if (!draft || draft.base === null || draft.orphan) return null;
          return { action: "set", field, value: draft.value, base: draft.base };
        },
        done: (receipt, edit) => settle(field, receipt, String(edit.value)),
      });
    }
    unsent.clear();
  }

  return {
    flush,
    /** @param {string} field */
    error: (field) => errors.get(field),
    /**
     * Let go of unreadable numbers and cards whose fields may have gone or changed places.
     * @param {string} prefix
     */
    abandon(prefix) {
      for (const field of errors.keys()) {
        if (!field.startsWith(prefix) || !/\/(within|answer|tolerance|card)$/.test(field)) continue;
        errors.delete(field);
        drafts.drop(field);
      }
    },
    isPending: () => drafts.all().some(([, draft]) => draft.base !== null && !draft.orphan),
    /**
     * @param {string} field
     * @param {string} value
     * @param {string} label
     * @param {string | null} saved
     */
    typed(field, value, label, saved) {
      if (saved === null && !value) drafts.drop(field);
      else drafts.put(field, { value, label, base: drafts.get(field)?.base ?? saved });
      unsent.add(field);
      clearTimeout(timer);
      timer = setTimeout(flush, PAUSE_MS);
    },
    /**
     * What a field should hold. Saving trims text, which must not happen under the author's fingers.
     * @param {string} field
     * @param {string} saved
     * @param {boolean} focused
     */
    shown(field, saved, focused) {
      const last = tidied.get(field);
      return drafts.get(field)?.value ?? (focused && last?.saved === saved ? last.typed : saved);
    },
  };
}
