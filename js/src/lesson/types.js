// What teaching/lessons/reader.py sends. That file says what each field holds.

/**
 * @typedef {object} Position
 * @property {import("../board/grid.js").Board} board
 * @property {string | null} card
 * @property {number} score
 * @property {string} table
 *
 * @typedef {Entry & {steps: number[]}} Move
 * @typedef {{name: string, moves: Move[], value: string, html: string}} Variation
 *
 * @typedef {object} StepFields
 * @property {"introduction" | "chapter" | "question" | "move" | "end"} kind
 * @property {number} chapter
 * @property {number | null} move
 * @property {string} html
 * @property {"square" | "number" | "choice"} [asks]
 * @property {[string, string][]} [choices] Each with its HTML.
 * @property {boolean} [has_hint]
 * @property {string | null} [placed] The move's card.
 * @property {string | null} [square] Where it went.
 * @property {string} [mark]
 * @property {string} [meaning]
 * @property {string[]} [highlight]
 * @property {Variation[]} [variations]
 * @property {Move[]} [path]
 * @property {string} [value]
 *
 * @typedef {Position & StepFields} Step
 *
 * @typedef {object} Attempt
 * @property {"" | "right" | "wrong" | "rough" | "percent" | "unreadable" | "revealed" | "noted"} verdict
 * @property {string} given
 * @property {string} html
 * @property {string[]} wrong
 * @property {string} hint
 *
 * @typedef {object} Solution
 * @property {string} answer
 * @property {string} html
 * @property {string[]} [squares]
 * @property {Record<string, string>} [losses]
 * @property {string} [basis]
 *
 * @typedef {object} Entry A move in the list.
 * @property {number} number
 * @property {string | null} card
 * @property {string | null} square
 * @property {string} mark
 * @property {boolean} asks
 *
 * @typedef {object} Reading
 * @property {string} title
 * @property {{title: string, asked: number, done: number}[]} chapters
 * @property {string} points What each hand scores.
 * @property {number} at
 * @property {number} steps
 * @property {Step} step
 * @property {Attempt} attempt
 * @property {Solution | null} solution
 * @property {Move[]} moves
 * @property {Record<string, number>} tally
 * @property {boolean} checks False in a copy that has no answers.
 * @property {boolean} [can_play]
 * @property {(Position & {last: string | null}) | null} [playing]
 */

export {};
