/**
 * What the server tells the page. serialize.py, store.py, analysis.py and editing.py write these shapes.
 *
 * @typedef {{token: string, text: string, extra: boolean, then?: Move[]}} Move `extra`: legal at the table, but pointless or
 *   out of the usual order. `then` has the outcomes of a chance event that follows at once, if they are few.
 * @typedef {{seat: number | null, byRival: boolean, first: number, moves: string[], phrases: string[],
 *   steps: string[], was: string[], edited: boolean}} Turn `phrases` tell each token in full, and `steps` briefly, as a chain. A solo rival's
 *   turn has no seat, like chance, and `byRival` tells them apart. `was` has the words of each token that a
 *   correction replaced, and `edited` says that the position was edited in or after the turn.
 * @typedef {{name: string, level: number}} Seat Level 0 is a person.
 *
 * @typedef {object} Frame One position.
 * @property {any} position
 * @property {number | null} actor
 * @property {boolean} chance
 * @property {boolean} over
 * @property {string} prompt
 * @property {Move[]} moves
 * @property {boolean} canHint
 * @property {Record<string, number>[] | null} sheet Points by category, for each seat and then a solo rival.
 * @property {number[]} winners
 * @property {string} verdict
 * @property {string} drawing The terminal's picture, where the game has no board.
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version
 * @property {"play" | "follow" | "record"} mode
 * @property {string} game
 * @property {string} title
 * @property {Record<string, string>} options
 * @property {string} standIn
 * @property {boolean} hasBoard
 * @property {Seat[]} seats
 * @property {string[]} names
 * @property {number | null} viewer
 * @property {"person" | "bot" | "nobody" | "pass" | "look"} waitsFor
 * @property {boolean} changesHands Whether several people with secrets share the screen.
 * @property {string} undoing What Undo would take back, if anything.
 * @property {string} redoing
 * @property {{reason: string, entries: {seat: number | null, text: string}[]} | null} misfit The entries that wait
 *   after a correction, and why the first does not fit, unless it does.
 * @property {{game: string, index: number, keepsDeal: boolean} | null} origin Where a variation came from.
 * @property {boolean} keepsDeal Whether a variation of this game would.
 * @property {boolean} rated Whether it counts for its player's rating.
 * @property {string} unsaved
 * @property {Frame} frame
 * @property {Turn[]} log
 * @property {boolean} midTurn Whether the last turn of the log goes on.
 *
 * @typedef {{name: string, default: string, values: string[], valid: string, help: string}} Key
 * @typedef {{name: string, title: string, summary: string, hasBoard: boolean, standIn: string, keys: Key[]}} Kind
 *
 * @typedef {object} Saved A line of the list of games. One that cannot be read has only an `error`.
 * @property {string} id
 * @property {number} changed
 * @property {string} [error]
 * @property {string} unsaved Why the game is in memory alone, if it is.
 * @property {Game["mode"]} mode
 * @property {string} title
 * @property {string[]} names
 * @property {boolean} variation
 * @property {number} turns
 * @property {boolean} over
 *
 * @typedef {object} Option
 * @property {string} move
 * @property {string} text
 * @property {number | null} win
 * @property {number} margin
 * @property {number} points
 * @property {string[]} turn
 * @property {string[]} steps
 * @property {Reply | null} reply
 * @property {string} reason
 * @property {Option[]} variants Other ways to finish the turn.
 * @typedef {{seat: number, text: string}} Reply
 * @typedef {{moves: Option[], nodes: number, exact: boolean, final: boolean, verdict: string, reason: string,
 *   compared: string[] | null, remark: string}} Hint
 *
 * @typedef {{index: number, turn: number, seat: number, text: string, best: string, best_text: string,
 *   loss_text: string, grade: string, forced: boolean, reason: string, reply: Reply | null}} Decision
 * @typedef {{seat: number, decisions: number, grades: Record<string, number>, accuracy: number | null,
 *   loss: number, luck: number}} Summary
 * @typedef {{unit: "win" | "points", decisions: Decision[], findings: number[], players: Summary[],
 *   graph: [number, number][][], legend: string, remark: string}} Review
 *
 * @typedef {object} Field A part of a position's type.
 * @property {"table" | "dict" | "list" | "choice" | "number" | "flag" | "text"} kind
 * @property {string} description
 * @property {boolean} required
 * @property {any} default
 * @property {Record<string, Field>} [fields]
 * @property {Field} [item]
 * @property {(string | number)[]} [values]
 */

export {};
