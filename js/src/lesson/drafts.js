// Typed text that the kernel has yet to save. The browser keeps it, so it outlives the page and the kernel.

/**
 * @typedef {object} Draft
 * @property {string} value
 * @property {string} label
 * @property {string | null} base The saved text that it replaces, or null if a button has yet to submit it.
 * @property {boolean} [orphan] What it was to replace has changed, so only its author can place it.
 */

/** @param {string} shelf */
const prefixOf = (shelf) => `pokersol-draft/1/${shelf}/`;

/**
 * @param {string} shelf Names the lesson.
 * @param {() => Storage} storage A sandboxed frame throws at the very mention of it.
 */
export function createDrafts(shelf, storage = () => localStorage) {
  let prefix = prefixOf(shelf);
  /** @type {Map<string, Draft>} */
  const drafts = new Map();

  /** @param {(store: Storage) => void} use */
  function stored(use) {
    try {
      use(storage());
    } catch {
      // With no storage, or none left, drafts last as long as the page.
    }
  }

  stored((store) => {
    const keys = Array.from({ length: store.length }, (_, at) => store.key(at) ?? "");
    for (const key of keys.filter((name) => name.startsWith(prefix))) {
      stored(() => {
        const draft = JSON.parse(store.getItem(key) ?? "");
        if (typeof draft.value === "string") drafts.set(key.slice(prefix.length), draft);
      });
    }
  });

  return {
    all: () => [...drafts],
    /** @param {string} name The lesson's shelf, which changes when it is saved under another name. */
    moveTo(name) {
      const old = prefix;
      prefix = prefixOf(name);
      if (prefix === old) return;
      stored((store) => {
        for (const [field, draft] of drafts) {
          store.setItem(prefix + field, JSON.stringify(draft));
          store.removeItem(old + field);
        }
      });
    },
    /** @param {string} field */
    get: (field) => drafts.get(field),
    /** @param {string} field @param {Draft} draft */
    put(field, draft) {
      drafts.set(field, draft);
      stored((store) => store.setItem(prefix + field, JSON.stringify(draft)));
    },
    /** @param {string} field */
    drop(field) {
      drafts.delete(field);
      stored((store) => store.removeItem(prefix + field));
    },
  };
}
