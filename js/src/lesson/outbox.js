// The editor's requests, sent one at a time and in order. The kernel drops a request that answers an old
// snapshot, which is right for a game but would lose an author's work, so each is sent until it has a receipt.

/** @typedef {import("./types.js").Receipt} Receipt */
/** @typedef {Record<string, unknown>} Edit */
/**
 * @typedef {object} Letter
 * @property {() => Edit | null} write Called when its turn comes. Null if there is no longer anything to say.
 * @property {(receipt: Receipt, edit: Edit) => void} done
 */

const MOST_TRIES = 30;

/** @param {(request: import("../dom.js").Request) => void} send */
export function createOutbox(send) {
  /** @type {Letter[]} */
  const waiting = [];
  /** @type {{letter: Letter, edit: Edit, ticket: string, tries: number} | null} */
  let sent = null;

  const post = () => sent && send({ ...sent.edit, type: "edit", ticket: sent.ticket });

  function next() {
    while (!sent && waiting.length) {
      const [letter] = waiting.splice(0, 1);
      const edit = letter.write();
      if (!edit) continue;
      sent = { letter, edit, ticket: Math.random().toString(36).slice(2), tries: 0 };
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
      const answered = receipt.ticket === sent.ticket;
      if (!answered && ++sent.tries < MOST_TRIES) return void post();
      sent.letter.done(answered ? receipt : { error: "The kernel did not take this. Try again." }, sent.edit);
      sent = null;
      next();
    },
  };
}
