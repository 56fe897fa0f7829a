"""The parsers of games, positions and moves."""

import json
import random
import re
import tomllib
from copy import deepcopy
from functools import cache, cached_property, partial
from unittest.mock import patch

from kibitz.cext import registry
from kibitz.cext.fen import format_fields
from kibitz.cext.state import _unpickle_state, _unpickle_view
from kibitz.cext.toml import Document
from kibitz.engine import KibitzError, from_fen, load
from kibitz.engine.follow import corrections, typed_moves
from kibitz.engine.follow.matching import Menu
from kibitz.engine.formats.positions import parse_position
from kibitz.engine.formats.record import Record
from tests.fuzz.mutate import Texts, Trees
from tests.fuzz.playing import play_on
from tests.fuzz.target import ChoosingTarget, Target, chosen
from tests.support import SPECS, random_game, with_seed

REFERENCE_GAMES = [name for name in registry.game_names() if registry.ruleset_class(name).is_reference]
BOARD_GAMES = [name for name in registry.game_names() if name not in REFERENCE_GAMES]
# Valid TOML that is read otherwise on purpose: a `#` between commas, a fence, a CR, a very long number.
AMBIGUOUS = re.compile(r"#[^\S\n]*[,;\]]|```|\r|[0-9_]{30}")


def specs_of(*names):
    return [spec for spec in SPECS if spec.partition(":")[0] in names]


def folder_of(name):
    return f"cext/{name.replace('-', '_')}/"


@cache
def positions(spec):
    """Of a random game: the start, the end, and some positions between, as one seat sees them too."""
    rng, game = random.Random(spec), [state.copy() for state in random_game(spec, 0)]
    decisions = [state for state in game if state.actor is not None]
    states = [game[0], game[-1], *rng.choices(game, k=6), *rng.choices(decisions, k=16)]
    return [state if rng.randrange(2) else state.view(0)._state() for state in states]


@cache
def position_trees(spec):
    return Trees(state.to_dict() for state in positions(spec))


class GameSpec(Target):
    guides = ("cext/spec.py", "cext/game.py", "cext/registry.py", "cext/floriferous/options.py")
    errors = "surrogateescape"

    def samples(self):
        keys = [
            f"{name}:{key.name}={value}"
            for name in registry.game_names()
            for key in registry.all_keys(registry.ruleset_class(name))
            for value in (key.values[:4] if key.values else ["r2c1+r1c2"])
        ]
        return [*SPECS, *keys, *(with_seed(spec, 7) for spec in SPECS), "The White Castle"]

    def shortcuts(self):
        return [patch.object(registry, "_build", cache(registry._build.__wrapped__))]

    def take(self, data):
        game = load(self.text(data))

        def use(rng):
            assert load(game.spec).spec == game.spec
            play_on(game.start(), rng)

        return use


class Fen(Target):
    """A FEN is the cheapest way into a game's own reader of positions."""

    errors = "surrogateescape"

    def __init__(self, *names):
        self.specs = specs_of(*names)
        self.guides = ("cext/fen.py", *map(folder_of, names)) if names[1:] else (folder_of(*names) + "parse",)

    def samples(self):
        """The words of the FENs, and those with which the catalogue names the cards."""
        words = [json.dumps(load(spec).ruleset.catalogue()).replace(" ", "%20") for spec in self.specs[:1]]
        return [state.fen() for spec in self.specs for state in positions(spec)[::4]] + words

    def make(self, rng):
        spec = rng.choice(self.specs)
        fields = format_fields(position_trees(spec).make(rng))
        return " ".join([spec if rng.randrange(4) else with_seed(spec, 3), *fields]).encode()

    def take(self, data):
        return partial(play_on, from_fen(self.text(data)))


class PositionFile(Target):
    guides = ("cext/toml.py", "cext/fields.py", "engine/formats/positions.py", "engine/formats/header.py")

    def samples(self):
        return [
            'format = 2\ngame = "pig"\nbanked = [1, 2]',
            "Game = Pig: target = 20\nbanked = 3 4 # p1, p2\nrolling = no",
            "game = “pig”\nrules_version = 1\nbanked = [\n10.0, # one\n0x2]",
            "```toml\ngame = '''pig'''\n\"banked\" = 1; 2\npot = 1e1\n```",
            'game = "coney"\n[p1]\nrow1 = R51, #, "R60"',
            "format = 1\ngame = coney\np1 = {hay = 2, stored = {}}\np2.hand = R01, ?",
        ]

    def take(self, data):
        return partial(play_on, parse_position(self.text(data)))


class Toml(Target):
    """Besides, what `tomllib` reads must be read alike. Dates, which no field takes, stay text."""

    guides = ("cext/toml.py",)

    def samples(self):
        return [
            'a = [1, "b", #\n{c.d = true}]',
            "[[a]]\nb = 'c' # d\n[a.e]",
            'a = """b\n"c\\\n\\u00e9"""',
            "a b = c, , #, “d”",
            "\"a\" . b = '''c'''",
            "a = -1_000\nb = [[], 0x1F]",
        ]

    def take(self, data):
        text = self.text(data)
        fields = Document(text).fields

        def use(rng):
            try:
                strict = tomllib.loads(text, parse_float=str)
            except (ValueError, RecursionError):
                return
            assert fields == strict or "datetime" in repr(strict) or AMBIGUOUS.search(text)

        return use


