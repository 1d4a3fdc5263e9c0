// The editor's requests, sent one at a time and in order. The kernel drops a request that answers an old
// snapshot, which is right for a game but would lose an author's work, so each is sent until it has a receipt.

/** @typedef {import("./types.js").Receipt} Receipt */
/** @typedef {Record<string, unknown>} Edit */
/**
 * @typedef {object} Letter
 * @property {() => Edit | null} write Called when its turn comes. Null if there is no longer anything to say.
 * @property {(receipt: Receipt, edit: Edit) => void} done
 */

/** @param {(request: import("../dom.js").Request) => void} send */
export function createOutbox(send) {
  /** @type {Letter[]} */
  const waiting = [];
  /** @type {{letter: Letter, edit: Edit, ticket: string} | null} */
  let sent = null;

  const post = () => sent && send({ ...sent.edit, type: "edit", ticket: sent.ticket });

  function next() {
    while (!sent && waiting.length) {
      const [letter] = waiting.splice(0, 1);
      const edit = letter.write();
      if (!edit) continue;
      sent = { letter, edit, ticket: Math.random().toString(36).slice(2) };
      post();
    }
  }

  return {
    /** @param {Letter} letter */
    add(letter) {
      waiting.push(letter);
      next();
    },
    /** @param {Receipt} receipt The one in a snapshot that has just come. */
    received(receipt) {
      if (!sent) return;
      if (receipt.ticket !== sent.ticket) return void post();
      const { letter, edit } = sent;
      letter.done(receipt, edit);
      sent = null;
      next();
    },
  };
}
