"""The parsers of card files. A few cards are cheap to parse, and a whole file reaches the game's limits."""

import csv
import io
import json
import re
import tomllib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import msgspec

from kibitz.cext import registry
from kibitz.cext.checks import CardFaults
from kibitz.cext.coney import cards as coney
from kibitz.cext.floriferous import cards as floriferous
from kibitz.cext.toml import Document, read_card_file
from kibitz.cext.white_castle import cards as white_castle
from kibitz.cext.white_castle.cards.pieces import Pieces
from kibitz.engine import KibitzError, load
from tests.fuzz.fence import CHECKOUT
from tests.fuzz.games import BOARD_GAMES, folder_of, specs_of
from tests.fuzz.mutate import Trees
from tests.fuzz.playing import play_on
from tests.fuzz.target import ChoosingTarget, Target, chosen, toml

NAMES = [name for name in BOARD_GAMES if registry.ruleset_class(name).cards_file]


def built_in(name):
    return registry.ruleset_class(name).cards_file.read_text(encoding="utf-8")


@cache
def phrases(name):
    """The manual's examples supply the forms that the built-in cards do not use."""
    pages = " ".join(page.read_text(encoding="utf-8") for page in sorted(CHECKOUT.glob(f"docs/*/{name}*.md")))
    return re.findall(r"(?<!`)`([^`\n]{1,40})`", pages)


@cache
def card_trees(name):
    if registry.ruleset_class(name).cards_file.suffix == ".toml":
        return Trees([tomllib.loads(built_in(name))], phrases(name))
    rows = csv.DictReader(line for line in built_in(name).splitlines() if line[:1] != "#")
    return Trees([list(rows)], phrases(name))


def sheet(rows):
    rows, text = [row for row in rows if isinstance(row, dict)], io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def loaded(spec, data):
    Path("cards").write_bytes(data)
    return load(f"{spec}{',' if ':' in spec else ':'}cards=cards,seed=1")


def play_with(game, rng):
    game.ruleset.core.soak(5, rng.getrandbits(32))
    json.dumps(game.ruleset.catalogue())
    state = game.start()
    for _ in range(rng.randrange(150)):
        if not state.is_over:
            state.play(rng.choice(state.legal_moves()))
    play_on(state, rng)


def play_if_it_loads(name, text, rng):
    """Cards that are sound alone may not fit the rest of their file."""
    game = None
    with suppress(KibitzError):
        game = loaded(rng.choice(specs_of(name)), text.encode())
    if game:
        play_with(game, rng)


class WholeFile(ChoosingTarget):
    share = 0.01

    def __init__(self):
        self.specs, self.guides = specs_of(*NAMES), tuple(folder_of(name) + "cards" for name in NAMES)

    def samples(self):
        return map(built_in, NAMES)

    def make(self, rng):
        index = rng.randrange(len(self.specs))
        tree = card_trees(self.specs[index].partition(":")[0]).make(rng)
        return bytes([index]) + (toml(tree) if isinstance(tree, dict) else sheet(tree)).encode()

    def take(self, data):
        return partial(play_with, loaded(*chosen(self.specs, data)))


class ConeyRows(Target):
    guides = ("cext/coney/cards/",)

    def __init__(self):
        self.rows = card_trees("coney").samples[0]
        self.trees = Trees(([row] for row in self.rows), phrases("coney"))

    def samples(self):
        return [*(sheet([row]) for row in self.rows[::6]), " ".join(phrases("coney"))]

    def make(self, rng):
        return sheet(self.trees.make(rng)).replace(",", rng.choice(",,,,,,;\t")).encode()

    def take(self, data):
        least, coney.MIN_CARDS = coney.MIN_CARDS, 1
        try:
            cards = coney.read_deck(self.text(data), "cards")
        finally:
            coney.MIN_CARDS = least
        others = [row for row in self.rows if row["Id"] not in {card.id for card in cards}]
        return lambda rng: play_if_it_loads(
            "coney", self.text(data) + "\n" + sheet(others).partition("\n")[2], rng
        )


class TomlEntries(Target):
    """An input holds a few entries of a card file. All else comes from the fewest cards that make one."""

    def __init__(self, name, module, kind, parse, kept):
        self.name, self.module, self.parse, self.guides = name, module, parse, (folder_of(name) + "cards",)
        self.whole = card_trees(name).samples[0]
        fewest = {
            key: dict(list(value.items())[: kept.get(key, 0)]) if self.is_section(value) else value
            for key, value in self.whole.items()
        }
        self.fewest = read_card_file(toml(fewest), 1, kind)
        fields = [(each.name, each.type | None, None) for each in msgspec.structs.fields(kind)]
        self.some_fields = msgspec.defstruct("Some", fields)
        entries = [
            {key: part}
            for key, value in self.whole.items()
            for part in ([{id: card} for id, card in value.items()] if self.is_section(value) else [value])
        ]
        self.trees = Trees(entries, phrases(name))

    @staticmethod
    def is_section(value):
        return isinstance(value, dict) and all(isinstance(card, dict) for card in value.values())

    def samples(self):
        return [*map(toml, self.trees.samples[::3]), " ".join(phrases(self.name))]

    def make(self, rng):
        return toml(self.trees.make(rng)).encode()

    def completed(self, text, *_):
        given = msgspec.structs.asdict(Document(text).convert(self.some_fields))
        return msgspec.structs.replace(self.fewest, **{k: v for k, v in given.items() if v is not None})

    def take(self, data):
        self.module.read_card_file = self.completed
        try:
            self.parse(self.text(data))
        finally:
            self.module.read_card_file = read_card_file

        def use(rng):
            tree = dict(self.whole)
            for key, value in Document(self.text(data)).fields.items():
                is_section = self.is_section(tree.get(key)) and isinstance(value, dict)
                tree[key] = tree[key] | value if is_section else value
            play_if_it_loads(self.name, toml(tree), rng)

        return use


class FewPieces(Pieces):
    def _check_supply(self):
        """A few cards are never enough for a game."""

    def _number_outcomes(self):
        return {}


def floriferous_entries():
    kept = {"desires": 1, "bounties": 3, "crow": 1}
    return TomlEntries(
        "floriferous", floriferous, floriferous.CardFile, floriferous.parse_cards.__wrapped__, kept
    )


def white_castle_entries():
    def parse(text):
        FewPieces(CardFaults(text), 2, False)

    return TomlEntries("white-castle", white_castle, white_castle.Cards, parse, {"decrees": 1})
