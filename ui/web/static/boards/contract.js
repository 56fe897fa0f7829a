/**
 * The board contract. `boards/GAME.js` exports the members of `Board`, and is found by the game's name.
 * Its other files go in `boards/GAME/`. floriferous.js is the example.
 *
 * A board only draws. It is called afresh for every position, keeps no state and knows no rules: it says
 * which tokens each thing stands for, and the table lights those that are legal, handles clicks and keys,
 * and marks the hints. A legal token that no thing stands for, such as a payment, becomes a button with the
 * move's words and its `picture`. So a board can never make a move impossible.
 *
 * The table draws the prompt, the steps of the turn so far, the scores and the log.
 * ../lib/dom.js makes elements, and ../lib/art.js has text, seat colours and pawns. ../lib/glyphs.js sets
 * icons in a row, and ../lib/seats.js names and orders the seats. There are colours and shapes for four seats.
 *
 * @typedef {object} Board
 * @property {(scene: Scene) => Element} draw One `<svg>`, or HTML around several. It gets 340 to 1,100 px of
 *   width, and should fit about 700 px of height when wide. `.seat-panel` and `seatHeading` style a seat's area.
 * @property {(token: string, scene: Scene) => SVGSVGElement | null} [picture] A small picture for a button.
 *   Chance outcomes (`*ID`) that have one are picked from a grid of pictures. Its `viewBox` gives its shape.
 * @property {(text: string, catalogue: any) => string} [reword] Changes the engine's words for moves, prompts,
 *   hints and reviews, such as to replace ids. Outcomes that differ must keep different words.
 * @property {(scene: Scene) => string} [cue] What a tap will do, unless the board's own drawing says it. A part
 *   of the drawing that sticks to the top of the screen has the class `pinned`.
 * @property {(first: string, second: string) => boolean} [isPair] Whether two chance outcomes in a row lie
 *   together on the table, so that one tap should enter both.
 * @property {(scene: Scene) => Question[]} [questions] Every fact of a position that can be edited, in the
 *   order in which someone who joins a table is asked. Without them the editor shows a form.
 * @property {(scene: Scene) => any} [emptyTable] The draft before the first answer. The scene is a game's start.
 * @property {(own: any) => {picture: SVGSVGElement, text: string}} [ownCard] A card of the form for one's own
 *   cards, drawn and in words. It gets what `CardForm.told` gives.
 * @property {() => SVGSVGElement} emblem The game on the start page, in a `viewBox` of 300 by 140.
 * @property {Guide} guide "How to play": enough of the rules, and every icon, for a first game.
 */

/**
 * @typedef {[picture: SVGSVGElement, width: number, caption: string]} Figure The width is in px.
 * @typedef {{title: string, text: string[], figures?: Figure[]}} Lesson
 * @typedef {(catalogue: any) => Lesson[]} Guide
 */

/**
 * @typedef {object} Scene
 * @property {any} position `to_dict()` of what may be seen: other seats' hands are masked. They are open once
 *   a played game is over, or where a record holds them. Draw whatever hand is there. In the editor it may be an
 *   impossible draft, or one that lacks cards.
 * @property {any} catalogue `Ruleset.catalogue()`.
 * @property {Record<string, string>} options The keys of the game's spec.
 * @property {string[]} names By seat, from 0. They are users' text.
 * @property {number | null} actor The seat that decides; null at chance and at the end.
 * @property {number | null} viewer The seat that the screen is for, to draw first or largest; null for none.
 * @property {number[]} known The seats that Kibitz thinks for, whose cards it must know.
 * @property {boolean} chance Whether an outcome is to be entered.
 * @property {boolean} over
 * @property {boolean} narrow Whether the screen is a phone's.
 * @property {boolean} editing Whether this is the position editor, where empty places may need drawing.
 * @property {import("../lib/types.js").Move[]} moves What can be entered now; none while a bot thinks.
 * @property {string[] | null} picked The tokens that are left after a click on a `source`.
 * @property {import("../lib/types.js").Turn | null} lastTurn The latest turn, which may be unfinished.
 * @property {<T extends Element>(node: T, tokens: Tokens) => T} target A click on the node plays its token.
 *   If several of its tokens are legal, the user is asked which. The node is an SVG `<g>` or an HTML element.
 *   A lit one gets a ring around its box, unless it has a child of class `ring` with a shape of its own.
 *   A hint's badge goes on its top edge, or where a group's `data-badge="X Y"` says, in its own units.
 * @property {<T extends Element>(node: T, tokens: Tokens) => T} source The first of two clicks, such as a die
 *   before its space. It narrows the moves to its tokens, and their targets light up only then.
 * @property {<T extends Element>(node: T, text: string) => T} tip A tooltip, which screen readers read too.
 *   Give one to every card, target and source.
 * @property {<T extends Element>(node: T, key: string) => T} moving The node glides from where the node with
 *   this key was in the last picture.
 * @property {<T extends Element>(node: T, path: string) => T} editable In the editor, a click on the node asks
 *   the question with this path.
 */

/**
 * @typedef {object} Question
 * @property {string} path The field that it sets, such as `p1.stones` or `garden.row1.0` (lists count from 0).
 * @property {string} ask In the players' names and the rulebook's words.
 * @property {() => Choice[]} [choices] Without them it is a step in which the user taps its `spots`.
 * @property {number} [most] The answer is a list of up to so many choices.
 * @property {(entry: any) => string} [name] Words for an entry of that list that is none of the choices.
 * @property {any} [value] The present answer, where the path is no field.
 * @property {(draft: any, value: any) => unknown} [apply] Writes the answer, where more than the field changes.
 * @property {string[]} [places] The fields whose faults it can mend, if not the path.
 * @property {string[]} [spots] The paths of the things to mark on the board while it is asked, if not its own.
 * @property {boolean} [open] It has no answer yet, and needs one.
 * @property {boolean} [skip] Someone who joins is not asked.
 * @property {boolean} [unlisted] It is left out of the list of every fact, being easier to tap on the board.
 */

/**
 * Tokens need not be legal, or even exist.
 * @typedef {string | string[] | ((token: string) => boolean)} Tokens
 */

/**
 * @typedef {object} Choice
 * @property {any} value As in the position.
 * @property {string} [card] The id, if it is a card that can lie in one place only.
 * @property {string} text
 * @property {SVGSVGElement | null} [picture]
 */

export {};
