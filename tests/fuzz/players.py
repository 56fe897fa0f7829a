"""The parsers of bots, of the protocol and of tournaments."""

import io
import shutil
import zlib
from pathlib import Path

import msgpack

from kibitz.arena import entrants, export, log
from kibitz.arena.manifest import make_manifest
from kibitz.arena.page import page
from kibitz.arena.plan import read_plan
from kibitz.arena.report import make_report
from kibitz.arena.tally import Tally, read_tally
from kibitz.bots import make_bot
from kibitz.bots.factory import NAMES, RANGES
from kibitz.cext.files import read_lines
from kibitz.engine import KibitzError, load
from kibitz.engine.ugi.loop import Session
from kibitz.engine.ugi.queries import QUERIES
from kibitz.engine.ugi.wire import MAX_LINE, Printer
from tests.fuzz.games import positions, saved, toml
from tests.fuzz.mutate import Texts, Trees, changed_bytes
from tests.fuzz.playing import think
from tests.support import FIXTURES, SPECS

WEIGHTS = FIXTURES / "pig-weights-1.msgpack"
PIG = "pig:seed=1"


class BotSpec:
    def __init__(self):
        shutil.copy(WEIGHTS, "net")
        keyed = [f"{name}:{key}=2" for name in NAMES[:5] for key in RANGES]
        self.texts = Texts([*NAMES, *keyed, "uct:nodes=2000,threads=2,hash=16", "level3:weights=net"])
        self.played = set()

    def make(self, rng):
        return self.texts.make(rng)

    def take(self, spec, rng):
        bot = make_bot(spec, seed=1)
        kind = type(bot), getattr(bot, "_settings", None), getattr(bot, "_level", None)
        if kind not in self.played:
            self.played.add(kind)
            think(bot, load(PIG).start())


def packed(rng, tree):
    data = msgpack.packb(tree, default=lambda _: 2**64 - 1)  # for a number that msgpack cannot hold
    return data if rng.randrange(5) else changed_bytes(rng, data)


class WeightsFile:
    def __init__(self):
        self.trees = Trees([msgpack.unpackb(WEIGHTS.read_bytes())])

    def make(self, rng):
        return packed(rng, self.trees.make(rng))

    def take(self, data, rng):
        Path("weights").write_bytes(data)
        think(make_bot("best:weights=weights", seed=1), load(PIG).start())


class StrictSession(Session):
    """A session reports any exception and carries on. Here only a KibitzError may get that far."""

    def __init__(self):
        self.faults = []
        super().__init__(Printer(io.BytesIO()))

    def on_error(self, error):
        if not isinstance(error, KibitzError):
            self.faults.append(error)
        super().on_error(error)


class Protocol:
    def __init__(self):
        self.setups = ["position fen pig:target=20 moves roll *3", "position fen leduc:seed=2 moves call"]
        for spec in SPECS:
            state = positions(spec)[10]
            self.setups.append(f"position fen {spec} moves {' '.join(state.history[:40])}")
        options = ["Game value pig:seed=4", "Bot value uct:nodes=9", "Bot value greedy", "Threads value 2"]
        options += ["Hash value 16", "MultiPV value 3", "SearchSeed value 5"]
        limits = ["nodes 3", "movetime 1", "turntime 2", "depth 1", "infinite", "nodes 2 searchmoves roll r1"]
        self.texts = Texts(
            [
                *("ugi", "isready", "uginewgame", "stop", "quit", "position startpos moves r1", "moves hold"),
                *self.setups[:2],
                *(f"setoption name {option}" for option in options),
                *(f"go {limit}" for limit in [*limits, "p1time 90 p2time 90 p1inc 1 p2inc 1"]),
                *(f"query {name}" for name in QUERIES),
            ]
        )

    def make(self, rng):
        lines = [self.texts.make(rng)]
        if not rng.randrange(12):
            setup = rng.choice(self.setups)
            lines = [rng.choice([setup, self.texts.changed(rng, setup)]), *lines, self.texts.make(rng)]
            lines += rng.sample(self.texts.samples, 2)
        data = "\n".join(lines).encode(errors="replace")
        return data if rng.randrange(16) else changed_bytes(rng, data)

    def take(self, data, rng):
        session, commands = StrictSession(), []

        def lines():
            yield "setoption name Game value " + PIG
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
        if "info string error" in said:
            raise KibitzError(said)


class TournamentFile:
    def __init__(self):
        bots = ["uct:nodes=10", {"bot": "greedy", "name": "g", "nodes": 5, "movetime": 9, "files": ["plan"]}]
        clocked = {"bot": "random", "clock": 1000, "increment": 10, "options": {}}
        sprt = {"elo0": 0, "elo1": 10.0, "alpha": 0.05, "beta": 0.05}
        limits = {"nodes": 10, "movetime": 10, "clock": 100, "increment": 1, "margin": 5, "timeout": 2.5}
        self.trees = Trees(
            [
                {"format": 1, "game": "pig", "bots": bots, "games": 200, "seed": 1, "sprt": sprt},
                {"game": "leduc", "bots": [*bots, clocked], "games": 4, "mode": "gauntlet", "anchor": "g"},
                {"game": "floriferous:players=3,seed=2", "bots": ["random", "random"], "games": 6} | limits,
            ]
        )

    def make(self, rng):
        return saved(rng, toml(self.trees.make(rng)), self.trees.texts)

    def take(self, data, rng):
        Path("plan").write_bytes(data)
        plan = read_plan("plan")
        for entrant in plan.bots:
            entrants.build(entrant, plan)
            entrants.limits(entrant, plan)
        if not rng.randrange(4):
            schedule = Tally(make_manifest(plan)).schedule
            schedule.pairing(rng.randrange(schedule.total))


class TournamentLog:
    """A changed entry gets its right checksum, or the reader would only pass over it."""

    def __init__(self):
        with (FIXTURES / "tournament-1" / log.FILE_NAME).open("rb") as file:
            _, *entries = msgpack.Unpacker(file)
        self.entries = [msgpack.unpackb(body) for _, body in entries]
        self.plans = Trees(entry for entry in self.entries if entry["type"] == "manifest")
        self.games = Trees(entry for entry in self.entries if entry["type"] == "game")

    def make(self, rng):
        entries = list(self.entries)
        if rng.randrange(2):
            entries[0] = self.plans.make(rng)
        for _ in range(rng.choice([0, 1, 1, 3])):
            entries.insert(1, self.games.make(rng))
        bodies = [msgpack.packb(entry, default=lambda _: 2**64 - 1) for entry in entries]
        frames = [log.FRAME.pack(log.FRAME_START, zlib.crc32(b), log.BODY_START, len(b)) + b for b in bodies]
        data = log.HEADER + b"".join(frames)
        return data if rng.randrange(4) else changed_bytes(rng, data)

    def take(self, data, rng):
        Path(log.FILE_NAME).write_bytes(data)
        tally = read_tally(Path())
        report = make_report(tally)
        export.standings_csv(report)
        export.games_csv(Path(), tally)
        page(report)
        export.record(Path(), tally, 1)
