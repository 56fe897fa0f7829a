/** How to play The White Castle. */

import { at, box, canvas, centred, label, mounted } from "../../lib/art.js";
import { strip } from "../../lib/glyphs.js";
import { BOX, boxFace, gardenFace } from "./cards.js";
import { glyph, glyphs } from "./effects.js";
import { die, icon, tile, WOOD } from "./symbols.js";

/** @import {Figure, Guide} from "../contract.js" */

/** @param {string} word @param {string} caption @returns {Figure} */
const sign = (word, caption) => [centred(32, glyph(word)), 36, caption];

/** @type {Guide} */
export function guide() {
  const garden = /** @type {any} */ ({ kind: "stone", food: 3, points: 5, effect: "seal2" });
  return [
    {
      title: "The aim",
      text: [
        "You have only nine turns: three rounds of three. With them you send your 15 figures into the castle, the gardens and the training yards, where they score at the end. The most points win. The art is to make one action set off another.",
      ],
    },
    {
      title: "Your turn: take a die, and place it",
      text: [
        "Tap a die at either end of a bridge, then a lit space. Compare the die with the value that it covers. If it is higher you gain the difference in coins, and if it is lower you pay it.",
        "The left end has the low die, but it also gives your lantern reward. Then you carry out the space.",
      ],
      figures: [[bridge(), 300, "On a space of value 3, the 1 costs 2 coins and the 5 brings 2."]],
    },
    {
      title: "Where a die goes",
      text: [
        "A castle room (value 3 or 4) takes a die of a colour that its tiles show, and gives the boxes beside those tiles. Outside the walls (5), any die sends one of the two figures shown. The well (1) is always open, and gives a seal and its two rewards.",
        "A row of your domain (6) takes a die of its colour. It gives all that its figures have uncovered, and then that row's box of your card. With two players every space but the well holds one die a round; with more, rooms and walls hold two.",
      ],
      figures: [
        [
          room(),
          110,
          "C is coral, B black, W white. A black die here gives 2 iron, and a warrior for 1 seal.",
        ],
      ],
    },
    {
      title: "What you gain",
      text: [
        "A dark number is an amount, and a red one a price. Seals make up a payment that is short: one for a coin, two for a resource.",
      ],
      figures: [
        sign("food1", "Food pays for gardeners. You hold at most 7 of each resource."),
        sign("iron1", "Iron pays for warriors."),
        sign("pearl1", "Pearl lets courtiers climb."),
        sign("any1", "A resource of your choice."),
        sign("coin1", "Coins pay for low dice, and for the gate."),
        sign("seal1", "Seals pay tolls, and for some actions. You hold at most 5."),
        sign("vp2", "Points, at once."),
        sign("time1", "A step on the passage of time."),
        sign("lantern", "Your lantern reward: all that lies in your lantern area."),
        [
          strip(glyphs("seal1>warrior"), 32),
          84,
          "Pay what is on the left, if you like, for what is on the right.",
        ],
      ],
    },
    {
      title: "Courtiers",
      text: [
        "A courtier who climbs into a room takes its card for your domain, and uses one of its light boxes. Your old card joins your lantern area, so the lantern gives more from then on. On the top floor you get your lantern reward, and a free place of the daimyo's card.",
      ],
      figures: [
        sign(
          "courtier",
          "Do either or both: send one to the gate for 2 coins; climb one level for 2 pearl, or two for 5.",
        ),
        [centred(32, icon("gate")), 36, "Each scores 1 at the gate, and 3, 6 or 10 on floor 1, 2 or 3."],
      ],
    },
    {
      title: "Gardeners and warriors",
      text: ["Every figure that leaves your domain uncovers a reward in its row."],
      figures: [
        sign(
          "gardener",
          "Pay a garden's food, and use it. After rounds 1 and 2 you use it again, if its bridge still has a die.",
        ),
        [
          mounted({ width: 113, height: 86 }, gardenFace(garden)),
          84,
          "This one would cost 3 food, give 2 seals, and score 5.",
        ],
        sign(
          "warrior",
          "Pay a yard's iron, and use its tiles. A warrior scores 1, or 2 in the yard for 5 iron, for each of your courtiers above the gate.",
        ),
      ],
    },
    {
      title: "Chains",
      text: [
        "One effect often leads to another. The bar above the board shows what is due now, and what waits.",
      ],
      figures: [
        sign("principal", "Send any one figure."),
        sign("well", "The well's rewards, without a die."),
        sign("domain", "A row of your domain, without a die."),
        sign("light", "Any light box in the castle."),
        sign("tile:black", "A box beside a tile of that colour."),
        sign("tile:any", "Any box of the five rooms."),
      ],
    },
    {
      title: "Rounds, and the end",
      text: [
        "After a round, whoever is furthest on the passage of time starts the next, and the dice are rolled anew. After the third, add to your points those of your figures and of your space on the passage. Every five coins and seals are a point. Each resource scores 1 if you hold three or more of it, or 2 for seven.",
      ],
      figures: [
        [
          centred(32, icon("tree")),
          36,
          "The three trees take tolls of 1, 2 and 3 seals. The spaces beyond them score 3, 6, and 10 or more.",
        ],
      ],
    },
    {
      title: "For your first game",
      text: [
        "Try to send a figure in every turn, and check that you can pay for it before you place the die. Get a courtier into a room early, since that improves your lantern. Warriors are worth nothing without courtiers above the gate.",
      ],
    },
    {
      title: "Alone",
      text: [
        "The rival takes the die that its deck names, pays for nothing, and carries out the last two cards that it turned over. The built-in deck is a stand-in, not the printed one.",
      ],
    },
  ];
}

function bridge() {
  return canvas(
    300,
    84,
    at(60, 44, box(180, 8, WOOD, { rx: 4 })),
    [1, 3, 5].map((value, i) => at(90 + 60 * i, 26, die("coral", value))),
    at(40, 26, icon("lantern")),
    ["left end", "waits", "right end"].map((text, i) => label(text, 90 + 60 * i, 68, 12)),
  );
}

function room() {
  const boxes = [
    ["white", "food2"],
    ["black", "iron2"],
    ["black", "[seal1>warrior]"],
  ];
  return canvas(
    BOX.width + 32,
    3 * BOX.height + 2,
    boxes.map(([colour, printed], i) =>
      at(0, 1 + BOX.height * i, at(14, BOX.height / 2, tile(colour)), at(30, 0, boxFace(printed))),
    ),
  );
}
