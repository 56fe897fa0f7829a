"""The parsers of games and positions. A target makes an input, and hands it to its parser."""

import csv
import io
import json
import random
import re
import tomllib
from functools import cache
from pathlib import Path

from kibitz.cext import registry
from kibitz.cext.fen import format_fields
from kibitz.cext.state import _unpickle_state, _unpickle_view
from kibitz.engine import KibitzError, from_fen, load
from kibitz.engine.follow.corrections import correct, facts
from kibitz.engine.follow.typed_moves import read_entry
from kibitz.engine.formats.positions import read_game
from kibitz.engine.formats.record import Record
from tests.fuzz.fence import CHECKOUT
from tests.fuzz.mutate import Texts, Trees, changed_bytes
from tests.fuzz.playing import play_on
from tests.support import FIXTURES, SPECS, random_game, with_seed

NAMES = [name for name in registry.game_names() if registry.ruleset_class(name).cards_file]


def any_spec(rng):
    """The small reference games have little to parse, so they come up less often."""
    spec = rng.choice(SPECS)
    return spec if spec.partition(":")[0] in NAMES else rng.choice(SPECS)


@cache
def positions(spec):
    """Of two random games: the start, the end, and some positions between, as one seat sees them too."""
    rng, states = random.Random(spec), []
    for seed in range(2):
        game = [state.copy() for state in random_game(spec, seed)]
        decisions = [state for state in game if state.actor is not None]
        states += [game[0], game[-1], *rng.choices(game, k=6), *rng.choices(decisions, k=16)]
    return [state if rng.randrange(2) else state.view(0)._state() for state in states]


@cache
def position_trees(spec):
    return Trees(state.to_dict() for state in positions(spec))


def toml(tree):
    def value(item):
        if isinstance(item, dict):
            return "{" + ", ".join(pairs(item)) + "}"
        if isinstance(item, list):
            return "[" + ", ".join(value(each) for each in item if each is not None) + "]"
        return str(item) if isinstance(item, float) else json.dumps(item, ensure_ascii=False)

    def pairs(table):
        return (f"{json.dumps(key)} = {value(item)}" for key, item in table.items() if item is not None)

    return "\n".join(pairs(tree)) + "\n"


def saved(rng, text, words):
    """The bytes of a file, now and then in another encoding or with a change to its words or bytes."""
    if not rng.randrange(5):
        text = words.changed(rng, text)
    data = text.encode(rng.choice(["utf-8"] * 12 + ["utf-8-sig", "utf-16", "cp1252"]), errors="replace")
    return data if rng.randrange(16) else changed_bytes(rng, data)


class GameSpec:
    def __init__(self):
        keys = [
            f"{name}:{key.name}={value}"
            for name in registry.game_names()
            for key in registry.all_keys(registry.ruleset_class(name))
            for value in (key.values[:4] if key.values else ["r2c1+r1c2"])
        ]
        self.texts, self.played = Texts([*SPECS, *keys, *(with_seed(spec, 7) for spec in SPECS)]), set()

    def make(self, rng):
        return self.texts.make(rng)

    def take(self, spec, rng):
        game = load(spec)
        if game.spec not in self.played:
            self.played.add(game.spec)
            assert load(game.spec).spec == game.spec
            play_on(game.start(), rng)


class Fen:
    def make(self, rng):
        spec = any_spec(rng)
        trees = position_trees(spec)
        fen = " ".join([spec if rng.randrange(4) else with_seed(spec, 3), *format_fields(trees.make(rng))])
        return fen if rng.randrange(8) else trees.texts.changed(rng, fen)

    def take(self, fen, rng):
        play_on(from_fen(fen), rng)


class PositionFile:
    def __init__(self):
        self.texts = Texts(path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("*.toml")))

    def make(self, rng):
        if not rng.randrange(4):
            return saved(rng, self.texts.make(rng), self.texts)
        spec = any_spec(rng)
        return saved(rng, toml({"format": 1, "game": spec} | position_trees(spec).make(rng)), self.texts)

    def take(self, data, rng):
        Path("position.toml").write_bytes(data)
        play_on(read_game("position.toml").replay(), rng)