class RecordFile(Target):
    guides = ("engine/formats/record.py", "engine/formats/header.py", "cext/migration.py")

    def samples(self):
        starts = [Record(load(spec).spec, positions(spec)[1].history[:6]).format() for spec in SPECS]
        return [
            *starts,
            'game: pig:seed=1\np1: "Zoë # 1"\np2: level5\nroll, roll # p1',
            "game: Pig\nroll *4\np1: hold\nset: pig banked=[6,0] mover=p2\nroll",
            "format: 1\nfen: pig:target=9 banked=[8,0]\nrules: 1\nroll *2 hold",
            "game: floriferous:seed=2\nr1 r2",
        ]

    def take(self, data):
        record = Record.parse(self.text(data))

        def use(rng):
            play_on(record.replay(), rng)
            assert Record.parse(record.format()) == record

        return use


class Pickled(Target):
    """The arguments of our own unpickling functions, as JSON. A pickle's opcodes can run anything."""

    guides = ("cext/migration.py", "cext/game.py", "cext/fen.py")

    @cached_property
    def trees(self):
        names = ("format", "versions", "fen", "origin", "history", "seed")
        states = [state for spec in specs_of(*REFERENCE_GAMES) for state in positions(spec)]
        states = [state for state in states if state._length < 12] + [
            load(name).start() for name in BOARD_GAMES
        ]
        return Trees(dict(zip(names, state._pickled(5), strict=True)) | {"seat": 0} for state in states)

    def samples(self):
        return map(json.dumps, self.trees.samples)

    def make(self, rng):
        return json.dumps(self.trees.make(rng)).encode()

    def take(self, data):
        try:
            parts = dict(json.loads(data))
            seat = parts.pop("seat", None)
            version, *rest = parts.values()
        except (ValueError, TypeError, RecursionError):
            raise KibitzError("these are no arguments") from None
        state = _unpickle_state(version, *rest)
        assert len(_unpickle_view(state, seat).history) == len(state.history)
        return partial(play_on, state)


def some_positions(each):
    return [state for name in registry.game_names() for state in positions(specs_of(name)[0])[-each:]]


class Correction(ChoosingTarget):
    guides = ("engine/follow/corrections.py",)

    def __init__(self):
        self.states = some_positions(2)
        self.changes = [Texts(self.changes_of(state)) for state in self.states]

    @staticmethod
    def changes_of(state):
        for name, value in corrections.facts(state).items():
            typed = ", ".join(map(str, value[:3])) if isinstance(value, list | tuple) else value
            yield from (f"{name}{sign} {typed}" for sign in (" =", " +=", " -=", ".1 ="))

    def samples(self):
        return [sample for texts in self.changes for sample in texts.samples]

    def shortcuts(self):
        essentials = cache(corrections.essentials)
        return [
            patch.object(corrections, "essentials", lambda state: deepcopy(essentials(state))),
            patch.object(corrections, "facts", cache(corrections.facts)),
            patch.object(corrections, "card_texts", cache(corrections.card_texts)),
        ]

    def make(self, rng):
        index = rng.randrange(len(self.states))
        return bytes([index]) + self.changes[index].make(rng).encode()

    def take(self, data):
        state, text = chosen(self.states, data)
        corrections.changed(state, self.text(text))

        def use(rng):
            try:
                corrected = corrections.correct(state, self.text(text))
            except KibitzError:
                return
            play_on(corrected, rng)

        return use


class TypedMoves(ChoosingTarget):
    guides = ("engine/follow/typed_moves.py",)

    def __init__(self):
        rng, self.states = random.Random(1), some_positions(6)
        self.lines = [Texts(self.line(state, rng) for _ in range(4)) for state in self.states]

    @staticmethod
    def line(state, rng):
        state, words = state.copy(), []
        while len(words) < 2 and not state.is_over:
            move = rng.choice(state._table_moves())
            words.append(rng.choice([move, " ".join(state.describe(move).split()[:5])]))
            state.play(move)
        return rng.choice([" ", ", "]).join(words)

    def samples(self):
        return ["pass then face down ?", *(sample for texts in self.lines for sample in texts.samples)]

    def shortcuts(self):
        menus, build = {}, Menu.of

        def menu_of(state):
            key = state.ruleset, state._data
            menu = menus[key] = menus.get(key) or build(state)
            menu._holding.clear()
            return menu

        return [patch.object(Menu, "of", menu_of), patch.object(typed_moves, "MAX_DETOURS", 4)]

    def make(self, rng):
        index = rng.randrange(len(self.states))
        return bytes([index]) + self.lines[index].make(rng).encode()

    def take(self, data):
        state, text = chosen(self.states, data)
        reading, state = typed_moves.read_entry(state, self.text(text)), state.copy()
        for move in reading.moves:
            assert move in state._table_moves()
            state.play(move)
        if reading.complaint:
            raise KibitzError(reading.complaint)
