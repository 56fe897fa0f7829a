"""The table in a terminal, 80 columns wide."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Group
from rich.text import Text

from ..packing import Fields
from .cards.vocabulary import BOXES, COLOURS, PLACES, gains_words
from .core.state import LAST_SPACE, PRINTED_VALUES, TOLLS, YARD_COSTS, Kind, Stage
from .position import bridge_dice
from .words import Board, decision_prompt, step_words
from .words.events import deck_name, event_prompt, rival_action

INKS = ("bold #ff7f66", "bold #8f8fa8", "bold")  # coral, black, white
DIE_INKS = ("bold black on #ff7f66", "bold white on #3a3a48", "bold black on #eeeeee")
SEAT_INKS = ("cyan", "yellow", "green", "magenta")
ROOM_TITLES = ("left", "middle", "right", "left", "right")
FIGURES = ("courtiers", "gardeners", "warriors")


def cell(text: Text | str, width: int) -> Text:
    padded = Text.assemble(text)
    padded.pad_right(max(1, width - padded.cell_len))
    return padded


def heading(title: str, note: str = "") -> Text:
    text = Text.assemble((f"{title} ", "bold"), (f"({note}) " if note else "", "dim"))
    return text.append("─" * (79 - text.cell_len), "dim")


class Renderer:
    def __init__(self, board: Board, names: Sequence[str], scores: list[int]) -> None:
        self.board, self.state, self.pieces, self.scores = board, board.state, board.pieces, scores
        self.names = [*names, "Rival"] if board.pieces.players == 1 else list(names)
        self.marks = ["p1", "rival"] if board.pieces.players == 1 else ["p1", "p2", "p3", "p4"]
        self.players: list[Fields] = self.state["players"][: board.pieces.sides]

    def draw(self) -> Group:
        parts = self.bridges(), self.castle(), self.grounds(), self.track(), self.domains(), self.status()
        return Group(*(line for part in parts for line in part))

    def figures(self, counts: list[int]) -> Text:
        return Text(" ").join(
            Text(self.marks[side] + (f"×{count}" if count > 1 else ""), SEAT_INKS[side])
            for side, count in enumerate(counts)
            if count
        )

    def courtiers(self, level: int) -> Text:
        return self.figures([player["courtiers"][level] for player in self.players])

    def space(self, space: int) -> Text:
        """What a die would cover there."""
        dice = "".join(f"[{die}]" for die in self.state["dice"][space] if die)
        if self.board.is_full(space):
            return Text(f"{dice} full", "dim")
        return Text(f"{dice} on top" if dice else f"value {PRINTED_VALUES[space]}")

    def bridges(self) -> Iterator[Text]:
        yield heading("Bridges and gardens", "a left die lights the lantern")
        for colour, name in enumerate(COLOURS):
            dice = Text(" ").join(
                Text(f"[{die}]", DIE_INKS[colour]) if die else Text(" · ", "dim")
                for die in bridge_dice(self.state["bridges"][colour])
            )
            for garden, kind in enumerate(("plant", "stone"), 2 * colour):
                bridge = Text.assemble(" ", (name, INKS[colour]), " ", dice) if kind == "plant" else ""
                card = self.pieces.gardens[self.state["gardens"][garden]]
                owners = self.figures([player["gardens"] >> garden & 1 for player in self.players])
                yield Text.assemble(
                    cell(bridge, 12 + 4 * self.pieces.sides),
                    (f"{kind} ", "dim"),
                    brief(card.text),
                    " ",
                    owners,
                )

    def castle(self) -> Iterator[Text]:
        yield heading("Castle", "climb 1 level for 2 pearl, 2 for 5; * dark box")
        card = self.pieces.daimyos[self.state["daimyo"]]
        places = [
            Text(f"{PLACES[place]}: taken", "dim")
            if self.state["places"] >> place & 1
            else Text(f"{PLACES[place]}: {self.board.say(effect)}")
            for place, effect in enumerate(card.fields or [])
        ]
        yield Text.assemble((" Floor 3", "bold"), f" daimyo {card.id}, 10 pt  ", self.courtiers(3))
        yield Text.assemble("  ", *(cell(place, 26) for place in places[:2]), *places[2:])
        for floor, kind, points, rooms in ((2, "diplomats", 6, (3, 4)), (1, "stewards", 3, (0, 1, 2))):
            note = f" {kind}, {points} pt, {self.state['decks'][floor - 1]} in the deck  "
            yield Text.assemble((f" Floor {floor}", "bold"), note, self.courtiers(floor))
            width = 78 // len(rooms)
            for *cells, last in zip(*map(self.room, rooms), strict=True):
                yield Text.assemble("  ", *(cell(text, width) for text in cells), last)
        yield Text.assemble((" Gate", "bold"), " 2 coins, 1 pt  ", self.courtiers(0))

    def room(self, room: int) -> Iterator[Text]:
        card = self.pieces.cards[self.state["rooms"][room]]
        yield Text.assemble(
            (ROOM_TITLES[room], "underline"), f" {card.id or '(no card)'}, ", self.space(room)
        )
        for (at, box), tile in zip(BOXES, self.state["tiles"], strict=True):
            if at == room:
                effect = self.board.say(card.fields["boxes"][box]) if card.id else ""
                dark = card.id and not card.fields["light"] >> box & 1
                colour = (COLOURS[tile - 1], INKS[tile - 1]) if tile else ("?    ", "dim")
                yield Text.assemble(colour, "*" if dark else " ", brief(effect) if room < 3 else effect)

    def grounds(self) -> Iterator[Text]:
        yield heading("Outside, well and yards")
        left = Text.assemble(" left ", self.space(5), ": courtier or gardener")
        yield Text.assemble(cell(left, 41), "right ", self.space(6), ": courtier or warrior")
        yield Text(f" well value 1: {self.board.well_words()}")
        for yard, cost in enumerate(YARD_COSTS):
            warriors = self.figures([player["warriors"][yard] for player in self.players])
            worth = f" {cost}-iron yard (×{1 + (yard == 0)}): "
            yield Text.assemble(worth, self.board.yard_words(yard), "  ", warriors)

    def track(self) -> Iterator[Text]:
        yield heading("Passage of time", "|n| is a tree with a toll of n seals")
        line = Text(" ")
        for space in range(LAST_SPACE + 1):
            here = [
                side
                for side in self.state["ranks"][: len(self.players)]
                if self.players[side]["space"] == space
            ]
            line.append(*((f"({space})", f"bold {SEAT_INKS[here[0]]}") if here else (str(space), "dim")))
            line.append(f" |{TOLLS[space]}| " if space in TOLLS else " " * (space < LAST_SPACE))
        yield line
        standing = Text(", ").join(
            Text(f"{self.marks[side]} on {self.players[side]['space']}", SEAT_INKS[side])
            for side in self.state["ranks"][: len(self.players)]
        )
        yield Text.assemble(" ", standing, ("  (6: 3 pt, 11: 6, 15+: 10-15)", "dim"))

    def domains(self) -> Iterator[Text]:
        yield heading("Domains", "in turn order")
        for side in self.state["order"][: len(self.players)]:
            player = self.players[side]
            purse, moving = player["purse"], bool(self.board.stack) and side == self.state["mover"]
            mark = "" if self.names[side].lower() == self.marks[side] else f" ({self.marks[side]})"
            title = Text(f"{'>' if moving else ' '}{self.names[side]}{mark}", f"bold {SEAT_INKS[side]}")
            yield Text.assemble(title, f"  {player['points']} pt, {self.scores[side]} if the game ended now")
            if side >= self.pieces.players:
                yield from self.rival(player)
                continue
            food, iron, pearl = purse["goods"]
            yield Text(
                f"  coins {purse['coins']}  seals {purse['seals']}  food {food}  iron {iron}  pearl {pearl}"
            )
            if player["card"]:
                yield Text(f"  lantern: {gains_words(player['lantern'])}")
                yield from (self.row(player, row) for row in range(3))
        for pair, (start, action) in enumerate(self.state["offers"], 1):
            if start:
                cards = self.pieces.starts[start], self.pieces.cards[action]
                yield Text(f" pair {pair}, {cards[1].text or '?'}: {brief(cards[0].text)}")

    def row(self, player: Fields, row: int) -> Text:
        held = player["rows"] >> row & 1
        state = Text(f" {'full   ' if held else 'value 6'} {FIGURES[row]:9} {player['home'][row]}: ", "dim")
        return Text.assemble("  ", (COLOURS[row], INKS[row]), state, brief(self.board.row_words(player, row)))

    def rival(self, player: Fields) -> Iterator[Text]:
        home = ", ".join(f"{count} {name}" for count, name in zip(player["home"], FIGURES, strict=True))
        yield Text(f"  coins {player['purse']['coins']}  left: {home}")
        top = self.pieces.solo[self.state["solo"][self.state["turned"]]]
        yield Text(f"  {deck_name(self.board)}" + (f" shows {top.id}, whose actions are" if top.id else ""))
        if top.id:
            yield Text(
                "    " + ", then ".join(rival_action(op["kind"], op["arg"]) for op in top.fields["actions"])
            )

    def status(self) -> Iterator[Text]:
        state, board = self.state, self.board
        if board.stage == Stage.OVER:
            yield heading("The game is over")
            return
        turn = state["step"] // len(self.players) + 1
        titles = {
            Stage.SETUP: "Set-up",
            Stage.DRAFTING: "Start draft",
            Stage.TURNS: f"Round {state['round'] + 1} of 3, turn {turn} of 3",
            Stage.ROLLING: f"Round {state['round'] + 1} of 3",
            Stage.GARDENING: f"End of round {state['round'] + 1}",
        }
        yield heading(titles[board.stage])
        actor = state["head"]["actor"]
        if actor < 0:
            yield Text(f" Next: {event_prompt(board)}")
        else:
            yield Text.assemble(
                " ", (self.names[actor], f"bold {SEAT_INKS[actor]}"), f" to choose {decision_prompt(board)}"
            )
        waiting = [step_words(self.pieces.effects, op) for op in board.stack[1:] if op.kind <= Kind.GARDENS]
        if waiting:
            yield Text(f" Then: {'; '.join(waiting)}", "dim")


def brief(words: str) -> str:
    """Effects in fewer columns."""
    words = re.sub(r" for (\d \w+)", r" (\1)", words.replace(" + ", "+"))
    return re.sub(r"resources?", "any", words).replace(": a ", ": ")
