"""The parsers of bots, of the protocol and of tournaments."""

import io
import random
import shutil
import zlib
from functools import cache
from pathlib import Path
from unittest.mock import patch

import msgpack

from kibitz.arena import entrants, export, log, openings
from kibitz.arena.manifest import make_manifest
from kibitz.arena.page import page
from kibitz.arena.plan import read_plan
from kibitz.arena.report import make_report
from kibitz.arena.tally import Tally, read_tally
from kibitz.bots import make_bot
from kibitz.bots.factory import NAMES, RANGES
from kibitz.bots.tuning import PARAMETERS
from kibitz.bots.weights import read_weights
from kibitz.cext.files import read_lines
from kibitz.engine import KibitzError, from_fen, load
from kibitz.engine.ugi import engine
from kibitz.engine.ugi.loop import Session
from kibitz.engine.ugi.queries import QUERIES
from kibitz.engine.ugi.wire import MAX_LINE, Printer
from tests.fuzz.mutate import Trees, changed_bytes
from tests.fuzz.playing import play_on, think
from tests.fuzz.target import BinaryTarget, Target, toml
from tests.support import FIXTURES

WEIGHTS = FIXTURES / "pig-weights-1.msgpack"
PIG = "pig:seed=1"


class BotSpec(Target):
    guides = ("bots/factory.py", "bots/tuning.py", "cext/spec.py")
    errors = "surrogateescape"

    def __init__(self):
        shutil.copy(WEIGHTS, "net")

    def samples(self):
        keyed = [f"{name}:{key}=2" for name in NAMES[:5] for key in RANGES]
        keyed += [f"best:{key}=0.5" for key in PARAMETERS]
        return [*NAMES, *keyed, "best:aim=points", "uct:nodes=2000,threads=2,hash=16", "level3:weights=net"]

    def take(self, data):
        bot = make_bot(self.text(data), seed=1)
        return lambda rng: think(bot, load(PIG).start())


def packed(tree):
    return msgpack.packb(tree, default=lambda _: 2**64 - 1)  # for a number that msgpack cannot hold


class WeightsFile(BinaryTarget):
    """An input gives a layer's values as a size and a pattern, and gets the right checksum."""

    guides = ("bots/weights.py", "bots/checksummed.py")

    def __init__(self):
        fields = msgpack.unpackb(WEIGHTS.read_bytes())
        for layer in fields["layers"]:
            layer |= {"size": len(layer["values"]), "values": layer["values"][:8], "fixed_point": False}
        self.trees = Trees([fields, fields | {"format": 2}])

    def make(self, rng):
        return packed(self.trees.make(rng))

    @staticmethod
    def expanded(data):
        try:
            fields = msgpack.unpackb(data)
            for layer in fields["layers"]:
                size = min(layer.pop("size"), 100_000)
                layer["values"] = (layer["values"] * (size // len(layer["values"]) + 1))[:size]
            content = packed(fields)
            header = {key: fields[key] for key in ("kind", "format")}
        except Exception:  # whatever else it is, the reader gets it as it is
            return data
        checked = header | {"checksum": zlib.crc32(content), "content": content}
        return content if header["format"] == 1 else packed(checked)

    def take(self, data):
        Path("weights").write_bytes(self.expanded(data))
        read_weights(Path("weights"))

        def use(rng):
            try:
                think(make_bot("best:weights=weights", seed=1), load(PIG).start())
            except KibitzError:
                return  # they are for another game

        return use


class StrictSession(Session):
    """A session reports any exception and carries on. Here only a KibitzError may get that far."""

    def __init__(self):
        self.faults = []
        super().__init__(Printer(io.BytesIO()))

    def on_error(self, error):
        if not isinstance(error, KibitzError):
            self.faults.append(error)
        super().on_error(error)


class Deferred:
    """In place of the engine's thread: its jobs run when the session ends, after `stop`."""

    def __init__(self, target, daemon):
        self.join = target

    def start(self):
        pass


class Protocol(Target):
    guides = ("engine/ugi/", "cext/files.py")

    def samples(self):
        options = ["Game value pig:seed=4", "Bot value uct:nodes=9", "Bot value greedy", "Threads value 2"]
        options += ["Hash value 16", "MultiPV value 3", "SearchSeed value 5"]
        limits = ["nodes 3", "movetime 1", "turntime 2", "depth 1", "infinite", "nodes 2 searchmoves roll r1"]
        return [
            *("ugi", "isready", "uginewgame", "stop", "quit", "position startpos moves roll", "moves hold"),
            "position fen pig:target=20 banked=[1,2] moves roll *3",
            *(f"position fen {name}:seed=2\nquery turn" for name in ("leduc", "floriferous", "coney")),
            *(f"setoption name {option}" for option in options),
            *(f"go {limit}" for limit in [*limits, "p1time 90 p2time 90 p1inc 1 p2inc 1"]),
            *(f"query {name}" for name in QUERIES),
        ]

    def make(self, rng):
        lines = [*rng.sample(self.texts.samples, rng.choice([0, 0, 1, 3])), self.texts.make(rng)]
        return "\n".join(lines).encode()

    def take(self, data):
        with patch.object(engine, "Thread", Deferred):
            self.run("random", data)
        return lambda rng: self.run("best", data, may_refuse=True)

    @staticmethod
    def run(bot, data, may_refuse=False):
        session, commands = StrictSession(), []
        session.engine.given |= {"Game": PIG, "Bot": bot}

        def lines():
            for line in read_lines(io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))), MAX_LINE):
                commands.extend(line.lower().split()[:1])
                yield line
            yield "stop"

        session.run(lines())
        if session.faults:
            raise AssertionError("the engine met an unexpected exception") from session.faults[0]
        said = session.printer.stream.getvalue().decode()
        answers = [line.partition(" ")[0] for line in said.split("\n")]
        for command, answer in (("go", "bestmove"), ("query", "response"), ("isready", "readyok")):
            assert commands.count(command) == answers.count(answer)
        if "info string error" in said and not may_refuse:
            raise KibitzError(said)


