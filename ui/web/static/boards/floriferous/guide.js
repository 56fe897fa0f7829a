/** How to play Floriferous. */

import { at, canvas, centred, label, mounted, pawn, scaled } from "../../lib/art.js";
import { BOUNTY, back, face, HEIGHT, WIDTH } from "./cards.js";
import { crow, stone, symbol, teacup } from "./symbols.js";

/** @import {Figure, Guide} from "../contract.js" */

/** @param {string} type @param {string} colour @param {string} [bug] */
const flower = (type, colour, bug) => face(/** @type {any} */ ({ kind: "flower", type, colour, bug }));
/** @param {import("../../lib/dom.js").Child} drawing */
const card = (drawing) => mounted({ width: WIDTH, height: HEIGHT }, drawing);

/** @type {Guide} */
export function guide({ cards, points, symbols }) {
  /** @param {string} kind @param {string} [rule] */
  const first = (kind, rule) => Object.values(cards).find((each) => each.kind === kind && each.rule === rule);
  /** A card file may lack a kind of card. @param {string} caption @param {string} kind @param {string} [rule] @returns {Figure[]} */
  const example = (caption, kind, rule) =>
    first(kind, rule) ? [[card(face(first(kind, rule))), 64, caption]] : [];
  const names = Object.values(symbols).flat();
  const [byDay, byMatch, byPlace] = [
    points.bounty,
    points.arrangement.slice(1),
    points.sculpture.slice(0, 3),
  ];
  return [
    {
      title: "The aim",
      text: [
        "You stroll through a garden on three days and pick 15 cards in all. Flowers score nothing by themselves: other cards ask for certain flowers, and pay for them. The most points win.",
      ],
    },
    {
      title: "Your turn",
      text: [
        "The garden has five columns, and everyone walks them together: to the right on days 1 and 3, to the left on day 2. On your turn, take any one card that is left in the current column, and put your pawn in its place.",
        "Whoever stands higher picks first in the next column. So the desires in the bottom row cost you the first choice. After each day the garden is dealt anew, and you keep all that you took.",
      ],
      figures: [
        [column(first("desire", "each")), 250, "Pawn 1 took the higher card, and so picks first here."],
      ],
    },
    {
      title: "Flowers",
      text: ["A flower shows a type, a colour and sometimes a bug. These are all 15 symbols."],
      figures: [
        [card(flower("daisy", "orange", "bee")), 64, "An orange daisy with a bee."],
        [card(back(false)), 64, "A face-down card is taken blind, and then shown to everyone."],
        [legend(names), 330, "A colour's drop carries its letters."],
      ],
    },
    {
      title: "Desires",
      text: [
        "A desire scores at the end for all your flowers, whenever you took them. One flower may serve many cards.",
      ],
      figures: [
        ...example("Points for each flower of yours with this symbol.", "desire", "each"),
        ...example(
          "Points for your largest group that is alike: its size above, the points below.",
          "desire",
          "same",
        ),
        ...example("Points for how many different ones you have.", "desire", "different"),
      ],
    },
    {
      title: "Bounties and arrangements",
      text: [
        `Three bounties lie above the garden, for everyone. If you have all three of a bounty's symbols at the end of a day, you claim it: for ${byDay.join(", ")} points on day 1, 2, 3.`,
        "Each symbol needs a flower of its own. An orange daisy can be the orange or the daisy, but not both.",
      ],
      figures: [
        [mounted(BOUNTY, face(first("bounty"))), 110, "A bounty needs all three."],
        ...example(
          `An arrangement is yours alone. It scores ${byMatch.join(", ")} for 1, 2, 3 symbols.`,
          "arrangement",
        ),
      ],
    },
    {
      title: "Stones, tea and sculptures",
      text: [
        "These score at the end too. If the totals are tied, the usual rule is that the higher pawn wins.",
      ],
      figures: [
        [centred(38, stone()), 38, "A stone comes with the card on which it lies. Every two are a point."],
        [centred(38, teacup()), 38, `The most stones earn the cup of tea, for ${points.tea} points.`],
        ...example(
          `The most sculptures score ${byPlace[0]}, the next places ${byPlace.slice(1).join(" and ")}.`,
          "sculpture",
        ),
      ],
    },
    {
      title: "For your first game",
      text: [
        "Look at the bounties before your first pick: one that is claimed on day 1 is worth as much as a good desire. Then collect one or two symbols, and take the desires that pay for them. Look a column ahead, to see whether you will need the first choice there.",
      ],
    },
    {
      title: "Alone",
      text: ["In the solo game there is no winner: you play for points."],
      figures: [
        [
          centred(44, crow()),
          44,
          "After each pick the crow changes a card of the next column. It hoards the crow stones that you leave, and with four or more you must pay it stones or give up a card. Once in the game, your cup of tea can keep it away.",
        ],
      ],
    },
  ];
}

/** Two pawns in one column, and the next. @param {any} desire */
function column(desire) {
  const next = [
    flower("tulip", "pink"),
    flower("lily", "white", "beetle"),
    desire ? face(desire) : back(true),
  ];
  return canvas(
    250,
    220,
    label("Last column", 60, 8, 12),
    label("This column", 170, 8, 12),
    next.map((drawing, row) => at(145, 20 + 67 * row, scaled(0.5, drawing))),
    at(60, 52, pawn(0)),
    at(35, 87, scaled(0.5, flower("poppy", "yellow"))),
    at(60, 186, pawn(1)),
  );
}

/** @param {string[]} names */
function legend(names) {
  const entries = names.map((name, i) =>
    at(33 + 66 * (i % 5), 20 + 54 * Math.floor(i / 5), symbol(name), label(name, 0, 26, 12)),
  );
  return canvas(330, 164, entries);
}