@cache
def record_texts(spec):
    states = positions(spec)
    records = [Record.from_state(state, ["Zo\xeb # 1"]) for state in states[::8]]
    records.append(Record(states[9].fen(), corrections={0: states[10].fen()}))
    texts = [record.format() for record in records]
    return Texts([*texts, f"game: {with_seed(spec, 1)}\n{' '.join(states[0].ruleset.decisions[:9])}\n"])


class RecordFile:
    def make(self, rng):
        texts = record_texts(any_spec(rng))
        text = texts.make(rng)
        return saved(rng, text[: rng.choice([None, rng.randrange(len(text) + 1)])], texts)

    def take(self, data, rng):
        Path("game.kbz").write_bytes(data)
        record = read_game("game.kbz")
        play_on(record.replay(), rng)
        if not rng.randrange(4):
            assert Record.parse(record.format()).moves == record.moves


@cache
def pickle_trees(spec):
    names = ("format", "versions", "fen", "origin", "history", "seed")
    states = sorted(positions(spec), key=lambda state: state._length)[:24:3]
    return Trees(dict(zip(names, state._pickled(5), strict=True)) | {"seat": 0} for state in states)


class Pickled:
    """The arguments of our own unpickling functions. A pickle's opcodes can run anything, by design."""

    def make(self, rng):
        return pickle_trees(any_spec(rng)).make(rng)

    def take(self, parts, rng):
        state = _unpickle_state(*(value for name, value in parts.items() if name != "seat"))
        view = _unpickle_view(state, parts.get("seat"))
        assert len(view.history) == len(state.history)
        play_on(state, rng)


@cache
def change_texts(spec):
    known = [facts(state) for state in positions(spec)[::6]]
    listed = {
        f"{name} {sign} {', '.join(map(str, value[:3])) if isinstance(value, list | tuple) else value}"
        for each in known
        for name, value in each.items()
        for sign in ("=", "+=", "-=")
    }
    return Texts(sorted(listed))


class Correction:
    def make(self, rng):
        spec = any_spec(rng)
        return spec, rng.randrange(len(positions(spec))), change_texts(spec).make(rng)

    def take(self, given, rng):
        spec, index, changes = given
        play_on(correct(positions(spec)[index], changes), rng)


class TypedMoves:
    def make(self, rng):
        spec = any_spec(rng)
        index = rng.randrange(len(positions(spec)))
        state, words = positions(spec)[index].copy(), ["pass"]
        while len(words) < 4 and not state.is_over:
            move = rng.choice(state._table_moves())
            words.append(rng.choice([move, state.describe(move)]))
            state.play(move)
        return spec, index, Texts(words).changed(rng, rng.choice([" ", ", "]).join(words[1:]))

    def take(self, given, rng):
        spec, index, text = given
        state = positions(spec)[index].copy()
        reading = read_entry(state, text)
        for move in reading.moves:
            state.play(move)
        if reading.complaint:
            raise KibitzError(reading.complaint)


@cache
def card_trees(name):
    """The manual's examples supply the forms that the built-in cards do not use."""
    path = registry.ruleset_class(name).cards_file
    text = path.read_text(encoding="utf-8")
    pages = " ".join(page.read_text(encoding="utf-8") for page in sorted(CHECKOUT.glob(f"docs/*/{name}*.md")))
    phrases = re.findall(r"(?<!`)`([^`\s]{1,40})`", pages)
    if path.suffix == ".toml":
        return Trees([tomllib.loads(text)], phrases)
    return Trees([list(csv.DictReader(line for line in text.splitlines() if line[:1] != "#"))], phrases)


def sheet(rows):
    rows, text = [row for row in rows if isinstance(row, dict)], io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


class CardFile:
    def make(self, rng):
        name = rng.choice(NAMES)
        spec = rng.choice([spec for spec in SPECS if spec.partition(":")[0] == name])
        trees = card_trees(name)
        tree = trees.make(rng)
        return spec, saved(rng, toml(tree) if isinstance(tree, dict) else sheet(tree), trees.texts)

    def take(self, given, rng):
        spec, data = given
        Path("cards").write_bytes(data)
        game = load(f"{spec}{',' if ':' in spec else ':'}cards=cards,seed={rng.getrandbits(32)}")
        game.ruleset.core.soak(5, rng.getrandbits(32))
        json.dumps(game.ruleset.catalogue())
        state = game.start()
        for _ in range(rng.randrange(150)):
            if not state.is_over:
                state.play(rng.choice(state.legal_moves()))
        play_on(state, rng)