class TournamentFile(Target):
    guides = ("arena/plan.py", "cext/fields.py")

    def __init__(self):
        plain = {"game": "pig", "bots": ["uct:nodes=10", "random"], "games": 4}
        extras = [
            {"format": 1, "game": "floriferous:players=3,seed=2"},
            {"sprt": {"elo0": 0, "elo1": 10.5, "alpha": 0.05}},
            {"mode": "gauntlet", "anchor": "random", "seed": 1},
            {"nodes": 10, "timeout": 2.5},
            {"clock": 100, "increment": 1, "margin": 5},
            {"bots": [{"bot": "greedy", "name": "g", "movetime": 9, "files": ["plan"]}, "random"]},
            {"bots": [{"bot": "ugi:x", "options": {"a": 0.5}}]},
        ]
        self.trees = Trees(plain | extra for extra in extras)

    def samples(self):
        return [
            *map(toml, self.trees.samples),
            "game = pig\ngames = 2\n[[bots]]\nbot = uct\n[[bots]]\nbot = uct",
        ]

    def make(self, rng):
        return toml(self.trees.make(rng)).encode()

    def take(self, data):
        Path("plan").write_bytes(data)
        plan = read_plan("plan")

        def use(rng):
            try:
                for entrant in plan.bots:
                    entrants.build(entrant, plan)
                    entrants.limits(entrant, plan)
                manifest = make_manifest(plan)
            except KibitzError:
                return  # a bot is unknown, or they do not fit the game
            schedule = Tally(manifest).schedule
            schedule.pairing(rng.randrange(schedule.total))

        return use


class Openings(Target):
    guides = ("arena/openings.py",)

    def samples(self):
        return [
            "# two\npig banked=[1,2]\npig moves roll *3",
            "connect-four moves 4 4\nconnect-four",
            "leduc:seed=1 moves call",
            "game: pig\nroll *2",
        ]

    def take(self, data):
        Path("book.txt").write_bytes(data)
        book = openings.read_book("book.txt")
        return lambda rng: play_on(from_fen(rng.choice(book.openings)), rng)


@cache
def log_entries():
    with (FIXTURES / "tournament-1" / log.FILE_NAME).open("rb") as file:
        _, *entries = msgpack.Unpacker(file)
    return [msgpack.unpackb(body) for _, body in entries]


class TournamentLog(BinaryTarget):
    """An input is the entries alone. Each gets its right checksum, or the reader would only pass over it."""

    guides = ("arena/log.py", "arena/tally.py", "arena/manifest.py", "arena/schedule.py")

    def __init__(self):
        self.plans = Trees(entry for entry in log_entries() if entry["type"] == "manifest")
        self.games = Trees(entry for entry in log_entries() if entry["type"] == "game")

    def make(self, rng):
        plan = self.plans.make(rng) if rng.randrange(2) else self.plans.samples[0]
        game = self.games.make(rng) if rng.randrange(2) else rng.choice(self.games.samples)
        return packed(plan) + packed(game)

    @staticmethod
    def framed(data):
        unpacker, frames, end = msgpack.Unpacker(io.BytesIO(data), read_size=4096), [log.HEADER], 0
        try:
            while True:
                unpacker.skip()
                body, end = data[end : unpacker.tell()], unpacker.tell()
                frames += [log.FRAME.pack(log.FRAME_START, zlib.crc32(body), log.BODY_START, len(body)), body]
        except (ValueError, msgpack.UnpackException):
            return b"".join(frames) + data[end:]

    def take(self, data):
        framed = self.framed(data)
        if not len(data) % 8:  # damage that the checksums must find
            framed = changed_bytes(random.Random(data), framed)
        Path(log.FILE_NAME).write_bytes(framed)
        tally = read_tally(Path())

        def use(rng):
            report = make_report(tally)
            export.standings_csv(report)
            export.games_csv(Path(), tally)
            page(report)
            try:
                export.record(Path(), tally, 1)
            except KibitzError:
                return  # the game is missing, or its moves are wrong

        return use
